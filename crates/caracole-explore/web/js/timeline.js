// Stepping, playing and scrubbing through the moves.

import { find, setText } from "./dom.js";
import { counted, grouped, shortened } from "./format.js";
import { movesOf, stopOf } from "./state/derived.js";
import { PACES } from "./state/state.js";
import { hasWandered } from "./state/touring.js";

/** @import {State} from "./state/state.js" */
/** @import {App} from "./types.js" */

/** @param {number} pace */
const nameOf = (pace) => `${{ 8: "⅛", 4: "¼", 2: "½" }[1 / pace] ?? pace}×`;

/** @param {App} app */
export function startTimeline({ store, commands }) {
  const { act } = store;
  const slider = find("scrub", HTMLInputElement);
  const pace = find("pace", HTMLSelectElement);
  pace.append(...PACES.map((times) => new Option(nameOf(times), `${times}`)));
  pace.onchange = () => act.setPace(Number(pace.value));
  store.watch(
    (state) => [state.pace],
    (state) => (pace.value = `${state.pace}`),
  );
  find("watch").onclick = () => act.watchItGrow();
  find("play").onclick = () => act.playOrPause();
  find("step").onclick = () => commands.step(1n);
  find("back").onclick = () => commands.step(-1n);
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

  store.watch(
    (it) => [it.move, it.moment, it.playing, it.hurrying, it.progress, it.aim, it.tour, hintOf(it)],
    (state) => {
      const { move, moment, playing, hurrying } = state;
      const moves = movesOf(state);
      const share = move !== null && moves ? Math.min(1, Math.log(Number(move) + 1) / Math.log(Number(moves) + 1)) : 1;
      Object.assign(slider, { valueAsNumber: share * Number(slider.max), ariaValueText: placeOf(state) });
      setText(find("move"), placeOf(state));
      find("play").ariaLabel = playing ? "Pause" : "Play";

      const isBlur = playing && hurrying;
      // On a tour, it would be one more thing to read.
      const isSilent = stopOf(state)?.narrated === false && !hasWandered(state);
      const sentence = isSilent ? "" : isBlur ? blurOf(state) : storyOf(state);
      setText(find("sentence"), sentence ?? hintOf(state));
      const spoken = moment && sentence && !isBlur ? `Move ${grouped(moment.move)}. ${sentence}` : sentence;
      setText(find("spoken-move"), spoken ?? (find("spoken-move").textContent && "The whole board."));
    },
  );
}

/** @param {State} state */
function placeOf(state) {
  const { game, moment, tour } = state;
  const moves = movesOf(state);
  if (!moment && tour) return "";
  if (!moment) return game?.walker ? counted(moves, "move") : "The whole board";
  const hasEnd = !tour && BigInt(moment.move) <= moves;
  return `Move ${grouped(moment.move)}${hasEnd ? ` of ${grouped(moves)}` : ""}`;
}

/** @type {(state: State) => string} */
const blurOf = ({ aim }) => (aim === "board" ? "Faster and faster…" : "Playing the moves that land in view…");

/** @param {State} state */
function hintOf({ aim, tour, view, progress, playing }) {
  if (tour || !progress) return "";
  if (playing) return "Waiting for the board to get this far…";
  if (aim === "board" && view.zoom < 0) return "Each cell is too small to see. Zoom in, or press play.";
  return aim === "board" ? "Press play, or first zoom in on any part." : "Press play to watch this part fill.";
}

/** @param {State} state */
function storyOf({ moment, progress, game, growth }) {
  const isAtEdge = moment?.move === progress?.moves && !game?.walker && growth !== "growing";
  return moment && `${shortened(moment.sentence)}${isAtEdge ? " The next move is beyond the edge." : ""}`;
}
