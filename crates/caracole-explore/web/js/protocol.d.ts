// Generated from src/protocol by `cargo xtask typings`. Do not edit it.

export type AnalysisState = {
/**
 * Otherwise it has to be asked for again.
 */
over: boolean,
/**
 * A board that is too small has none.
 */
findings: Findings | null, };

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
 * An integer in a request, in any form that can be typed, or in a type that travels both ways.
 */
export type Big = string | bigint;

export type Catalogue = { presets: Array<Preset>, pieces: Array<PieceEntry>, boards: Array<string>,
/**
 * The default names and colours, in turn order.
 */
armies: Array<ArmyDefault>, palette: Palette, };

/**
 * What became of a cell.
 */
export type CellStory = { label: Decimal, army: number | null, move: Decimal | null, reasons: Array<string>, blockers: Array<Place>, };

/**
 * A cell that a walk's piece could leap to.
 */
export type Choice = { cell: Place,
/**
 * Whether the piece may go there.
 */
open: boolean,
/**
 * Whether it may not, although the cell has visits left.
 */
forbidden: boolean,
/**
 * Whether the next move goes there.
 */
chosen: boolean, };

/**
 * The stop plays on from its move to this one.
 */
export type Clip = { until: Decimal,
/**
 * The move that its words are about, on which it lingers.
 */
climax: Decimal | null, seconds: number, };

export type ClosureOrder = { area: Area,
/**
 * As the board stood after this move.
 */
moves?: Big, };

export type Closures = {
/**
 * Why there is no data, if there is none.
 */
refusal: string | null, };

/**
 * An integer in a reply.
 */
export type Decimal = string;

export type Description = { spec: Spec, board: string,
/**
 * How its cells are numbered, such as "along a spiral".
 */
numbering: string, isHex: boolean,
/**
 * That of a strip or an inward board, or else 0.
 */
width: number,
/**
 * As the command line takes them.
 */
arguments: string,
/**
 * Its rules beyond the usual ones, as sentences.
 */
variants: Array<string>,
/**
 * Whether its armies run the same race: one turn each, along one spiral.
 */
hasRace: boolean, armies: Array<Army>, walker: Figure | null,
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
export type Effort = { done: number, total: number,
/**
 * Those that it has come to. A board that leaps shows none of them until it has them all.
 */
cells: Decimal, };

export type Extent = { cells: Decimal,
/**
 * What a view of the whole board takes in.
 */
corners: Array<Place>,
/**
 * Whether the last ring is whole.
 */
whole: boolean,
/**
 * Whether the rules, such as a bound, decided the size in place of what was asked.
 */
forced: boolean,
/**
 * Words for the reader, if it was the engine's limit that did.
 */
shortfall: string | null, };

export type Figure = { name: string, glyph: string, leaps: Array<[number, number]>, rides: Array<[number, number]>,
/**
 * The parts of its name that ride.
 */
riders: Array<string>, };

/**
 * What was measured on a board. None of it is proved.
 */
export type Findings = { statement: Array<string>, regionLines: Array<string>, borderLines: Array<string>, conjectureLines: Array<string>, trails: Array<Trail>, };

/**
 * The stop's frame widens to this radius, once the game is proved.
 */
export type Flight = { radius: Decimal, seconds: number, };

/**
 * A cell to put in the middle, and the cells to show on each side of it.
 */
export type Frame = { centre: Place, radius: Decimal, };

export type GameSpec = { board?: string, attacks?: string, army: Array<ArmySpec>, more?: Record<string, string>, };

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
 * What a link held.
 */
export type LinkContents = {
/**
 * A link to a tour's stop may have none.
 */
description: Description | null, view: ViewSpec, };

export type LinkOrder = {
/**
 * The view that a picture carries has none.
 */
spec?: Spec, view: ViewSpec, };

export type Located = { cell: Place,
/**
 * How to type the other thing that the text could have meant.
 */
note: string | null, };

/**
 * Something drawn on the board, for the words to point at.
 */
export type Mark = { "kind": "line", points: Array<Place>, dashed: boolean, } | { "kind": "outline", low: Place, high: Place, } | { "kind": "ring", radius: Decimal, text: string, } | { "kind": "ghost", cell: Place, army: number, } | { "kind": "arrow", from: Place, to: Place, } | { "kind": "caption", cell: Place, side: Side, text: string, };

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
skipped: Array<[Place, Place]>,
/**
 * Each army's newest piece, if it has one.
 */
runners: Array<Place | null>,
/**
 * What a walk's piece is choosing among.
 */
choices: Array<Choice>, };

export type Nothing = Record<symbol, never>;

/**
 * What a file held.
 */
export type Opened = { description: Description,
/**
 * A picture's size and view.
 */
view: ViewSpec | null, proved: boolean, };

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
 * A move that a walk's piece may not make.
 */
forbidden: string,
/**
 * A walk's path, from its first move to its last.
 */
path: Array<string>,
/**
 * The key to the grain.
 */
weaves: Array<Weave>, };

export type PieceEntry = { name: string,
/**
 * As a game has it.
 */
spelling: string, rider: boolean, };

/**
 * A cell in a reply.
 */
export type Place = [Decimal, Decimal];

export type Preset = { name: string, group: string, game: GameSpec, };

export type Progress = { cells: Decimal, moves: Decimal, counts: Array<Decimal>, corners: Array<Place>,
/**
 * Why it will grow no more.
 */
full: string | null,
/**
 * Whether it has grown by leaps, and so may grow far more.
 */
leaps: boolean,
/**
 * Whether every cell is known, since the game is proved or has settled.
 */
endless: boolean, theorem: Theorem | null, walk: WalkResult | null, effort: Effort | null, };

export type Race = {
/**
 * Evenly spread over the board. There are none if it is too small.
 */
rings: Array<number>,
/**
 * For each army and each of those rings, the turns by which it is ahead of the other armies' average.
 */
headStarts: Array<Array<number>>,
/**
 * Likewise, its least and greatest head start on the rings just before. A line through `head_starts` alone would beat against a
 * weave's period, and show a slower one.
 */
ranges: Array<Array<[number, number]>>, };

export type RaceOrder = {
/**
 * Time the runners where they cross this column, north of the centre, and not at the end of each ring.
 */
column: number | null,
/**
 * The first and last to chart, if not all.
 */
rings: [number, number] | null, };

/**
 * The reply to each request.
 */
export type Replies = { catalogue: Catalogue, describe: Description, thumbnail: Thumbnail, open: Description, upload: null, read: Opened, read_link: LinkContents | null, write_link: string, tours: Array<TourEntry>, tour: Array<TourStop>, size: Extent, cover: Extent, grow: Progress, tiles: Array<TileState>, hidden_grain: boolean, labels: Array<Label | null>, segments: Segments, closures: Closures, race: Race, analyse: AnalysisState, ring: Ring, locate: Located, cell: CellStory | null, moment: Moment, schedule: Schedule, terms: number, prove: SearchState, proof_file: string | null, };

/**
 * The details of each request.
 */
export type Requests = { catalogue: Nothing, describe: Spec, thumbnail: GameSpec,
/**
 * A game that differs from the open one only in names and colours keeps its board.
 */
open: Spec,
/**
 * Its data is the next part of a file, which starts at this offset.
 */
upload: number,
/**
 * Reads the file that was uploaded, which has this name. A proof is checked, and its game is then open.
 */
read: string,
/**
 * Null if the text is not a link.
 */
read_link: string,
/**
 * The link, from `#` on.
 */
write_link: LinkOrder, tours: Nothing,
/**
 * The tour that has a stop of this name.
 */
tour: string, size: SizeOrder,
/**
 * The whole rings that cover these cells.
 */
cover: Array<Spot>,
/**
 * A board that already has more cells keeps them, and shows only these.
 */
grow: Growth, tiles: TileOrder,
/**
 * Whether a view is nearly one colour, and its grain would show more.
 */
hidden_grain: VisibleArea,
/**
 * Row by row from the lowest.
 */
labels: Area,
/**
 * The moves of a walk that cross an area.
 */
segments: Area,
/**
 * The data has 32 bits for each cell, row by row from the lowest: one for each army that it is closed to.
 */
closures: ClosureOrder, race: RaceOrder,
/**
 * Works for a moment on the analysis of the first so many cells. It needs none of the board.
 */
analyse: Big, ring: number,
/**
 * A label or a pair of coordinates, as typed.
 */
locate: string, cell: Spot,
/**
 * The board just after a move.
 */
moment: Big,
/**
 * For the view that has these opposite corners.
 */
schedule: [Spot, Spot],
/**
 * As many as the board holds, up to the count. The data is their b-file, and the reply is how many they are.
 */
terms: TermOrder,
/**
 * Runs one step of the search.
 */
prove: Nothing, proof_file: Nothing, };

export type Ring = { corners: Array<Place>,
/**
 * Points along it, which take in every bend.
 */
outline: Array<Place>, };

/**
 * When something happens in a view.
 */
export type Schedule = {
/**
 * The moves that land there, in order.
 */
moves: Array<Decimal>,
/**
 * Otherwise they are too many to list, and `moves` has only one from before the first, and the last.
 */
complete: boolean, };

export type SearchState = { proved: boolean, over: boolean, rings: number, };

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
export type Segments = {
/**
 * Whether it has only the earliest of them.
 */
tooMany: boolean, };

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

/**
 * Where a caption is, from its cell.
 */
export type Side = "middle" | "above" | "below" | "left" | "right";

export type SizeOrder = { cells: Big,
/**
 * Otherwise it is rounded up to whole rings.
 */
exact: boolean, };

export type Spec = { game: GameSpec, walk?: undefined } | { walk: WalkSpec, game?: undefined };

/**
 * A cell in a request.
 */
export type Spot = [Big, Big];

export type Start = { spec: Spec, cells?: Decimal, };

export type TermOrder = { view: string, count: number,
/**
 * As the board stood after this move.
 */
moves?: Big, };

export type Theorem = { statement: Array<string>, sectorLines: Array<string>, bandLines: Array<string>, stageLines: Array<string>, centralRadius: number, sectors: Array<Sector>, bands: Array<Band>, };

/**
 * The data is its pixels, as RGBA.
 */
export type Thumbnail = { side: number,
/**
 * Whether it shows the grain.
 */
grain: boolean, };

export type TileOrder = { level: number, tiles: Array<Spot>,
/**
 * Show the board as it stood after this move.
 */
moves?: Big,
/**
 * Each army's. They come with the order so that the page knows which colours a tile has.
 */
colours?: Array<string>,
/**
 * Colour each weave, and not the mix of its armies.
 */
grain?: boolean, };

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

export type TourEntry = { question: string, firstStop: string, description: Description, };

export type TourStop = {
/**
 * Links have it, so it stays the same in every release.
 */
name: string, title: string, sentences: Array<string>,
/**
 * If there are any, the stop asks for a proof, and these follow once it has one.
 */
onceProved: Array<string>, description: Description, cells: Decimal | null,
/**
 * Without one, the board is fitted.
 */
frame: Frame | null, move: Decimal | null, clip: Clip | null, flight: Flight | null,
/**
 * Each with the move from which it is shown.
 */
marks: Array<[Decimal, Mark]>,
/**
 * Whether each army's newest piece has a flag.
 */
runners: boolean,
/**
 * Whether each move is told in words.
 */
narrated: boolean, chart: RaceOrder | null, };

/**
 * A border, as a line to draw.
 */
export type Trail = { caption: string,
/**
 * From the rim inwards.
 */
points: Array<Place>, };

/**
 * The size and the view that a link or a picture holds.
 */
export type ViewSpec = { cells?: Big | null, exact: boolean,
/**
 * The centre, in thousandths of a cell.
 */
x?: Big | null, y?: Big | null, zoom?: number | null, radius?: Big | null, move?: Big | null, circles: boolean, grain: boolean, closed: boolean, proved: boolean, tour?: string | null, };

export type VisibleArea = {
/**
 * Opposite corners of what is in view.
 */
corners: Array<Spot>,
/**
 * As the board stood after this move.
 */
moves?: Big, };

export type WalkResult = { trapped: boolean,
/**
 * Whether it is trapped only because it has visited every cell of the board.
 */
toured: boolean,
/**
 * Why it can go no further, if it is trapped.
 */
ending: Array<string>, last: Decimal, highest: Decimal, start: Place, end: Place,
/**
 * The cells in reach of the end.
 */
neighbours: Array<Choice>, terms: Array<Decimal>, };

export type WalkSpec = { piece: string, board?: string,
/**
 * Counting from 1, unless it has the rule `first`.
 */
start?: string, visits?: number, step_back?: boolean, prefer?: string, more?: Record<string, string>, };

export type Weave = { name: string, colour: string,
/**
 * A square of it, top row first.
 */
sample: Array<Array<boolean>>, };
