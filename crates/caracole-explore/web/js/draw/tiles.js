// The board as tiles, which the engine colours. Only those in view are fetched, so drawing costs the same on any board, and an old
// tile stays until its replacement arrives.

import { cellOf } from "../state/camera.js";
import { make } from "../dom.js";
import { coalesced } from "../tasks.js";
import { penOf } from "./pen.js";

/** @import {Camera} from "../state/camera.js" */
/** @import {Run} from "../work/run.js" */
/** @import {Spot} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Pixels} from "./layers.js" */
/** @typedef {Pixels & {grain: boolean}} Look */
/** @typedef {{level: number, x: bigint, y: bigint, key: string}} Slot */
/**
 * @typedef {Slot & {image: HTMLCanvasElement, owners: Uint8Array, look: string, stamp: string,
 *   settledBy: bigint | null, frame: number, fetched: number}} Tile
 */

const SIDE = 256;
const AREA = SIDE * SIDE;
/** Blocks narrower than this many device pixels would beat against them. */
const NARROWEST_BLOCK = 1.25;
/** Large blocks have averaged the textures away, and a coarse screen can use more of them. */
const SMOOTH_FROM_LEVEL = 2;
const NARROWEST_SMOOTH_BLOCK = 0.75;
const CACHE_BYTES = 80 << 20;
/** A tile costs the engine about as much as its armies and one more, and at least 3. Its grain costs 4 more. */
const COST_PER_REQUEST = 72;
/** The engine's code for a cell is its army's index, or one of these, less UNKNOWN. */
export const UNKNOWN = -2;
export const EMPTY = -1;

/** @type {(level: number, x: bigint, y: bigint) => Slot} */
const slotAt = (level, x, y) => ({ level, x, y, key: `${level} ${x.toString(32)} ${y.toString(32)}` });

/**
 * @param {Camera} camera
 * @param {Look} look
 */
function levelOf(camera, { ratio, grain, isAligned }) {
  // Cells that end where pixels do cannot beat against them.
  if (isAligned) return 0;
  const levelFor = (/** @type {number} */ block) => Math.ceil(Math.log2(block / ratio) - camera.zoom);
  const smoothFrom = grain ? 0 : SMOOTH_FROM_LEVEL;
  const sharper = ratio < 1.5 ? Math.max(levelFor(NARROWEST_SMOOTH_BLOCK), smoothFrom) : Infinity;
  return Math.max(0, Math.min(levelFor(NARROWEST_BLOCK), sharper));
}

export class Tiles {
  /** @type {Map<string, Tile>} */
  #cache = new Map();
  /** @type {Slot[]} */
  #inView = [];
  #atlas = penOf(make("canvas"));
  #frame = 0;
  #grain = false;
  #stamp = "";
  /** @type {bigint | null} Tiles that need no more cells than this are final. */
  #limit = null;

  /**
   * @param {Run} run
   * @param {() => void} redraw
   */
  constructor(run, redraw) {
    this.run = run;
    this.redraw = redraw;
  }

  get #colours() {
    return this.run.description.armies.map(({ colour }) => colour);
  }

  /** All that decides how a tile is coloured. */
  get #look() {
    return `${this.#grain} ${this.#colours}`;
  }

  /** @param {Tile | undefined} tile */
  #isFresh(tile) {
    if (tile?.look !== this.#look) return false;
    if (tile.stamp === this.#stamp) return true;
    return tile.settledBy !== null && (this.#limit === null || tile.settledBy <= this.#limit);
  }

  /** Notices a new moment, a larger board or other colours. */
  #restamp() {
    const { moment, isEndless, cells } = this.run;
    const stamp = `${moment?.move} ${isEndless ? "endless" : cells} ${this.#look}`;
    if (stamp === this.#stamp) return;
    const limits = [...(moment ? [BigInt(moment.finalCells)] : []), ...(isEndless ? [] : [cells])];
    [this.#stamp, this.#limit] = [stamp, limits.length ? limits.reduce((a, b) => (a < b ? a : b)) : null];
    // A tile from another time must not come back into view.
    for (const tile of this.#cache.values()) {
      if (tile.frame < this.#frame && !this.#isFresh(tile)) this.#cache.delete(tile.key);
    }
  }

  fetch = coalesced(() => this.#fetchSome(this.#inView));

  /**
   * Fetches every tile of a view.
   * @param {Camera} camera
   * @param {Look} look
   */
  async prepare(camera, look) {
    this.#grain = look.grain;
    this.#frame += 1;
    const slots = this.#slots(levelOf(camera, look), camera.bounds());
    let isMissingSome = true;
    while (isMissingSome) isMissingSome = await this.#fetchSome(slots);
  }

  /**
   * @param {Slot[]} wanted
   * @returns {Promise<boolean>} Whether one request was too few.
   */
  async #fetchSome(wanted) {
    this.#restamp();
    const stale = wanted.filter(({ key }) => !this.#isFresh(this.#cache.get(key)));
    // The oldest go first, or a growing board would starve some.
    const age = (/** @type {Slot} */ { key }) => this.#cache.get(key)?.fetched ?? 0;
    const [colours, grain, look, stamp] = [this.#colours, this.#grain, this.#look, this.#stamp];
    const most = Math.ceil(COST_PER_REQUEST / Math.max(3, colours.length + (grain ? 5 : 1)));
    const slots = stale.sort((a, b) => age(a) - age(b)).slice(0, most);
    if (!slots.length) return false;
    const tiles = slots.map(({ x, y }) => /** @type {Spot} */ ([x, y]));
    const request = { level: slots[0].level, tiles, moves: this.run.moment?.move, colours, grain };
    const [replies, data] = await this.run.askForData("tiles", request);
    const bytes = data.length / replies.length;
    replies.forEach(({ needs, settled }, index) => {
      const [slot, own] = [slots[index], data.subarray(index * bytes, (index + 1) * bytes)];
      const image = this.#cache.get(slot.key)?.image ?? make("canvas", { width: SIDE, height: SIDE });
      penOf(image).putImageData(new ImageData(new Uint8ClampedArray(own.subarray(0, 4 * AREA)), SIDE), 0, 0);
      this.#cache.set(slot.key, {
        ...slot,
        image,
        owners: own.slice(4 * AREA),
        look,
        stamp,
        settledBy: settled && needs !== null ? BigInt(needs) : null,
        frame: this.#frame,
        fetched: performance.now(),
      });
    });
    const spare = [...this.#cache.values()].sort((a, b) => b.frame - a.frame).slice(CACHE_BYTES / (5 * AREA));
    spare.filter(({ frame }) => frame < this.#frame).forEach(({ key }) => this.#cache.delete(key));
    this.redraw();
    return stale.length > slots.length;
  }

  /**
   * @param {number} level
   * @param {Cell[]} cells The lowest and highest in view.
   */
  #slots(level, cells) {
    let [low, high] = cells;
    const played = this.run.isEndless ? undefined : this.run.progress?.corners.map(cellOf);
    if (played) {
      low = /** @type {Cell} */ (low.map((at, axis) => (at > played[0][axis] ? at : played[0][axis])));
      high = /** @type {Cell} */ (high.map((at, axis) => (at < played[1][axis] ? at : played[1][axis])));
    }
    const [slots, shift] = [/** @type {Slot[]} */ ([]), BigInt(level + 8)];
    for (let y = low[1] >> shift; y <= high[1] >> shift; y++) {
      for (let x = low[0] >> shift; x <= high[0] >> shift; x++) slots.push(slotAt(level, x, y));
    }
    return slots;
  }

  /**
   * Lays the tiles side by side at a whole number of pixels to a block, and then scales the lot: no seams, and
   * sharp cells.
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Look} look
   */
  draw(pen, camera, look) {
    this.#grain = look.grain;
    const level = levelOf(camera, look);
    const [cells, shift, blockWidth] = [camera.bounds(), BigInt(level), 2 ** (camera.zoom + level)];
    this.#restamp();
    this.#inView = this.#slots(level, cells);
    this.#frame += 1;
    this.fetch();

    const [left, top] = [(cells[0][0] >> shift) - 1n, (cells[1][1] >> shift) + 2n];
    const [columns, rows] = [Number((cells[1][0] >> shift) - left) + 2, Number(top - (cells[0][1] >> shift)) + 1];
    const [atlas, magnification] = [this.#atlas, Math.max(1, Math.floor(blockWidth * look.ratio + 1e-6))];
    if (atlas.canvas.width < columns * magnification) atlas.canvas.width = columns * magnification + SIDE;
    if (atlas.canvas.height < rows * magnification) atlas.canvas.height = rows * magnification + SIDE;
    atlas.clearRect(0, 0, atlas.canvas.width, atlas.canvas.height);

    const lay = (/** @type {Tile} */ tile) => {
      const [size, finer] = [2 ** (tile.level - level), BigInt(tile.level + 16 - level)];
      const x = Number((tile.x << finer) - (left << 8n)) / SIDE;
      const y = Number((top << 8n) - ((tile.y + 1n) << finer)) / SIDE;
      const [x0, y0] = [Math.max(x, 0), Math.max(y, 0)];
      const [width, height] = [Math.min(x + SIDE * size, columns) - x0, Math.min(y + SIDE * size, rows) - y0];
      if (width <= 0 || height <= 0) return;
      tile.frame = this.#frame;
      const to = /** @type {const} */ ([
        x0 * magnification,
        y0 * magnification,
        width * magnification,
        height * magnification,
      ]);
      atlas.imageSmoothingEnabled = tile.level !== level;
      if (tile.level === level) atlas.clearRect(...to);
      atlas.drawImage(tile.image, (x0 - x) / size, (y0 - y) / size, width / size, height / size, ...to);
    };
    const own = this.#inView.flatMap(({ key }) => this.#cache.get(key) ?? []);
    if (own.length < this.#inView.length) {
      const others = [...this.#cache.values()].filter(
        (tile) => tile.level !== level && Math.abs(tile.level - level) <= 8,
      );
      others.sort((a, b) => b.level - a.level).forEach(lay);
    }
    own.forEach(lay);

    const [[shear, row], unit] = [camera.slant, blockWidth / magnification];
    pen.save();
    pen.imageSmoothingEnabled = !look.isAligned || camera.hex;
    pen.transform(
      unit,
      0,
      -shear * unit,
      row * unit,
      ...camera.project(1000n * (left << shift) - 500n, 1000n * (top << shift) - 500n),
    );
    pen.drawImage(atlas.canvas, 0, 0);
    pen.restore();
  }

  /**
   * The army on each cell of a rectangle, lowest row first, or EMPTY or UNKNOWN.
   * @param {Cell} low
   * @param {number} columns
   * @param {number} rows
   */
  owners(low, columns, rows) {
    const owners = new Int8Array(columns * rows).fill(UNKNOWN);
    for (const { key, level, x, y } of this.#inView) {
      const codes = level === 0 && this.#cache.get(key)?.owners;
      if (!codes) continue;
      const [left, bottom] = [Number((x << 8n) - low[0]), Number((y << 8n) - low[1])];
      for (let row = Math.max(bottom, 0); row < Math.min(bottom + SIDE, rows); row++) {
        for (let column = Math.max(left, 0); column < Math.min(left + SIDE, columns); column++) {
          owners[row * columns + column] = (codes[(row - bottom) * SIDE + column - left] ?? 0) + UNKNOWN;
        }
      }
    }
    return owners;
  }
}
