// Actions that choose the move on show.

import { aimed, revealing } from "../aiming.js";
import { movesOf } from "../derived.js";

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
  const last = state.growth === "growing" ? wanted : movesOf(state);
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

/** @type {(state: State) => State} */
export const rewind = (state) => atMove(state, 1n, "board");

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
  return atMove(state, state.move + by > moves && state.growth !== "growing" ? null : state.move + by, state.aim);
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

/**
 * @param {State} state
 * @returns {State}
 */
export function playOrPause(state) {
  if (state.playing || state.growth === "lost") return { ...state, playing: false };
  const goesOn = state.move !== null && state.move < movesOf(state);
  // A frame round a move, as on a tour, is a place to watch the next moves from.
  const aim = goesOn && typeof state.aim === "object" ? state.aim : "board";
  return { ...atMove(state, goesOn ? state.move : 1n, aim), playing: true };
}

/**
 * Play has reached a move.
 * @param {State} state
 * @param {bigint} move
 * @returns {State}
 */
export function playTo(state, move) {
  if (!state.playing || move === state.move) return state;
  if (move <= movesOf(state)) return { ...state, move };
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
