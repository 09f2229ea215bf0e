// Everything that the page is showing. It is never changed in place: an action makes the next state from the last.

/** @import {Description, Findings, Moment, Progress, Race, Ring, Extent, CellStory, TourStop} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @import {Box, Frame, View} from "./camera.js" */
/** @import {Link} from "./link.js" */

/** @typedef {{width: number, height: number, still: boolean}} Screen `still` asks for less motion. */
/** @typedef {{stops: TourStop[], index: number, before?: Link | null}} Tour Leaving it goes back to `before`. */
/** @typedef {{cell: Cell, pinned: boolean, note?: string | null}} Inspected A pinned cell needs no pointer over it. */

/**
 * @typedef {object} Fields
 *
 * @property {Description | null} game The game or walk, once there is one.
 * @property {number} edition Rises when the board has to be played from nothing, as for new rules.
 * @property {number} backSteps Rises with each step that Back should undo.
 * @property {number} arrivals Rises when a link, a file or a tour replaces what the user was doing.
 *
 * @property {bigint} size The cells that the menu shows, and that the next game gets.
 * @property {bigint} chosenSize As much of the size as was asked for outright, and not by moving the camera.
 * @property {boolean} exact Whether the size stays as it is, and is not rounded up to whole rings.
 * @property {Extent | null} extent The board of that size, once the engine has measured it.
 * @property {"growing" | "done" | "stopped" | "lost"} growth
 * @property {bigint} stoppedShortOf The size that a stopped board would go on to.
 * @property {string} loss What became of a lost engine.
 * @property {View | null} revealed A view that the board is about to grow into.
 * @property {Progress | null} progress What has been played.
 * @property {number} overdue How many requests for what is on show are taking long enough to be noticed.
 *
 * @property {"unasked" | "sought" | "unfound" | "proved"} proof
 * @property {number} searchedRings How far a search went in vain.
 * @property {string | null} reading The name of a file that is being read.
 * @property {number} cellsRead Where the search for a proof, or the check of one, has got to.
 *
 * @property {bigint | null} move The move asked for. Null is the whole board.
 * @property {Moment | null} moment The move on show, which follows it.
 * @property {boolean} playing
 * @property {number} pace How many times as fast as usual Play goes.
 * @property {boolean} hurrying Whether the moves are being played too fast to read about.
 *
 * @property {Screen} screen
 * @property {View} view
 * @property {View | null} destination Where the camera is gliding to.
 * @property {"board" | Frame | "given" | "free"} aim The camera keeps the board or a frame in view, or stays where a
 *   link or the user put it.
 * @property {boolean} framed Whether this board has been in view yet. Until then the camera does not glide.
 * @property {boolean} boxing Whether a drag draws a box, in place of moving the board.
 * @property {Box | null} box
 *
 * @property {boolean} circles
 * @property {boolean} grain Whether each weave has a colour of its own.
 * @property {"none" | "grain" | "declined"} advice Whether to suggest the grain. A refusal holds for as long as the rules do.
 * @property {boolean} closed Whether empty cells are marked with the armies that they are closed to.
 * @property {boolean} measuring Whether measurements have been asked for.
 * @property {boolean} borders Whether the borders that were measured are drawn.
 * @property {{cells: bigint, findings: Findings | null} | null} analysis The last that was made of this board.
 * @property {boolean} raceOpen
 * @property {Race | null} race
 * @property {(Ring & {number: number}) | null} ring The ring that was picked on the chart.
 * @property {Inspected | null} inspected
 * @property {(CellStory & Inspected) | null} story What became of the inspected cell, or of the last until that is known.
 * @property {Tour | null} tour
 * @property {string} message
 */

/** @typedef {Readonly<Fields>} State */

/** Enough to show two knights splitting the plane. */
export const DEFAULT_SIZE = 10_000_000n;

export const PACES = [1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 16];

/** @type {State} */
export const FIRST_STATE = {
  game: null,
  edition: 0,
  backSteps: 0,
  arrivals: 0,

  size: DEFAULT_SIZE,
  chosenSize: DEFAULT_SIZE,
  exact: false,
  extent: null,
  growth: "done",
  stoppedShortOf: 0n,
  loss: "",
  revealed: null,
  progress: null,
  overdue: 0,

  proof: "unasked",
  searchedRings: 0,
  reading: null,
  cellsRead: 0,

  move: null,
  moment: null,
  playing: false,
  pace: 1,
  hurrying: false,

  screen: { width: 1, height: 1, still: false },
  view: { x: 0n, y: 0n, zoom: 0 },
  destination: null,
  aim: "board",
  framed: false,
  boxing: false,
  box: null,

  circles: false,
  grain: false,
  advice: "none",
  closed: false,
  measuring: false,
  borders: false,
  analysis: null,
  raceOpen: false,
  race: null,
  ring: null,
  inspected: null,
  story: null,
  tour: null,
  message: "",
};
