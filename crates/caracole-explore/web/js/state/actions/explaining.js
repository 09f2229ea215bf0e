// Actions that say more about the board: marks, the analysis, the race, the inspector and messages.

import { aimed } from "../aiming.js";
import { frameOf } from "../camera.js";

/** @import {Findings, Race, Ring, CellStory} from "../../protocol.js" */
/** @import {Cell} from "../../types.js" */
/** @import {Inspected, State} from "../state.js" */

/** @type {(state: State, circles: boolean) => State} */
export const drawCircles = (state, circles) => ({ ...state, circles });

/** @type {(state: State, grain: boolean) => State} Whoever turns it off needs no telling that it is there. */
export const showGrain = (state, grain) => ({ ...state, grain, advice: grain ? state.advice : "declined" });

/** @type {(state: State, hasHiddenGrain: boolean) => State} */
export const advise = (state, hasHiddenGrain) =>
  state.advice === "declined" ? state : { ...state, advice: hasHiddenGrain ? "grain" : "none" };

/** @type {(state: State, closed: boolean) => State} */
export const markClosed = (state, closed) => ({ ...state, closed });

/** @type {(state: State, message: string) => State} The engine cannot mark this board. */
export const refuseClosed = (state, message) => ({ ...state, closed: false, message });

/** @type {(state: State, measuring: boolean) => State} */
export const measure = (state, measuring) => ({ ...state, measuring, ring: measuring ? state.ring : null });

/** @type {(state: State, borders: boolean) => State} */
export const drawBorders = (state, borders) => ({ ...state, borders });

/** @type {(state: State, cells: bigint, findings: Findings | null) => State} */
export const analysed = (state, cells, findings) => ({ ...state, analysis: { cells, findings } });

/** @type {(state: State, raceOpen: boolean) => State} */
export const openRace = (state, raceOpen) => ({ ...state, raceOpen, ring: raceOpen ? state.ring : null });

/** @type {(state: State, race: Race) => State} */
export const charted = (state, race) => ({ ...state, race });

/**
 * Takes the camera to a ring of the whole board.
 * @param {State} state
 * @param {number} number
 * @param {Ring} ring
 * @returns {State}
 */
export function showRing(state, number, ring) {
  const whole = { move: null, moment: null, playing: false, revealed: null, inspected: null, story: null };
  const frame = frameOf(ring.corners);
  // On hexagons a ring stands over the first cell, though a triangle's corners do not.
  const aim = state.game?.isHex ? { ...frame, x: -frame.y / 2n } : frame;
  return aimed({ ...state, ...whole, ring: { ...ring, number }, aim });
}

/**
 * The pointer is over a cell, or has tapped it or left the board. Leaving does not close a pinned cell.
 * @param {State} state
 * @param {Cell | null} cell
 * @param {boolean} pinned
 * @returns {State}
 */
export function inspect(state, cell, pinned) {
  const { inspected } = state;
  const isNothingNew = cell ? `${cell}` === `${inspected?.cell}` : !inspected || inspected.pinned;
  if (!pinned && isNothingNew) return state;
  return cell ? { ...state, inspected: { cell, pinned } } : closeInspector(state);
}

/** @type {(state: State) => State} */
export const closeInspector = (state) => ({ ...state, inspected: null, story: null });

/** @type {(state: State, story: CellStory | null, inspected: Inspected) => State} The pointer may have moved on. */
export const explained = (state, story, inspected) =>
  state.inspected ? { ...state, story: story && { ...story, ...inspected } } : state;

/** @type {(state: State) => State} */
export const leaveTour = (state) => ({ ...state, tour: null, ring: null, playing: false });

/** @type {(state: State, message: string) => State} An empty message hides the last. */
export const tell = (state, message) => (message === state.message ? state : { ...state, message });
