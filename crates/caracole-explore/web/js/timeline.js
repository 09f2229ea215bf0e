// Stepping, playing and scrubbing through the moves.

import { find, setText } from "./dom.js";
import { grouped } from "./format.js";
import { movesOf } from "./state/derived.js";

/** @import {Stage} from "./draw/stage.js" */
/** @import {State} from "./state/state.js" */
/** @import {App} from "./types.js" */

/** Moves a second at first, and from then on the share of the moves so far that each second adds. */
const SLOWEST = 1;
const GROWTH = 0.6;
const SLOW_MOVES = 6;
/** Sentences are not shown when they change faster than this, in moves a second. */
const READABLE = 6;
/** Play keeps its pace through a wait of this many milliseconds, as for a growing board, but not for a hidden tab. */
const LONGEST_WAIT = 1000;

/** @param {number} moves How many have been played. */
const pace = (moves) => SLOWEST + GROWTH * Math.max(0, moves - SLOW_MOVES);

/**
 * @param {App} app
 * @param {Stage} stage
 */
export function startTimeline({ store, player }, stage) {
  const [{ act }, slider] = [store, find("scrub", HTMLInputElement)];
  find("play").onclick = () => act.playOrPause();
  find("step").onclick = () => act.step(1n);
  find("back").onclick = () => act.step(-1n);
  slider.oninput = () => {
    const share = slider.valueAsNumber / Number(slider.max);
    act.showMove(share < 1 ? BigInt(Math.round((Number(movesOf(store.state)) + 1) ** share - 1)) : null);
  };
  // One notch of the slider is less than a move near its start.
  slider.onkeydown = (event) => {
    const by = { ArrowLeft: -1n, ArrowDown: -1n, ArrowRight: 1n, ArrowUp: 1n }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    if (by < 0n || store.state.move !== null) act.step(by);
  };

  /** Counts the times that Play has started or ended, so that a playing can tell when it is over. */
  let playings = 0;
  /** The move from which the pace is reckoned. */
  let origin = 0;
  const play = async (/** @type {State} */ { playing, move: first, aim }) => {
    const mine = ++playings;
    let [move, time] = [Number(first), performance.now()];
    // From a fixed place, the moves have to start slowly however late they are.
    origin = aim === "board" ? 0 : move;
    while (playing && mine === playings) {
      await player.run?.fetchMoment();
      await stage.catchUp();
      const [now, end] = [performance.now(), Number(movesOf(store.state)) + 1];
      [move, time] = [Math.min(move + (pace(move - origin) * Math.min(now - time, LONGEST_WAIT)) / 1000, end), now];
      if (mine === playings) act.playTo(BigInt(Math.max(1, Math.floor(move))));
    }
  };
  store.watch(({ playing }) => [playing], play);

  store.watch(
    ({ move, moment, playing, progress }) => [move, moment, playing, progress],
    (state) => {
      const [{ move, moment, playing, game }, moves] = [state, movesOf(state)];
      const whole = game?.walker ? `${grouped(moves)} moves` : "The whole board";
      const place = moment ? `Move ${grouped(moment.move)} of ${grouped(moves)}` : whole;
      const share = move !== null && moves ? Math.log(Number(move) + 1) / Math.log(Number(moves) + 1) : 1;
      Object.assign(slider, { valueAsNumber: share * Number(slider.max), ariaValueText: place });
      setText(find("move"), place);
      find("play").ariaLabel = playing ? "Pause" : "Play";

      const isRacing = playing && pace(Number(move) - origin) > READABLE;
      const sentence = isRacing ? "Faster and faster…" : storyOf(state);
      setText(find("sentence"), sentence ?? "Press play to watch it grow from the first move.");
      const spoken = moment && !isRacing ? `Move ${grouped(moment.move)}. ${sentence}` : sentence;
      setText(find("spoken-move"), spoken ?? (find("spoken-move").textContent && "The whole board."));
    },
  );
}

/** @param {State} state */
function storyOf({ moment, progress, game, growth }) {
  const isAtEdge = moment?.move === progress?.moves && !game?.walker && growth !== "growing";
  return moment && `${moment.sentence}${isAtEdge ? " The next move is beyond the edge." : ""}`;
}
