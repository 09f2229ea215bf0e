// What follows from the state.

import { Camera, FARTHEST_ZOOM, tidyZoom } from "./camera.js";

/** @import {Description} from "../protocol.js" */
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

/** @param {State} state A board at rest is analysed when measurements are asked for, unless it is proved. */
export function isAnalysisDue(state) {
  const isAtRest = Boolean(state.progress) && (state.growth === "done" || state.growth === "stopped");
  return state.measuring && isAtRest && !state.game?.walker && !state.tour && !theoremOf(state);
}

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
export const cameraOf = (state, view = state.view) => new Camera(view, state.screen, state.game?.isHex ?? false);

const WHOLE_RACE = { column: null, rings: null };

/** @param {State} state What to chart, if a chart is on show. */
export function chartOf(state) {
  if (!state.game?.hasRace) return null;
  return stopOf(state)?.chart ?? (state.measuring && state.raceOpen ? WHOLE_RACE : null);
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
 * The link to what Share describes. A walk that was stopped would otherwise be played to its end.
 * @param {State} state
 * @returns {Link}
 */
export function sharedLink(state) {
  const link = linkOf(state);
  const isCutShort = state.progress?.walk && !state.progress.walk.trapped;
  const move = isCutShort ? (link.move ?? movesOf(state)) : link.move;
  if (!state.box) return { ...link, move };
  const { x, y, zoom } = cameraOf(state).filledBy(state.box);
  return { ...link, move, view: { x, y, zoom: tidyZoom(zoom) }, frame: undefined };
}

/** @param {State} state The cell's card goes when its cell leaves the screen. */
export const storyOnShow = (state) => (state.story && cameraOf(state).shows(state.story.cell) ? state.story : null);
