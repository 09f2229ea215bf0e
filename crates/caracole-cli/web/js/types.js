// What the engine sends and takes. Integers that may pass 2^53 are strings.

/** @typedef {[string, string]} Place */
/** @typedef {[bigint, bigint]} Cell */
/** @typedef {[number, number]} Pair */
/** @typedef {{name?: string, piece: string, colour?: string}} ArmyEntry */
/** @typedef {{board?: string, attacks?: string, army: ArmyEntry[]}} GameFile */
/**
 * @typedef {{piece: string, board?: string, start?: string, visits?: number, step_back?: boolean, prefer?: string}}
 *   WalkFile
 */
/** @typedef {{game: GameFile, walk?: undefined} | {walk: WalkFile, game?: undefined}} Spec */
/** @typedef {{name: string, glyph: string, leaps: Pair[], rides: Pair[]}} Figure */
/** @typedef {{name: string, colour: string, avoids: string, piece: Figure, keepsOut: boolean[]}} Army */
/** @typedef {{name: string, group: string, game: GameFile}} Preset */

/**
 * @typedef {object} Catalogue
 * @property {Preset[]} presets
 * @property {{name: string, rider: boolean, onHex: boolean}[]} pieces
 * @property {string[]} boards
 * @property {{name: string, colour: string}[]} armies The defaults, in turn order.
 */

/**
 * @typedef {object} Description
 * @property {Spec} spec
 * @property {string} board
 * @property {string} arguments As the command line takes them.
 * @property {Army[]} armies
 * @property {Figure | null} walker
 * @property {string} file
 * @property {string[]} oeis
 * @property {string | null} preset
 * @property {string | null} unprovable Why, if it is.
 */

/**
 * @typedef {object} Progress
 * @property {string} cells
 * @property {string} moves
 * @property {string[]} counts
 * @property {Place[]} corners
 * @property {string | null} full Why it will grow no more.
 * @property {Theorem | null} theorem
 * @property {WalkResult | null} walk
 */

/**
 * @typedef {{trapped: boolean, last: string, highest: string, start: Place, end: Place, neighbours: Place[],
 *   terms: string[]}} WalkResult
 */

/** @typedef {{ray: Pair, offset: number}} Edge The line ray.x * y - ray.y * x = offset. */
/** @typedef {{from: Edge, to: Edge, solid: number | null, shares: {armies: string[], empty: string}}} Sector */
/** @typedef {{ray: Pair, low: number, high: number, width: number}} Band */
/**
 * @typedef {object} Theorem
 * @property {{statement: string[], central_radius: number, sectors: Sector[], bands: Band[]}} facts
 * @property {{sectors: string[], bands: string[]}} words
 */

/**
 * @typedef {object} Moment The board just after a move.
 * @property {string} move
 * @property {string[]} cuts
 * @property {string[]} counts
 * @property {Place[]} corners
 * @property {string} sentence
 * @property {Place | null} piece
 * @property {Place[]} attacked
 * @property {[Place, Place][]} skipped Each skipped cell, and the piece that blocked it.
 */

/** @typedef {{label: string, army: number | null, move: string | null, reasons: string[], blockers: Place[]}} Story */

/**
 * @typedef {object} Replies
 * @property {Catalogue} catalogue
 * @property {Description} describe
 * @property {Description} open
 * @property {{side: number}} thumbnail
 * @property {{cells: string, corners: Place[]}} size
 * @property {{cells: string, corners: Place[]}} cover
 * @property {Progress} grow
 * @property {{needs: string | null, settled: boolean}[]} tiles
 * @property {([string, number, number] | null)[]} labels
 * @property {{tooMany: boolean}} segments
 * @property {Place} locate
 * @property {Story | null} cell
 * @property {Moment} moment
 * @property {string[]} terms
 * @property {{proved: boolean, over: boolean, rings: number, last: number}} prove
 * @property {string | null} proof_file
 */

export {};
