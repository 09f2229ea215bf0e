// Where the camera goes by itself, and what follows when the user moves it. Several actions share these steps.

import { cameraOf, isEndless, isPlayable } from "./derived.js";

/** @import {View} from "./camera.js" */
/** @import {State} from "./state.js" */

const CLOSE_UP_RADIUS = 5n;
/** Near enough for pieces and labels to be drawn. */
const PIECES_ZOOM = 4.75;

/**
 * @param {State} state
 * @returns {View | null} Null if the camera is not aimed, or what it is aimed at is not known yet.
 */
function aimedView(state) {
  const [{ aim, game, move, moment, progress, extent, screen }, camera] = [state, cameraOf(state)];
  if (typeof aim === "object") {
    const view = camera.framing(aim);
    // A tour's close-up is about pieces, so a small screen shows fewer of them sooner than none.
    return state.tour && aim.radius <= CLOSE_UP_RADIUS ? { ...view, zoom: Math.max(view.zoom, PIECES_ZOOM) } : view;
  }
  if (aim !== "board") return null;
  if (move === null) {
    // A growing board is framed at its full size, but a walk's size is not known beforehand.
    const whole = game?.walker ? progress : extent;
    return whole && camera.fitting(whole.corners, false, !game?.walker);
  }
  const view = moment && camera.fitting(moment.corners, true, !game?.walker);
  // Without motion, the view changes in a few large steps.
  return view && screen.still ? { ...view, zoom: Math.floor(view.zoom) } : view;
}

/**
 * Sends the camera to what it is aimed at.
 * @param {State} state
 * @returns {State}
 */
export function aimed(state, atOnce = !state.framed) {
  const view = aimedView(state);
  const framed = state.framed || Boolean(state.progress && (view || state.aim !== "board"));
  if (!view) return { ...state, framed };
  return atOnce ? { ...state, framed, view, destination: null } : { ...state, framed, destination: view };
}

/**
 * Lets the board grow into the view, unless something says that it should not.
 * @param {State} state
 * @returns {State}
 */
export function revealing(state) {
  const [{ game, growth, move }, view] = [state, state.destination ?? state.view];
  const isPaused = move !== null && !state.playing;
  const mayGrow = (growth === "growing" || growth === "done") && !game?.walker && !isPaused && !isEndless(state);
  return { ...state, revealed: mayGrow && isPlayable(state, view) ? view : null };
}

/**
 * The user has moved the camera.
 * @param {State} state
 * @param {{view?: View, destination?: View}} place
 * @param {boolean} outwards Whether new ground may have come into view.
 * @returns {State}
 */
export function steered(state, { view = state.view, destination }, outwards) {
  /** @type {State} */
  const next = { ...state, view, destination: destination ?? null, aim: "free", inspected: null, story: null };
  return outwards || state.revealed ? revealing(next) : next;
}
