// Particular sequences of actions that are easy to get wrong.

import assert from "node:assert/strict";
import { test } from "node:test";
import { changeArmy, swapArmies } from "../../crates/caracole-explore/web/js/editor/edits.js";
import { cellsOf, findingsOf, storyOnShow, theoremOf } from "../../crates/caracole-explore/web/js/state/derived.js";
import { noticeOf } from "../../crates/caracole-explore/web/js/state/notice.js";
import { hasWandered } from "../../crates/caracole-explore/web/js/state/touring.js";
import { BOUNDED, NOISY } from "./engines.js";
import { KNIGHTS, SCREEN, Visit, gameOf } from "./visit.js";

const TEN_BILLION = 100_001n ** 2n;
const drag = (visit) => visit.act.grip({ shift: [90, 40], pixel: [400, 300] });
const growing = (link) => Visit.to(KNIGHTS + link, { settled: false });
const count = (visit, wanted) => visit.engines.requests.filter(({ kind }) => kind === wanted).length;

async function after(visit, ...actions) {
  for (const action of actions) {
    visit.start(Promise.resolve(action()));
    await visit.settle();
  }
  return visit.state;
}

test("a chosen size is reached, wherever the camera goes meanwhile", async () => {
  const visit = await growing("&cells=1e10");
  visit.act.zoomBy(2);
  visit.act.glide(1);
  assert.equal(cellsOf(await after(visit, () => drag(visit))), TEN_BILLION);
});

test("Stop holds through drags, the menu's size is the next game's, and Go on finishes", async () => {
  const visit = await growing("&cells=1e10");
  const stopped = cellsOf(await after(visit, visit.act.stop));
  await after(visit, () => visit.act.zoomBy(-3));
  const state = await after(visit, () => drag(visit));
  assert.deepEqual([cellsOf(state), state.size, noticeOf(state).remedy], [stopped, stopped, "goOn"]);
  assert.ok(cellsOf(await after(visit, visit.act.goOn)) >= TEN_BILLION);
  const { size } = visit.state;
  assert.equal(cellsOf(await after(visit, () => visit.commands.play(() => gameOf("zebra")))), size);
});

test("the link of a bounded board has the size that was chosen, after Stop and Go on too", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=1e10`);
  visit.start(visit.commands.play(({ spec }) => ({ game: { ...spec.game, board: BOUNDED } })));
  await visit.until(({ game, progress }) => game.board === BOUNDED && progress);
  assert.equal((await after(visit, visit.act.stop)).growth, "stopped");
  assert.equal(cellsOf(await after(visit, visit.act.goOn)), 1001n ** 2n);
  assert.match(visit.address, /&cells=10000000000$/);
});

test("Stop and Fit both call off the growth that a zoom is about to start", async () => {
  for (const action of ["stop", "fit"]) {
    const visit = await Visit.to(`${KNIGHTS}&cells=121`);
    visit.act.zoomBy(-5);
    assert.equal(cellsOf(await after(visit, visit.act[action])), 121n);
  }
});

test("a step made while the board grows is still on show when it has grown", async () => {
  const visit = await growing("&cells=1e8");
  const { moment, view } = await after(visit, () => visit.act.step(1n));
  assert.ok(moment.move === "1" && view.zoom > 5);
});

test("Play gets its next move while the board is still growing", async () => {
  const visit = await growing("&cells=1e14");
  let hasCome = false;
  visit.act.playOrPause();
  visit.player.run.fetchMoment().then(() => (hasCome = true));
  await visit.until(() => hasCome);
  assert.deepEqual([visit.state.moment.move, visit.state.growth], ["1", "growing"]);
  await after(visit, visit.act.stop);
});

test("Back after a far Go keeps the board that was played", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=121`);
  const { address } = visit;
  assert.ok(cellsOf(await after(visit, () => visit.commands.goTo("4000,0"))) > 8000n ** 2n);
  assert.equal(cellsOf(await after(visit, () => visit.commands.followAddress(address))), 121n);
  const analyses = count(visit, "analyse") / 2;
  assert.equal(count(visit, "open") - analyses, 2, "once to play it, and once for the link's names");
  assert.equal(visit.state.edition, 1);
});

test("zooming out on a far link waits for its proof", async () => {
  const visit = await growing(`&cells=121&x=${10n ** 33n}&y=0&zoom=2&proved=1`);
  const state = await after(visit, () => visit.act.zoomBy(-40));
  assert.deepEqual([cellsOf(state), state.proof, count(visit, "cover")], [121n, "proved", 0]);
});

test("a proof outlasts Generate, a size and a rename, and comes back with its game", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=121`);
  const { act, commands } = visit;
  await after(visit, () => commands.goTo(`${10n ** 100n},0`));
  assert.match(visit.state.message, /Press Prove/);
  await after(
    visit,
    act.seekProof,
    () => commands.play(({ spec }) => spec),
    () => act.chooseSize(10_000n),
    () => commands.restyle((game) => changeArmy(game, 1, { name: "Rose" })),
  );
  assert.deepEqual([theoremOf(visit.state).statement, visit.state.message], [["Black", "Rose"], ""]);
  const [{ address }, stages] = [visit, count(visit, "prove")];
  assert.equal(theoremOf(await after(visit, () => commands.play(() => gameOf("zebra")))), null);
  assert.ok(theoremOf(await after(visit, () => commands.followAddress(address))));
  assert.equal(count(visit, "prove"), stages);
});

test("after a search in vain, nothing says to press Prove", async () => {
  const visit = await Visit.to(`#v=1&piece=${NOISY}&cells=121&proved=1`);
  const { proof, message } = await after(visit, () => visit.commands.goTo(`${10n ** 100n},0`));
  assert.deepEqual([proof, message], ["unfound", "That cell is too far out to play to."]);
});

test("Go pauses play, and Home and scrubbing take the camera back to the pieces", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=10000&move=5&x=0&y=0&zoom=6`);
  assert.ok((await after(visit, () => visit.act.showMove(4000n))).view.zoom < 3);
  visit.act.playOrPause();
  assert.equal((await after(visit, () => visit.commands.goTo("40,40"))).playing, false);
  assert.equal((await after(visit, visit.act.rewind)).view.x, 0n);
});

test("Go keeps the move on show, unless its cell is far from the pieces", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=10000&move=5`);
  assert.equal((await after(visit, () => visit.commands.goTo("-1,1"))).move, 5n);
  assert.equal((await after(visit, () => visit.commands.goTo("40,1"))).move, null);
});

test("zooming out from a paused move says why nothing more is played", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=10000&move=5`);
  assert.match(noticeOf(await after(visit, () => visit.act.zoomBy(-6))).text, /^Paused at move 5/);
});

test("a whole-board link fits any screen, and a view too far out says so", async () => {
  const { address } = await Visit.to(`${KNIGHTS}&cells=10201`);
  const phone = await Visit.to(address, { screen: { ...SCREEN, width: 320 } });
  assert.ok(101 * 2 ** phone.state.view.zoom < 320);
  const { state } = await Visit.to(`${KNIGHTS}&cells=10201&zoom=-500`);
  assert.ok(state.view.zoom > 2 && /too far out/.test(state.message));
});

test("a stopped walk goes on", async () => {
  const visit = await Visit.to("#v=1&walk=knight", { settled: false });
  assert.equal(noticeOf(await after(visit, visit.act.stop)).remedy, "goOn");
  assert.ok((await after(visit, visit.act.goOn)).progress.walk.trapped);
});

test("a lost engine is named, and playing again restores the view and the proof", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=121&x=5000&y=5000&zoom=3&proved=1`);
  const { address } = visit;
  visit.engines.live.forEach((engine) => (engine.isLost = true));
  assert.equal(noticeOf(await after(visit, visit.act.inspectMiddle)).text, "The engine has gone.");
  assert.ok(theoremOf(await after(visit, visit.act.replay)));
  assert.equal(visit.address, address);
});

test("a tour's stop can be left and returned to, and ends with its game", async () => {
  const visit = await Visit.to("#tour=near");
  assert.deepEqual([visit.state.moment.move, hasWandered(visit.state)], ["5", false]);
  assert.ok(hasWandered(await after(visit, () => drag(visit))));
  assert.ok(!hasWandered(await after(visit, () => visit.commands.follow({ tour: "near" }))));
  assert.equal((await after(visit, () => visit.commands.play(() => gameOf("zebra")))).tour, null);
});

test("a tour offers its way back from a smaller board, and ends when its words would name the wrong army", async () => {
  const visit = await Visit.to("#tour=near");
  const { commands } = visit;
  assert.ok(hasWandered({ ...visit.state, size: 9n, extent: null }));
  assert.equal((await after(visit, () => commands.restyle((game) => changeArmy(game, 1, { name: "Ash" })))).tour, null);
  await after(visit, () => commands.follow({ tour: "near" }));
  assert.equal((await after(visit, () => commands.play((game) => swapArmies(game, 0, 1)))).tour, null);
});

test("a tour offers its way back from a larger board, and leaving it brings back the game from before", async () => {
  const visit = await Visit.to("#v=1&piece=zebra&cells=441&x=3000&y=0&zoom=4&move=9");
  const { act, commands, address } = visit;
  assert.ok(!hasWandered(await after(visit, () => commands.follow({ tour: "whole" }))));
  assert.ok(hasWandered(await after(visit, () => act.zoomBy(-3), act.fit)));
  await after(
    visit,
    () => commands.follow({ tour: "near" }),
    () => commands.leaveTour(),
  );
  assert.equal(visit.address, address);
});

test("Play and Pause leave a placed camera alone", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=10000&move=50`);
  const { view } = await after(visit, () => visit.act.zoomBy(2));
  const { playOrPause } = visit.act;
  const state = await after(visit, playOrPause, () => visit.act.playTo(90n, false), playOrPause, playOrPause);
  assert.deepEqual([state.view, state.moment.move, state.playing], [view, "90", true]);
});

test("Back and Forward do not undo Stop, but a new link does", async () => {
  const visit = await growing("&cells=1e10");
  const { address: whileGrowing, commands } = visit;
  await after(visit, visit.act.stop);
  const steps = () => visit.engines.requests.filter(({ kind, details }) => kind === "grow" && details.steps).length;
  const played = steps();
  const state = await after(visit, () => commands.followAddress(whileGrowing, true));
  assert.deepEqual([steps(), noticeOf(state).remedy], [played, "goOn"]);
  assert.equal(cellsOf(await after(visit, () => commands.followAddress(whileGrowing, false))), TEN_BILLION);
});

test("a board is analysed only once that is asked for, and a stopped one too", async () => {
  const visit = await growing("&cells=1e10");
  await after(visit, visit.act.stop);
  assert.equal(count(visit, "analyse"), 0);
  const state = await after(visit, () => visit.act.measure(true));
  assert.equal(findingsOf(state).cells, state.progress.cells);
});

test("a Go that is made while a link is loading is carried out on its board", async () => {
  const visit = new Visit();
  visit.act.resize(SCREEN);
  visit.start(visit.commands.followAddress(`${KNIGHTS}&cells=10000`));
  const { story } = await after(visit, () => visit.commands.goTo("12,34"));
  assert.deepEqual(story.cell, [12n, 34n]);
});

test("after Go the pointer can ask about another cell, and a card goes when its cell leaves the screen", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=10000`);
  const { act, commands } = visit;
  await after(
    visit,
    () => commands.goTo("40,1"),
    () => act.inspect(null, false),
  );
  assert.deepEqual(storyOnShow(visit.state).cell, [40n, 1n]);
  assert.deepEqual(storyOnShow(await after(visit, () => act.inspect([41n, 2n], false))).cell, [41n, 2n]);
  assert.equal(storyOnShow(await after(visit, act.rewind)), null);
});

test("a board that is played again, or a name that is accepted, clears the complaint before it", async () => {
  const visit = await Visit.to(`${KNIGHTS}&cells=121`);
  const { act, commands } = visit;
  const rename = () => commands.restyle((game) => changeArmy(game, 1, { name: "Rose" }));
  assert.equal((await after(visit, () => act.tell("That name is taken."), rename)).message, "");
  assert.equal(
    (
      await after(
        visit,
        () => act.lose("Gone."),
        () => act.tell("Gone."),
        act.replay,
      )
    ).message,
    "",
  );
});
