// Generated from src/protocol by `cargo xtask typings`. Do not edit it.

export type Area = { low: Spot, columns: number, rows: number, };

export type Army = { name: string, colour: string,
/**
 * A colour that can be read on its own.
 */
ink: string, avoids: string, piece: Figure, keepsOut: Array<boolean>, };

export type ArmyDefault = { name: string, colour: string, };

export type ArmySpec = { name?: string, piece: string, colour?: string, };

export type Band = { ray: [number, number], width: number, };

/**
 * An integer in a request, in any form that can be typed.
 */
export type Big = string | bigint;

export type Catalogue = { presets: Array<Preset>, pieces: Array<PieceEntry>, boards: Array<string>,
/**
 * The default names and colours, in turn order.
 */
armies: Array<ArmyDefault>, palette: Palette, };

/**
 * An integer in a reply.
 */
export type Decimal = string;

export type Description = { spec: Spec, board: string,
/**
 * As the command line takes them.
 */
arguments: string, armies: Array<Army>, walker: Figure | null,
/**
 * What its picture carries.
 */
file: string, oeis: Array<string>, preset: string | null,
/**
 * Why, if it is.
 */
unprovable: string | null, };

/**
 * The line ray.x * y - ray.y * x = offset.
 */
export type Edge = { ray: [number, number], offset: number, };

/**
 * What growing a board has taken and will take, in a unit that goes with time.
 */
export type Effort = { done: number, total: number, };

export type Figure = { name: string, glyph: string, leaps: Array<[number, number]>, rides: Array<[number, number]>, };

export type GameSpec = { board?: string, attacks?: string, army: Array<ArmySpec>, };

export type Growth = {
/**
 * A walk goes to its end whatever this is.
 */
cells: Big,
/**
 * Each takes a few hundredths of a second.
 */
steps: number, };

/**
 * A cell's label, cut to its last digits if it is long, and the step to the next cell if that is near.
 */
export type Label = [string, number, number];

/**
 * The board just after a move.
 */
export type Moment = { move: Decimal,
/**
 * This many cells are already as they will stay.
 */
finalCells: Decimal, counts: Array<Decimal>, corners: Array<Place>, sentence: string, piece: Place | null, attacked: Array<Place>,
/**
 * Each skipped cell, and the piece that blocked it.
 */
skipped: Array<[Place, Place]>, };

export type Nothing = Record<symbol, never>;

export type Palette = {
/**
 * Empty cells, in the dark theme too, so that Black stays black.
 */
paper: string,
/**
 * The newest move.
 */
highlight: string,
/**
 * A walk's piece, and its glyph.
 */
walker: string, walkerInk: string, start: string, trap: string,
/**
 * A walk's path, from its first move to its last.
 */
path: Array<string>, };

export type PieceEntry = { name: string, rider: boolean, onHex: boolean, };

/**
 * A cell in a reply.
 */
export type Place = [Decimal, Decimal];

export type Preset = { name: string, group: string, game: GameSpec, };

export type Progress = { cells: Decimal, moves: Decimal, counts: Array<Decimal>, corners: Array<Place>,
/**
 * Why it will grow no more.
 */
full: string | null, theorem: Theorem | null, walk: WalkResult | null, effort: Effort | null, };

/**
 * The reply to each request.
 */
export type Replies = { catalogue: Catalogue, describe: Description, thumbnail: Thumbnail, open: Description, size: Rings, cover: Rings, grow: Progress, tiles: Array<TileState>, labels: Array<Label | null>, segments: Segments, locate: Place, cell: Story | null, moment: Moment, terms: Array<Decimal>, prove: SearchState, proof_file: string | null, };

/**
 * The details of each request.
 */
export type Requests = { catalogue: Nothing, describe: Spec, thumbnail: GameSpec,
/**
 * A game that differs from the open one only in names and colours keeps its board.
 */
open: Spec,
/**
 * The whole rings that hold this many cells.
 */
size: Big,
/**
 * The whole rings that cover these cells.
 */
cover: Array<Spot>, grow: Growth, tiles: TileOrder,
/**
 * Row by row from the lowest.
 */
labels: Area,
/**
 * The moves of a walk that cross an area.
 */
segments: Area,
/**
 * A label or `X,Y`, as typed.
 */
locate: string, cell: Spot,
/**
 * The board just after a move.
 */
moment: Big,
/**
 * As many as the board holds, up to the count.
 */
terms: TermOrder,
/**
 * Runs one stage of the search.
 */
prove: Nothing, proof_file: Nothing, };

export type Rings = { cells: Decimal, corners: Array<Place>, };

export type SearchState = { proved: boolean, over: boolean, rings: number, last: number, };

export type Sector = { from: Edge, to: Edge,
/**
 * 0 if it is empty, and k if the k-th army holds all of it.
 */
solid: number | null,
/**
 * Each army's, as a fraction.
 */
shares: Array<string>, };

/**
 * The data has five 32-bit numbers for each move: its index and its two ends.
 */
export type Segments = { tooMany: boolean, };

/**
 * What the page reads from `start.json`.
 */
export type Setup = {
/**
 * Where the engine runs.
 */
engine: "server" | "worker",
/**
 * What to show if the address names no game.
 */
start: Start | null, };

export type Spec = { game: GameSpec, walk?: undefined } | { walk: WalkSpec, game?: undefined };

/**
 * A cell in a request.
 */
export type Spot = [Big, Big];

export type Start = { spec: Spec, cells?: Decimal, };

/**
 * What became of a cell.
 */
export type Story = { label: Decimal, army: number | null, move: Decimal | null, reasons: Array<string>, blockers: Array<Place>, };

export type TermOrder = { view: string, count: number, };

export type Theorem = { statement: Array<string>, sectorLines: Array<string>, bandLines: Array<string>, centralRadius: number, sectors: Array<Sector>, bands: Array<Band>, };

/**
 * The data is its pixels, as RGBA.
 */
export type Thumbnail = { side: number, };

export type TileOrder = { level: number, tiles: Array<Spot>,
/**
 * Show the board as it stood after this move.
 */
moves?: Big,
/**
 * Each army's. They come with the order so that the page knows which colours a tile has.
 */
colours?: Array<string>, };

/**
 * A tile's data is its pixels as RGBA, top row first. For single cells of a game, a byte for each follows, lowest
 * row first: 0 if it is not known, 1 if it is empty, and 2 more than its army's index otherwise.
 */
export type TileState = {
/**
 * The cells that settle it for good.
 */
needs: Decimal | null,
/**
 * Whether they already have.
 */
settled: boolean, };

export type WalkResult = { trapped: boolean, last: Decimal, highest: Decimal, start: Place, end: Place, neighbours: Array<Place>, terms: Array<Decimal>, };

export type WalkSpec = { piece: string, board?: string,
/**
 * Counting from 1.
 */
start?: string, visits?: number, step_back?: boolean, prefer?: string, };
