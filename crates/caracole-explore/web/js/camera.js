// The view: a centre of any size, in thousandths of a cell, and a zoom, which is log2 of the pixels to a cell.

/** @import {Place} from "./protocol.js" */
/** @import {Cell, Pair} from "./types.js" */
/** @typedef {{x: bigint, y: bigint, zoom: number}} View */

export const NEAREST_ZOOM = 7.5;
/** Far enough for any coordinate that can be typed. */
export const FARTHEST_ZOOM = -33000;
const HEX_ROW = Math.sqrt(3) / 2;

/**
 * @param {Place} place
 * @returns {Cell}
 */
export const cellOf = ([x, y]) => [BigInt(x), BigInt(y)];

/** @param {bigint} thousandths */
const nearestWhole = (thousandths) => (thousandths + (thousandths < -500n ? -499n : 500n)) / 1000n;

export class Camera {
  x = 0n;
  y = 0n;
  zoom = 0;
  width = 1;
  height = 1;
  hex = false;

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

  /** @param {View} view */
  set({ x, y, zoom }) {
    // Three decimals are what a link holds.
    Object.assign(this, {
      x,
      y,
      zoom: Math.round(1000 * Math.max(FARTHEST_ZOOM, Math.min(zoom, NEAREST_ZOOM))) / 1000,
    });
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
   * Keeps the point under a pixel where it is.
   * @param {number} zoom
   * @param {Pair} pixel
   */
  zoomAbout(zoom, pixel) {
    const before = this.pointAt(pixel);
    this.set({ x: this.x, y: this.y, zoom });
    const after = this.pointAt(pixel);
    this.x += before[0] - after[0];
    this.y += before[1] - after[1];
  }

  /**
   * @param {Place[]} corners
   * @param {boolean} roomy Whether to leave room for the cells that the outermost pieces attack.
   * @returns {View}
   */
  fitting(corners, roomy = false) {
    const [low, high] = corners.map(cellOf);
    const [columns, rows] = [0, 1].map((axis) =>
      Math.max(Number(high[axis] - low[axis]) + (roomy ? 4 : 1), roomy ? 7 : 1),
    );
    const scale = 0.94 * Math.min(this.width / columns, this.height / rows / this.slant[1]);
    return {
      x: 500n * (low[0] + high[0]),
      y: 500n * (low[1] + high[1]),
      zoom: Math.min(Math.log2(scale), NEAREST_ZOOM),
    };
  }

  /**
   * Goes part of the way to a view, and says whether it has arrived.
   * @param {View} view
   * @param {number} share
   */
  approach(view, share) {
    const [rise, gaps] = [view.zoom - this.zoom, [view.x - this.x, view.y - this.y]];
    const pixels = gaps.map((gap) => this.toPixels(gap));
    const distance = Math.hypot(...pixels);
    const tooFar = Math.abs(rise) > 30 || distance * 2 ** Math.min(rise, 0) > 4 * this.width;
    if (share >= 1 || tooFar || (Math.abs(rise) < 0.02 && distance < 1)) {
      this.set(view);
      return true;
    }
    this.set({ ...view, zoom: this.zoom + Math.sign(rise) * Math.max(share * Math.abs(rise), 0.001) });
    // On the way in, the destination has to stay on the screen.
    const left = (/** @type {number} */ axis) =>
      rise > 0
        ? this.toThousandths(pixels[axis] * (1 - share))
        : (gaps[axis] * BigInt(Math.floor(1e6 * (1 - share)))) / 1000000n;
    this.x -= left(0);
    this.y -= left(1);
    return false;
  }
}
