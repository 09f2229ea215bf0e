// Actions that change what is played.

import { aimed } from "../aiming.js";
import { PLAYED_REACH, canSeekProof, isEndless, linkOf, rulesOf } from "../derived.js";
import { DEFAULT_SIZE } from "../state.js";

/** @import {Description} from "../../protocol.js" */
/** @import {Link} from "../link.js" */
/** @import {State, Tour} from "../state.js" */
/**
 * @typedef {object} Arrival
 * @property {Tour | null} [tour]
 * @property {boolean} [playing]
 * @property {boolean} [fromAddress] The address has made its own step for Back.
 * @property {boolean} [again] It is a view that Back or Forward has returned to, which does not undo Stop.
 */

/** A smaller board is always played ring by ring. */
const FEWEST_LEAPT_CELLS = 10n ** 11n;

/** @type {(state: State, game: Description) => boolean} */
const hasRulesOf = (state, game) => Boolean(state.game && rulesOf(state.game) === rulesOf(game));

/** @type {(state: State, game: Description) => Tour | null} A tour's words name the armies and their colours. */
const tourFor = (state, game) => (JSON.stringify(game.spec) === JSON.stringify(state.game?.spec) ? state.tour : null);

/**
 * The board and the proof last for as long as the rules do.
 * @param {State} state
 * @param {Description} game
 * @returns {State}
 */
function withGame(state, game) {
  const [sameRules, tour] = [hasRulesOf(state, game), tourFor(state, game)];
  if (sameRules && state.growth !== "lost") return { ...state, game, tour };
  const proof = !sameRules ? "unasked" : state.proof === "proved" ? "sought" : state.proof;
  const unplayed = { progress: null, moment: null, race: null, analysis: null, story: null, framed: false };
  return {
    ...state,
    ...unplayed,
    game,
    proof,
    tour,
    advice: sameRules ? state.advice : "none",
    edition: state.edition + 1,
  };
}

/**
 * Shows the whole board, and drops whatever belonged to the last view.
 * @param {State} state
 * @param {bigint} size
 * @param {boolean} exact
 * @returns {State}
 */
function afresh(state, size, exact) {
  const board = { size, chosenSize: size, exact, extent: null, revealed: null };
  const marks = { move: null, moment: null, playing: false, ring: null, inspected: null, story: null, box: null };
  return { ...state, ...board, ...marks, growth: "growing", aim: "board", reading: null, message: "" };
}

/**
 * Plays a game or a walk, at the size that the menu shows.
 * @param {State} state
 * @param {Description} game
 * @param {boolean} [grain]
 * @returns {State}
 */
export function play(state, game, grain = state.grain) {
  const exact = state.exact && hasRulesOf(state, game);
  return aimed({ ...afresh(withGame(state, game), state.size, exact), grain, backSteps: state.backSteps + 1 });
}

/**
 * @param {State} state
 * @param {bigint} size
 * @returns {State}
 */
export function chooseSize(state, size) {
  return state.game ? play({ ...state, size, exact: false }, state.game) : state;
}

/**
 * @param {State} state
 * @param {Description} game The same game, with other names or colours.
 * @returns {State}
 */
export function restyle(state, game) {
  return hasRulesOf(state, game) ? { ...state, game, tour: tourFor(state, game), message: "" } : state;
}

/**
 * Shows what a link, a file or a tour's stop holds.
 * @param {State} state
 * @param {Description} game
 * @param {Link} link
 * @param {Arrival} [how]
 * @returns {State}
 */
export function arrive(state, game, link, { tour = null, playing = false, fromAddress = false, again = false } = {}) {
  const size = link.cells ?? (game.walker ? state.size : DEFAULT_SIZE);
  const isSameBoard = hasRulesOf(state, game) && state.growth !== "lost";
  const before = state.tour ? state.tour.before : state.game && linkOf(state);
  /** @type {State} */
  let next = {
    ...afresh(withGame(state, game), size, Boolean(link.exact)),
    backSteps: state.backSteps + Number(!fromAddress),
    arrivals: state.arrivals + 1,
    growth: again && isSameBoard && state.growth === "stopped" ? "stopped" : "growing",
    move: link.move ?? null,
    // The whole board must not flash up between two moves.
    moment: isSameBoard && link.move !== undefined ? state.moment : null,
    playing,
    circles: link.circles ?? state.circles,
    grain: Boolean(link.grain),
    closed: Boolean(link.closed),
    destination: null,
    // A stop may chart the race in its own way.
    race: null,
    tour: tour && { ...tour, before },
  };
  if (link.proved && canSeekProof(next)) next = { ...next, proof: "sought", cellsRead: 0 };
  const mayReachFar = game.walker || isEndless(next) || size >= FEWEST_LEAPT_CELLS;
  if (link.view && link.view.zoom < PLAYED_REACH.zoom && !mayReachFar) {
    const message = "That view is too far out for a board with no proof, so the whole board is shown.";
    return aimed({ ...next, message });
  }
  return aimed(link.view ? { ...next, view: link.view, aim: "given" } : { ...next, aim: link.frame ?? "board" });
}

/**
 * The engine that held the board has gone.
 * @param {State} state
 * @param {string} loss
 * @returns {State}
 */
export function lose(state, loss) {
  return state.growth === "lost" ? state : { ...state, growth: "lost", loss, revealed: null, playing: false };
}

/**
 * Plays a lost board again, and keeps the view.
 * @param {State} state
 * @returns {State}
 */
export function replay(state) {
  if (!state.game || state.growth !== "lost") return state;
  return { ...withGame(state, state.game), growth: "growing", message: "" };
}
