// Actions on a box that is dragged out on the board.

import { steered } from "../aiming.js";
import { tidyZoom } from "../camera.js";
import { cameraOf } from "../derived.js";

/** @import {Pair} from "../../types.js" */
/** @import {State} from "../state.js" */

/** @type {(state: State, boxing: boolean) => State} The last box goes, whichever it is. */
export const readyBox = (state, boxing) =>
  boxing || state.boxing || state.box ? { ...state, boxing, box: null } : state;

/** @type {(state: State, from: Pair, to: Pair) => State} */
export const dragBox = (state, from, to) => ({
  ...state,
  boxing: true,
  box: cameraOf(state).boxBetween(from, to),
  inspected: null,
  story: null,
});

/** @type {(state: State) => State} */
export const finishBox = (state) => (state.box ? { ...state, boxing: false } : state);

/**
 * @param {State} state
 * @returns {State}
 */
export function zoomToBox(state) {
  if (!state.box) return state;
  const { x, y, zoom } = cameraOf(state).filledBy(state.box);
  const next = { ...readyBox(state, false), backSteps: state.backSteps + 1 };
  return steered(next, { destination: { x, y, zoom: tidyZoom(zoom) } }, true);
}
