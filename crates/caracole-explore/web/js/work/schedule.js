// The moves that land in a view, as a list to play through, whether or not the engine could list them all.

/** @import {Schedule} from "../protocol.js" */
/** @typedef {{length: number, at(index: number): bigint, usualPace: number}} Moves The pace is in entries a second. */

/** A view fills in this long, unless it has so few pieces that they can be watched one by one. */
const FILL_SECONDS = 30;
const FEW_PIECES = 3000;
const SLOWEST_IN_VIEW = 2;
/** Moves that are too many to list are played in at most this many even steps. */
const MOST_STEPS = 1_000_000n;

/**
 * @param {Schedule} schedule
 * @returns {Moves}
 */
export function movesOfSchedule({ moves, complete }) {
  if (complete) {
    const { length } = moves;
    const pace = (length / FILL_SECONDS) * Math.min(1, Math.sqrt(length / FEW_PIECES));
    return { length, at: (index) => BigInt(moves[index]), usualPace: Math.max(SLOWEST_IN_VIEW, pace) };
  }
  const [first, last] = moves.map(BigInt);
  const steps = last - first < MOST_STEPS ? last - first : MOST_STEPS;
  const at = (/** @type {number} */ index) => first + ((last - first) * BigInt(index + 1)) / steps;
  return { length: Number(steps), at, usualPace: Math.max(SLOWEST_IN_VIEW, Number(steps) / FILL_SECONDS) };
}

/**
 * How many of the moves have been made by a move.
 * @param {Moves} moves
 * @param {bigint} move
 */
export function madeBy(moves, move) {
  let low = 0;
  let high = moves.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (moves.at(middle) <= move) low = middle + 1;
    else high = middle;
  }
  return low;
}
