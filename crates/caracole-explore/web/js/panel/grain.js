// The grain: its switch, its key, and the advice to try it when the view is nearly one colour.

import { find, make } from "../dom.js";
import { penOf } from "../draw/pen.js";
import { palette } from "../draw/palette.js";
import { cameraOf } from "../state/derived.js";
import { debounced } from "../tasks.js";

/** @import {Weave} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */

/** Advice is not sought for every view that the camera passes through. */
const REST_MILLISECONDS = 300;
/** With this many pixels to a cell, the weaves can be seen as they are. */
const PLAIN_FROM = 2;

/** @param {Weave} weave */
function keyEntry({ name, colour, sample }) {
  const canvas = make("canvas", { width: sample.length, height: sample.length });
  const pen = penOf(canvas);
  sample.forEach((row, y) =>
    row.forEach((isDark, x) => {
      pen.fillStyle = isDark ? palette.walker : palette.paper;
      pen.fillRect(x, y, 1, 1);
    }),
  );
  canvas.style.borderColor = colour;
  return make("li", {}, canvas, name);
}

/** @param {State} state */
function mayAdvise(state) {
  const { game, progress, grain, advice, growth, playing, tour } = state;
  const isAtRest = Boolean(progress) && growth !== "growing" && growth !== "lost" && !playing;
  return isAtRest && !game?.walker && !grain && !tour && advice !== "declined" && cameraOf(state).scale < PLAIN_FROM;
}

/** @param {App} app */
export function startGrain({ store, player }) {
  const [{ act }, choice] = [store, find("grain", HTMLInputElement)];
  find("weaves").append(...palette.weaves.map(keyEntry));
  find("colouring").onchange = () => act.showGrain(choice.checked);
  for (const [id, isTaken] of /** @type {const} */ ([
    ["take-advice", true],
    ["decline-advice", false],
  ])) {
    find(id).onclick = () => {
      find("board").focus({ preventScroll: true });
      act.showGrain(isTaken);
    };
  }
  store.watch(
    (state) => [state.grain, state.advice === "grain" && mayAdvise(state)],
    (state) => {
      find(state.grain ? "grain" : "shares", HTMLInputElement).checked = true;
      find("grain-key").hidden = !state.grain;
      find("advice").hidden = state.advice !== "grain" || !mayAdvise(state);
    },
  );

  const seek = debounced(REST_MILLISECONDS, async () => {
    const [{ state }, { run }] = [store, player];
    if (!run || !mayAdvise(state)) return;
    const corners = cameraOf(state).bounds();
    const hasHiddenGrain = await run.ask("hidden_grain", { corners, moves: state.moment?.move });
    if (store.state.edition === state.edition) act.advise(hasHiddenGrain);
  });
  store.watch(
    (state) => [mayAdvise(state), state.view, state.screen, state.progress, state.moment, state.game],
    (state) => mayAdvise(state) && seek(),
  );
}
