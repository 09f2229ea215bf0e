// What follows from the state.

import { Camera, FARTHEST_ZOOM, cellOf } from "./camera.js";

/** @import {Description, TourStop} from "../protocol.js" */
/** @import {View} from "./camera.js" */
/** @import {Link} from "./link.js" */
/** @import {State} from "./state.js" */

/** How far out a board can be looked at, unless it has no end: if every ring has to be played, and if it leaps. */
export const PLAYED_REACH = { zoom: -16, cell: 10_000_000n };
const LEAPT_REACH = { zoom: -32, cell: 10n ** 12n };

/** @param {Description} game The same for two games that differ only in names and colours. */
export const rulesOf = ({ walker, arguments: words }) => `${walker ? "walk" : "place"} ${words}`;

/** @param {State} state */
export const cellsOf = ({ progress }) => BigInt(progress?.cells ?? 0);

/** @param {State} state */
export const movesOf = ({ progress }) => BigInt(progress?.moves ?? 0);

/** @param {State} state The cells that the board has, or is growing to. */
export const goalOf = ({ extent, size }) => (extent ? BigInt(extent.cells) : size);

/** @param {State} state */
export const theoremOf = ({ progress }) => progress?.theorem ?? null;

/** @param {State} state A board is analysed once it is played, unless it is proved. */
export const isAnalysisDue = (state) =>
  Boolean(state.progress && !state.game?.walker) && state.growth === "done" && !theoremOf(state);

/** @param {State} state What was measured on the board that is on show. */
export const findingsOf = (state) =>
  state.analysis?.cells === cellsOf(state) && !theoremOf(state) ? state.analysis.findings : null;

/** @param {State} state */
export const stopOf = ({ tour }) => tour && tour.stops[tour.index];

/** @param {State} state */
export const canSeekProof = ({ game, proof, growth }) =>
  Boolean(game && !game.walker && !game.unprovable) && proof === "unasked" && growth !== "lost";

/** @param {State} state Whether it is proved, or soon may be. */
const wantsProof = ({ proof }) => proof === "proved" || proof === "sought";

/** @param {State} state Whether every cell is known, or soon may be. */
export const isEndless = (state) => wantsProof(state) || Boolean(state.progress?.endless);

/** @param {State} state */
const reachOf = ({ progress }) => (progress?.leaps ? LEAPT_REACH : PLAYED_REACH);

/** @param {State} state */
export const farthestZoom = (state) =>
  Math.min(isEndless(state) ? FARTHEST_ZOOM : reachOf(state).zoom, state.view.zoom);

/**
 * @param {State} state
 * @param {View} view
 */
export function isPlayable(state, { x, y, zoom }) {
  const reach = reachOf(state);
  return zoom >= reach.zoom && [x, y].every((at) => (at < 0n ? -at : at) <= 1000n * reach.cell);
}

/**
 * @param {State} state
 * @param {View} [view]
 */
export const cameraOf = (state, view = state.view) => new Camera(view, state.screen, state.game?.board === "hex");

/** @param {State} state What to chart, if a chart is on show. */
export function chartOf(state) {
  if (!state.game?.hasRace) return null;
  return stopOf(state)?.chart ?? (state.raceOpen ? { column: null } : null);
}

/**
 * The link that restores this view.
 * @param {State} state
 * @returns {Link}
 */
export function linkOf(state) {
  const { game, aim } = state;
  // A bound may be raised later, and the size that it has cut is then wanted again.
  const extent = state.extent?.forced ? null : state.extent;
  const ofGame = {
    cells: extent ? BigInt(extent.cells) : state.size,
    exact: extent ? !extent.whole : state.exact,
    grain: state.grain,
    closed: state.closed,
  };
  return {
    spec: game?.spec,
    ...(game?.walker ? {} : ofGame),
    view: aim === "free" || aim === "given" ? (state.destination ?? state.view) : undefined,
    frame: typeof aim === "object" ? aim : undefined,
    move: state.move ?? undefined,
    circles: state.circles,
    proved: wantsProof(state),
    tour: stopOf(state)?.name,
  };
}

/**
 * @param {TourStop} stop
 * @returns {Link}
 */
export function linkOfStop({ name, cells, frame, move, closed, proved }) {
  const [x, y] = frame ? cellOf(frame.centre) : [0n, 0n];
  return {
    cells: cells === null ? undefined : BigInt(cells),
    frame: frame ? { x: 1000n * x, y: 1000n * y, radius: BigInt(frame.radius) } : undefined,
    move: move === null ? undefined : BigInt(move),
    closed,
    proved,
    tour: name,
  };
}

/** @param {State} state Whether the user has left a tour's stop to look around. */
export function hasWandered(state) {
  const stop = stopOf(state);
  if (!stop) return false;
  const place = (/** @type {Link} */ { view, frame, move }) => `${Boolean(view)} ${Object.values(frame ?? {})} ${move}`;
  const lacksSomething = goalOf(state) < BigInt(stop.cells ?? 0) || (stop.closed && !state.closed);
  return lacksSomething || place(linkOf(state)) !== place(linkOfStop(stop));
}
