// Actions that move the camera.

import { aimed, steered } from "../aiming.js";
import { NEAREST_ZOOM, cellOf } from "../camera.js";
import { cameraOf, canSeekProof, cellsOf, farthestZoom, isEndless, isPlayable } from "../derived.js";

/** @import {Place} from "../../protocol.js" */
/** @import {Cell, Pair} from "../../types.js" */
/** @import {Screen, State} from "../state.js" */

/** Near enough to read the labels. */
const READING_ZOOM = 5.8;
const NEAR_CELLS = 3n;

/**
 * Far out on an endless board, single doublings would take all day.
 * @type {(state: State, zoom: number, doublings: number) => number}
 */
const zoomed = (state, zoom, doublings) =>
  Math.max(farthestZoom(state), Math.min(zoom + doublings * Math.max(1, -zoom / 16), NEAREST_ZOOM));

/** @type {(state: State, screen: Screen) => State} */
export const resize = (state, screen) => aimed({ ...state, screen }, !state.destination);

/**
 * Moves the board with the pointer, and zooms about it.
 * @param {State} state
 * @param {{shift?: Pair, doublings?: number, pixel: Pair}} gesture
 * @returns {State}
 */
export function grip(state, { shift = [0, 0], doublings = 0, pixel }) {
  const camera = cameraOf(state, cameraOf(state).panned(shift));
  const view = camera.zoomedAbout(zoomed(state, camera.zoom, doublings), pixel);
  return steered(state, { view }, doublings <= 0);
}

/**
 * @param {State} state
 * @param {number} doublings
 * @param {Pair} [pixel] It becomes the middle.
 * @returns {State}
 */
export function zoomBy(state, doublings, pixel) {
  const { x, y, zoom } = state.destination ?? state.view;
  const middle = pixel ? cameraOf(state).pointAt(pixel) : [x, y];
  const destination = { x: middle[0], y: middle[1], zoom: Math.round(1000 * zoomed(state, zoom, doublings)) / 1000 };
  return steered(state, { destination }, doublings < 0);
}

/**
 * @param {State} state
 * @param {Pair} shift How far the board moves, in pixels.
 * @returns {State}
 */
export function pan(state, shift) {
  return steered(state, { destination: cameraOf(state, state.destination ?? state.view).panned(shift) }, true);
}

/**
 * Moves the middle of the view by whole cells, and asks about the cell there.
 * @param {State} state
 * @param {Pair} by
 * @returns {State}
 */
export function nudge(state, [right, up]) {
  const { x, y, zoom } = state.destination ?? state.view;
  return inspectMiddle(steered(state, { view: { x: x + BigInt(1000 * right), y: y + BigInt(1000 * up), zoom } }, true));
}

/** @type {(state: State) => State} */
export const inspectMiddle = (state) => ({ ...state, inspected: { cell: cameraOf(state).middleCell(), pinned: true } });

/**
 * Takes the camera part of the way to its destination.
 * @param {State} state
 * @param {number} share
 * @returns {State}
 */
export function glide(state, share) {
  if (!state.destination) return state;
  const view = cameraOf(state).towards(state.destination, state.screen.still ? 1 : share);
  return { ...state, view, destination: view === state.destination ? null : state.destination };
}

/**
 * Frames the board, or the pieces placed so far. Growth that only the last view asked for ends.
 * @param {State} state
 * @returns {State}
 */
export function fit(state) {
  const size = cellsOf(state) > state.chosenSize ? cellsOf(state) : state.chosenSize;
  const isForView = state.growth === "growing" && !state.game?.walker && size < state.size;
  const smaller = isForView && { size, exact: false, extent: null };
  return aimed({ ...state, ...smaller, aim: "board", revealed: null, ring: null, inspected: null, story: null });
}

/**
 * A tour's flight has drawn back further.
 * @param {State} state
 * @param {bigint} radius
 * @returns {State}
 */
export function flyTo(state, radius) {
  return state.playing && typeof state.aim === "object"
    ? aimed({ ...state, aim: { ...state.aim, radius } }, true)
    : state;
}

/** @type {(cell: Cell, corners: Place[]) => boolean} */
function isNear(cell, corners) {
  const [low, high] = corners.map(cellOf);
  return cell.every((at, axis) => at >= low[axis] - NEAR_CELLS && at <= high[axis] + NEAR_CELLS);
}

/**
 * @param {State} state
 * @param {Cell} cell
 * @param {string | null} note
 * @returns {State}
 */
export function goTo(state, cell, note) {
  const view = { x: 1000n * cell[0], y: 1000n * cell[1], zoom: Math.max(state.view.zoom, READING_ZOOM) };
  // A walk may start at any distance.
  const isPlayed = state.progress && isNear(cell, state.progress.corners);
  if (!isPlayed && !isEndless(state) && !isPlayable(state, view)) {
    const advice = canSeekProof(state) ? " Press Prove: a proof reaches any cell." : "";
    return { ...state, message: `That cell is too far out to play to.${advice}` };
  }
  // Far from the pieces of the move on show, there would be only an empty grid to see.
  const time = state.moment && isNear(cell, state.moment.corners) ? {} : { move: null, moment: null };
  const next = { ...state, ...time, playing: false, backSteps: state.backSteps + 1, message: "" };
  return { ...steered(next, { view }, true), inspected: { cell, pinned: true, note } };
}
