// Seeded random sequences of actions, with the engines' replies arriving at random between them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { changeArmy, swapArmies } from "../../crates/caracole-explore/web/js/editor/edits.js";
import {
  cellsOf,
  findingsOf,
  goalOf,
  isAnalysisDue,
  rulesOf,
  theoremOf,
} from "../../crates/caracole-explore/web/js/state/derived.js";
import { NOISY } from "./engines.js";
import { KNIGHTS, Visit, gameOf } from "./visit.js";

const SEEDS = Number(process.env.SEEDS ?? 150);
const ACTIONS_EACH = 40;
const GAMES = [gameOf("knight", "knight"), gameOf("knight", "zebra"), gameOf("knight", NOISY)];
const WALK = { walk: { piece: "knight" } };

/** Park and Miller's generator. */
function dice(seed) {
  let last = 7919 * seed + 1;
  const roll = (sides) => (last = (last * 48271) % 2147483647) % sides;
  return { roll, pick: (choices) => choices[roll(choices.length)] };
}

/** What a user can do, by kind. Only an order may replace the board, or start it again after Stop. */
function doings(visit, { roll, pick }, addresses) {
  const { act, commands } = visit;
  const pixel = () => [roll(800), roll(600)];
  const shift = () => [roll(1600) - 800, roll(1200) - 600];
  const edit = (change) => (game) => (game.walker ? game.spec : change(game));
  const file = (contents) => commands.open(new File([JSON.stringify(contents)], "file"));
  return {
    camera: {
      drag: () => act.grip({ shift: shift(), pixel: pixel() }),
      wheel: () => act.grip({ doublings: roll(5) - 3, pixel: pixel() }),
      zoom: () => act.zoomBy(roll(9) - 6),
      pan: () => act.pan(shift()),
      nudge: () => act.nudge([1, 0]),
      goTo: () => commands.goTo(`${roll(9000) - 4500},${roll(90)}`),
      box: () => [act.dragBox(pixel(), pixel()), act.finishBox(), roll(2) && act.zoomToBox()],
      ring: () => visit.state.game.walker || commands.pickRing(1 + roll(4)),
    },
    other: {
      fit: () => act.fit(),
      stop: () => act.stop(),
      step: () => act.step(pick([1n, -1n])),
      scrub: () => act.showMove(pick([null, BigInt(roll(5000))])),
      leap: () => act.leap(pick([true, false])),
      play: () => act.playOrPause(),
      played: () => act.playTo(BigInt(1 + roll(900)), false),
      watch: () => act.watchItGrow(),
      pace: () => act.changePace(pick([1, -1])),
      measure: () => act.measure(roll(3) > 0),
      prove: () => act.seekProof(),
      circles: () => act.drawCircles(pick([true, false])),
      grain: () => act.showGrain(pick([true, false])),
      advice: () => act.advise(pick([true, false])),
      race: () => act.openRace(pick([true, false])),
      borders: () => act.drawBorders(pick([true, false])),
      point: () => act.inspect([1n, 2n], pick([true, false])),
      rename: () => commands.restyle(edit((game) => changeArmy(game, 0, { name: `Army ${roll(99)}` }))),
      badFile: () => file({}),
    },
    order: {
      size: () => act.chooseSize(10n ** BigInt(2 + roll(9))),
      goOn: () => act.goOn(),
      generate: () => commands.play(({ spec }) => spec),
      game: () => commands.play(() => pick([...GAMES, WALK])),
      swap: () => commands.play(edit((game) => swapArmies(game, 0, 1))),
      back: () => commands.followAddress(pick(addresses)),
      tour: () => commands.follow({ tour: pick(["near", "far"]) }),
      leaveTour: () => commands.leaveTour(),
      picture: () =>
        file({ spec: pick(GAMES), view: { cells: "5000", exact: true, x: "3000", y: "4000", radius: "20" } }),
      proof: () => file({ spec: pick(GAMES.slice(0, 2)), proved: true }),
    },
  };
}

/** Checks every change of state, as it happens, against the one before. */
function watchInvariants(visit, fail) {
  const [ORDERS, CAMERA] = [
    /^(play|chooseSize|arrive|goOn)$/,
    /^(grip|zoomBy|zoomToBox|pan|nudge|goTo|showRing|covered|glide)$/,
  ];
  const check = (name, before, after) => {
    if (before.growth === "stopped" && !ORDERS.test(name)) {
      if (after.growth === "growing" || after.revealed) fail(`${name} undid Stop`);
    }
    if (CAMERA.test(name) && (goalOf(after) < goalOf(before) || cellsOf(after) < cellsOf(before))) {
      fail(`${name} shrank the board`);
    }
    const sameRules = before.game && rulesOf(before.game) === rulesOf(after.game);
    if (sameRules && before.proof === "proved" && after.proof !== "proved") fail(`${name} dropped the proof`);
    if (sameRules && after.edition !== before.edition) fail(`${name} played the same board again`);
    if (theoremOf(after) && theoremOf(after).rules !== after.game.arguments) fail(`${name} kept another game's proof`);
  };
  for (const [name, action] of Object.entries(visit.act)) {
    visit.act[name] = (...details) => {
      const [before, asked] = [visit.state, visit.engines.requests.length];
      action(...details);
      check(name, before, visit.state);
      const isPlaying = ({ kind, details }) => kind === "grow" && details.steps > 0;
      const isAtRest = visit.state.growth === "stopped" && visit.state.progress;
      if (isAtRest && visit.engines.requests.slice(asked).some(isPlaying)) fail(`${name} played on after Stop`);
    };
  }
}

/** What the user sees. */
function sight(state) {
  const { game, progress, view, moment, circles, grain, closed, tour } = state;
  const board = game.walker ? null : { cells: progress.cells, view, grain };
  return { spec: game.spec, board, move: moment?.move, circles, closed, stop: tour?.index, theorem: theoremOf(state) };
}

async function expectRestored(visit, story) {
  if (visit.state.playing) visit.act.playOrPause();
  await visit.settle();
  const { state } = visit;
  assert.ok(state.growth !== "growing" && state.proof !== "sought" && !state.reading, story);
  assert.equal(state.proof === "proved", Boolean(theoremOf(state)), story);
  const names = state.game.armies.map(({ name }) => name);
  assert.deepEqual(theoremOf(state)?.statement ?? names, names, story);
  if (isAnalysisDue(state)) {
    const expected = { statement: names, cells: state.progress.cells, rules: state.game.arguments };
    assert.deepEqual(findingsOf(state), expected, story);
  }
  const [analysts, others] = [true, false].map((analyses) =>
    [...visit.engines.live].filter(({ answers }) => "analysing" in answers === analyses),
  );
  assert.ok(analysts.length <= 1 && others.length >= 2, story);
  assert.ok(
    visit.engines.live.size <= 3,
    `${story}: only the board, its analysis and the commands should have engines`,
  );

  const again = await Visit.to(visit.address);
  const isStoppedWalk = state.game.walker && state.growth === "stopped";
  if (!isStoppedWalk) assert.deepEqual(sight(again.state), sight(state), `${story}\n${visit.address}`);
}

test("Stop stays stopped, a pan never shrinks the board, a proof lives with its rules, the address restores", async () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const [{ roll, pick }, failures, done] = [dice(seed), [], []];
    const visit = await Visit.to(`${KNIGHTS}&cells=1000000`, { settled: false });
    const addresses = [visit.address];
    const kinds = doings(visit, { roll, pick }, addresses);
    const story = () => `seed ${seed}, after ${done.join(" ")}`;
    watchInvariants(visit, (what) => failures.push(`${what}: ${story()}`));

    for (let count = 1; count <= ACTIONS_EACH; count++) {
      const kind = kinds[pick(["camera", "camera", "other", "other", "other", "order"])];
      const name = roll(10) ? pick(Object.keys(kind)) : "stop";
      done.push(name);
      visit.start(Promise.resolve((kind[name] ?? kinds.other.stop)()));
      for (let turns = pick([0, 1, 2, 5, 20]); turns > 0; turns--) await visit.turn((busy) => roll(4) && pick(busy));
      addresses.push(visit.address);
      assert.deepEqual(failures, []);
      if (count % 10 === 0) await expectRestored(visit, story());
    }
  }
});
