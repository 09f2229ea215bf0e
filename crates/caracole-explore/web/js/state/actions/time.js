// Actions that choose the move on show.

import { aimed, revealing } from "../aiming.js";
import { isEndless, movesOf } from "../derived.js";
import { PACES } from "../state.js";

/** @import {Moment} from "../../protocol.js" */
/** @import {State} from "../state.js" */

/**
 * @param {State} state
 * @param {bigint | null} wanted
 * @param {State["aim"]} aim
 * @returns {State}
 */
function atMove(state, wanted, aim) {
  if (wanted === null) {
    const whole = aimed({ ...state, aim, move: null, moment: null, playing: false });
    // While a move was on show, the board did not grow into the view.
    return aim === "free" && state.move !== null ? revealing(whole) : whole;
  }
  const last = state.growth === "growing" || isEndless(state) ? wanted : movesOf(state);
  const move = wanted < 0n ? 0n : wanted > last ? last : wanted;
  return aimed({ ...state, aim, move, playing: false, revealed: null, ring: null });
}

/**
 * Jumps to a move. The camera follows, unless the user has placed it since leaving the whole board.
 * @param {State} state
 * @param {bigint | null} move Null is the whole board.
 * @returns {State}
 */
export function showMove(state, move) {
  return atMove(state, move, move === null || (state.move !== null && state.aim === "free") ? state.aim : "board");
}

/** @type {(state: State, move: bigint) => State} */
export const showMoveHere = (state, move) => atMove(state, move, state.aim);

/** @type {(state: State) => State} */
export const rewind = (state) => atMove({ ...state, message: "" }, 1n, "board");

/**
 * From the whole board, forward starts again at the first move, and back goes to the last.
 * @param {State} state
 * @param {bigint} by
 * @returns {State}
 */
export function step(state, by) {
  const moves = movesOf(state);
  if (state.move === null) {
    return by > 0n ? rewind(state) : atMove(state, moves - BigInt(Boolean(state.game?.walker)), state.aim);
  }
  const isAtEnd = by > 0n && state.move === moves && state.growth !== "growing";
  return atMove(state, isAtEnd ? null : state.move + by, state.aim);
}

/**
 * Goes to twice the move, or half of it.
 * @param {State} state
 * @param {boolean} forward
 * @returns {State}
 */
export function leap(state, forward) {
  const move = state.move ?? movesOf(state);
  return showMove(state, forward ? (2n * move >= movesOf(state) ? null : 2n * move + BigInt(!move)) : move / 2n);
}

/** @type {(state: State) => State} */
export const pause = (state) => ({ ...state, playing: false });

/**
 * A camera that has been placed stays there, and Play shows the moves that land in its view.
 * @param {State} state
 * @returns {State}
 */
export function playOrPause(state) {
  if (state.playing || state.growth === "lost") return pause(state);
  if (state.aim === "board") {
    const goesOn = state.move !== null && state.move < movesOf(state);
    return { ...atMove(state, goesOn ? state.move : 1n, "board"), playing: true };
  }
  const next = { ...state, playing: true, ring: null };
  return state.aim === "free" ? revealing(next) : next;
}

/** @type {(state: State) => State} Plays from the first move, and the camera follows. */
export const watchItGrow = (state) => ({ ...rewind(state), playing: state.growth !== "lost" });

/** @type {(state: State, pace: number) => State} */
export const setPace = (state, pace) => ({ ...state, pace });

/** @type {(state: State, notches: number) => State} */
export const changePace = (state, notches) => setPace(state, PACES[PACES.indexOf(state.pace) + notches] ?? state.pace);

/**
 * Play has reached a move.
 * @param {State} state
 * @param {bigint} move
 * @param {boolean} hurrying
 * @returns {State}
 */
export function playTo(state, move, hurrying) {
  if (!state.playing || (move === state.move && hurrying === state.hurrying)) return state;
  const isKnown = move <= movesOf(state) || (isEndless(state) && state.aim !== "board");
  if (isKnown) return { ...state, move, hurrying };
  return state.growth === "growing" ? state : atMove(state, null, state.aim);
}

/**
 * The engine has told of a move. A later one may have been asked for since.
 * @param {State} state
 * @param {Moment} moment
 * @returns {State}
 */
export function told(state, moment) {
  return state.move === null ? state : aimed({ ...state, moment });
}
