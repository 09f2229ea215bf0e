// Actions that grow the board, or stop it.

import { aimed, revealing } from "../aiming.js";
import { cellsOf, goalOf, isEndless, movesOf } from "../derived.js";

/** @import {Progress, Extent} from "../../protocol.js" */
/** @import {View} from "../camera.js" */
/** @import {State} from "../state.js" */

/**
 * The board will get no larger for now, so its size is what it has, and the timeline ends where it does.
 * @param {State} state
 * @returns {State}
 */
function atRest(state) {
  if (!state.progress) return state;
  const [cells, moves] = [cellsOf(state), movesOf(state)];
  const isBeyond = state.move !== null && state.move > moves && !isEndless(state);
  const move = isBeyond && cells <= goalOf(state) ? moves : state.move;
  if (state.game?.walker) return { ...state, move: isBeyond ? moves : state.move };
  if (cells >= goalOf(state)) return { ...state, move };
  return { ...state, move, size: cells, chosenSize: cells, exact: true, extent: null };
}

/**
 * The engine has measured the board.
 * @param {State} state
 * @param {Extent} extent
 * @param {{size: bigint, exact: boolean}} asked
 * @returns {State}
 */
export function measured(state, extent, { size, exact }) {
  if (state.extent || size !== state.size || exact !== state.exact) return state;
  return aimed({ ...state, extent, message: extent.shortfall ?? state.message });
}

/**
 * The engine has played some more.
 * @param {State} state
 * @param {Progress} progress
 * @param {bigint} goal What it was playing towards. If that is no longer the goal, it will be asked again.
 * @returns {State}
 */
export function grew(state, progress, goal) {
  if (goal !== goalOf(state) || state.growth === "lost") return state;
  const { walk, full, theorem } = progress;
  /** @type {State} */
  const next = { ...state, progress, ...(theorem && state.proof !== "proved" && { proof: "proved", message: "" }) };
  const isOver = Boolean(full) || (walk ? walk.trapped : BigInt(progress.cells) >= goal);
  if (state.growth === "growing" && !isOver) return aimed(next);
  const growth = state.growth === "growing" || walk?.trapped ? "done" : state.growth;
  // A walk's result says it for itself.
  return aimed(atRest({ ...next, growth, message: full && !walk ? full : next.message }));
}

/**
 * The engine has worked out the rings that cover a view. Moving the camera never makes the board smaller.
 * @param {State} state
 * @param {Extent} extent
 * @param {View} view
 * @returns {State}
 */
export function covered(state, extent, view) {
  if (view !== state.revealed) return state;
  const size = BigInt(extent.cells);
  if (size <= goalOf(state)) return { ...state, revealed: null };
  return { ...state, revealed: null, size, exact: false, extent, growth: "growing" };
}

/** @type {(state: State, more: number) => State} */
export const countOverdue = (state, more) => ({ ...state, overdue: state.overdue + more });

/**
 * Ends all work, and work that is about to start. Only a new size, game or link, or `goOn`, grows the board again.
 * @param {State} state
 * @returns {State}
 */
export function stop(state) {
  const isGrowing = state.growth === "growing" || state.revealed !== null;
  /** @type {State} */
  const next = { ...state, reading: null, ...(state.proof === "sought" && { proof: "unasked", playing: false }) };
  if (!isGrowing) return next;
  // A bound may have cut the goal, and going on must not make that the size.
  const stoppedShortOf = state.size > goalOf(state) ? state.size : goalOf(state);
  return aimed(atRest({ ...next, growth: "stopped", stoppedShortOf, revealed: null }));
}

/**
 * @param {State} state
 * @returns {State}
 */
export function goOn(state) {
  if (state.growth !== "stopped") return state;
  const size = state.stoppedShortOf;
  const larger = size > goalOf(state) && { size, chosenSize: size, exact: false, extent: null };
  /** @type {State} */
  const next = { ...state, ...larger, growth: "growing" };
  return state.aim === "free" ? revealing(next) : next;
}

/**
 * Keeps the board as it is on show, so that all that is shared describes the same one. A search for its proof goes on.
 * @param {State} state
 * @returns {State}
 */
export function hold(state) {
  const { proof, reading, playing, moment } = state;
  const move = playing ? (moment?.move ?? state.move) : state.move;
  return { ...stop(state), proof, reading, playing: false, move: move === null ? null : BigInt(move) };
}
