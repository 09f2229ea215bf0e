// The view: a centre of any size, in thousandths of a cell, and a zoom, which is log2 of the pixels to a cell.

/** @import {Place} from "../protocol.js" */
/** @import {Cell, Pair} from "../types.js" */
/** @typedef {{x: bigint, y: bigint, zoom: number}} View */
/** @typedef {{x: bigint, y: bigint, radius: bigint}} Frame A centre, and the whole cells to show on each side of it. */
/** @typedef {View & {width: number, height: number}} Box A rectangle of the board: its centre, and its pixels at a zoom. */

export const NEAREST_ZOOM = 7.5;
/** Far enough for any coordinate that can be typed. */
export const FARTHEST_ZOOM = -33000;
const HEX_ROW = Math.sqrt(3) / 2;
/** What is fitted takes up this much of the screen. */
const FILL = 0.94;
/** The camera jumps where a flight would take more doublings than this. */
const LONGEST_FLIGHT = 30;

/**
 * @param {Place} place
 * @returns {Cell}
 */
export const cellOf = ([x, y]) => [BigInt(x), BigInt(y)];

/** @param {bigint} thousandths */
const nearestWhole = (thousandths) => (thousandths + (thousandths < -500n ? -499n : 500n)) / 1000n;

/** @param {bigint} number It is positive, and may be too large for a float. */
export function log2(number) {
  const dropped = Math.max(0, 4 * number.toString(16).length - 64);
  return Math.log2(Number(number >> BigInt(dropped))) + dropped;
}

/** @param {number} zoom Three decimals are what a link holds. */
export const tidyZoom = (zoom) => Math.round(1000 * Math.max(FARTHEST_ZOOM, Math.min(zoom, NEAREST_ZOOM))) / 1000 + 0;

/**
 * @param {Place[]} corners
 * @returns {Frame}
 */
export function frameOf(corners) {
  const [low, high] = corners.map(cellOf);
  const [columns, rows] = [high[0] - low[0], high[1] - low[1]];
  const radius = (columns > rows ? columns : rows) / 2n + 1n;
  return { x: 500n * (low[0] + high[0]), y: 500n * (low[1] + high[1]), radius };
}

/** A view on a screen. It turns cells into pixels and back, and works out other views. */
export class Camera {
  /**
   * @param {View} view
   * @param {{width: number, height: number}} screen
   * @param {boolean} hex
   */
  constructor({ x, y, zoom }, { width, height }, hex) {
    this.x = x;
    this.y = y;
    this.zoom = zoom;
    this.width = width;
    this.height = height;
    this.hex = hex;
  }

  get scale() {
    return 2 ** this.zoom;
  }

  /** How far right a row lies of the one below, and its height, in cell widths. */
  get slant() {
    return this.hex ? [0.5, HEX_ROW] : [0, 1];
  }

  get #droppedBits() {
    return Math.max(0, Math.floor(-this.zoom));
  }

  /** @param {bigint} thousandths */
  toPixels(thousandths) {
    const pixels = (Number(thousandths >> BigInt(this.#droppedBits)) / 1000) * 2 ** (this.zoom + this.#droppedBits);
    return Math.max(-1e12, Math.min(pixels, 1e12));
  }

  /** @param {number} pixels */
  toThousandths(pixels) {
    return BigInt(Math.round(1000 * pixels * 2 ** (-this.zoom - this.#droppedBits))) << BigInt(this.#droppedBits);
  }

  /**
   * The pixel of a point given in thousandths.
   * @param {bigint} x
   * @param {bigint} y
   * @returns {Pair}
   */
  project(x, y) {
    const [[shear, row], u, v] = [this.slant, this.toPixels(x - this.x), this.toPixels(y - this.y)];
    return [this.width / 2 + u + shear * v, this.height / 2 - row * v];
  }

  /** @param {Cell | Place} cell */
  middleOf([x, y]) {
    return this.project(1000n * BigInt(x), 1000n * BigInt(y));
  }

  /**
   * The point under a pixel, in thousandths.
   * @param {Pair} pixel
   */
  pointAt([across, down]) {
    const [shear, row] = this.slant;
    const v = (this.height / 2 - down) / row;
    return [this.x + this.toThousandths(across - this.width / 2 - shear * v), this.y + this.toThousandths(v)];
  }

  /**
   * @param {Pair} pixel
   * @returns {Cell}
   */
  cellAt(pixel) {
    const [x, y] = this.pointAt(pixel).map(nearestWhole);
    if (!this.hex) return [x, y];
    /** @type {Cell[]} */
    const near = [
      [x, y],
      [x + 1n, y],
      [x - 1n, y],
      [x, y + 1n],
      [x, y - 1n],
    ];
    const distance = (/** @type {Cell} */ cell) => Math.hypot(...this.middleOf(cell).map((at, i) => at - pixel[i]));
    return near.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }

  middleCell() {
    return this.cellAt([this.width / 2, this.height / 2]);
  }

  /** The cells in the four corners of the view. */
  corners() {
    return [0, 1, 2, 3].map((corner) => this.cellAt([(corner & 1) * this.width, (corner >> 1) * this.height]));
  }

  /**
   * A rectangle of cells that covers the view.
   * @returns {[Cell, Cell]}
   */
  bounds() {
    const [topLeft, , , bottomRight] = this.corners();
    return [
      [topLeft[0] - 1n, bottomRight[1] - 1n],
      [bottomRight[0] + 1n, topLeft[1] + 1n],
    ];
  }

  /**
   * The view with the board moved by some pixels.
   * @param {Pair} by
   * @returns {View}
   */
  panned([right, down]) {
    const [x, y] = this.pointAt([this.width / 2 - right, this.height / 2 - down]);
    return { x, y, zoom: this.zoom };
  }

  /**
   * The view at another zoom that keeps the point under a pixel where it is.
   * @param {number} wanted
   * @param {Pair} pixel
   * @returns {View}
   */
  zoomedAbout(wanted, pixel) {
    const zoom = tidyZoom(wanted);
    const [before, after] = [this, new Camera({ ...this, zoom }, this, this.hex)].map((it) => it.pointAt(pixel));
    return { x: this.x + before[0] - after[0], y: this.y + before[1] - after[1], zoom };
  }

  /**
   * @param {Place[]} corners
   * @param {boolean} roomy Whether to leave room for the cells that the outermost pieces attack.
   * @param {boolean} areRings On hexagons, rings stand over the first cell, though a triangle's corners do not.
   * @returns {View}
   */
  fitting(corners, roomy = false, areRings = false) {
    const [low, high] = corners.map(cellOf);
    const [columns, rows] = [0, 1].map((axis) =>
      Math.max(Number(high[axis] - low[axis]) + (roomy ? 4 : 1), roomy ? 7 : 1),
    );
    const scale = FILL * Math.min(this.width / columns, this.height / rows / this.slant[1]);
    const y = 500n * (low[1] + high[1]);
    return { x: this.hex && areRings ? -y / 2n : 500n * (low[0] + high[0]), y, zoom: tidyZoom(Math.log2(scale)) };
  }

  /**
   * @param {Frame} frame
   * @returns {View}
   */
  framing({ x, y, radius }) {
    const pixels = FILL * Math.min(this.width, this.height / this.slant[1]);
    return { x, y, zoom: tidyZoom(Math.log2(pixels) - log2(2n * radius + 1n)) };
  }

  /**
   * The box that is dragged out between two pixels. Square cells are taken whole.
   * @param {Pair} from
   * @param {Pair} to
   * @returns {Box}
   */
  boxBetween(from, to) {
    if (this.hex) {
      const [x, y] = this.pointAt([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
      const [width, height] = [0, 1].map((axis) => Math.max(1, Math.abs(to[axis] - from[axis])));
      return { x, y, zoom: this.zoom, width, height };
    }
    const [one, other] = [from, to].map((pixel) => this.cellAt(pixel));
    const [x, y] = [0, 1].map((axis) => 500n * (one[axis] + other[axis]));
    const gaps = [0, 1].map((axis) => (one[axis] < other[axis] ? other[axis] - one[axis] : one[axis] - other[axis]));
    const [width, height] = gaps.map((gap) => Math.max(1e-3, this.toPixels(1000n * (gap + 1n))));
    return { x, y, zoom: this.zoom, width, height };
  }

  /**
   * The same rectangle of the board, at the zoom at which it just fits the screen.
   * @param {Box} box
   * @returns {Box}
   */
  filledBy({ x, y, zoom, width, height }) {
    const times = Math.min(this.width / width, this.height / height);
    return { x, y, zoom: zoom + Math.log2(times), width: times * width, height: times * height };
  }

  /** @param {Cell | Place} cell Whether any of it is in view. */
  shows(cell) {
    const [x, y] = this.middleOf(cell);
    return Math.min(x, y, this.width - x, this.height - y) > -this.scale / 2;
  }

  /**
   * A view part of the way to another, which is that very one on arriving. To cross a long way it draws back first,
   * so that the eye can follow.
   * @param {View} view
   * @param {number} share
   * @returns {View}
   */
  towards(view, share) {
    const gaps = [view.x - this.x, view.y - this.y];
    const [pixels, side] = [Math.hypot(...gaps.map((gap) => this.toPixels(gap))), Math.min(this.width, this.height)];
    // The nearest zoom at which the destination is on the screen.
    const overview = this.zoom + Math.log2((0.4 * side) / pixels);
    const rise = Math.min(view.zoom, overview + 1) - this.zoom;
    const isTooFar = Math.max(-rise, Math.abs(view.zoom - this.zoom)) > LONGEST_FLIGHT;
    if (share >= 1 || isTooFar || (Math.abs(view.zoom - this.zoom) < 0.02 && pixels < 1)) return view;
    const change = Math.sign(rise) * Math.max(share * Math.min(Math.abs(rise), 3), 0.001);
    // On the way in, the destination has to keep nearing the middle of the screen.
    const left = (1 - share * Math.min(1, side / pixels)) / 2 ** Math.max(0, change);
    const [x, y] = gaps.map((gap) => (gap * BigInt(Math.floor(1e6 * left))) / 1_000_000n);
    return { x: view.x - x, y: view.y - y, zoom: tidyZoom(this.zoom + change) };
  }
}
