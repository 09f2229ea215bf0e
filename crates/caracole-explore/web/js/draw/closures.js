// Marks each empty cell with the armies that it is closed to: a cross for each, in its colour.

import { coalesced } from "../tasks.js";
import { LABELS_FROM } from "./cells.js";

/** @import {Camera} from "../state/camera.js" */
/** @import {Cell, Pair} from "../types.js" */
/** @import {Run} from "../work/run.js" */
/** @import {Patch} from "./cells.js" */
/** @import {Pen} from "./pen.js" */

/** Pixels to a cell, from which the crosses can be told apart. */
export const CLOSURES_FROM = 14;
const MARGIN = 6;
const MOST_CELLS = 80_000;

/**
 * Where each army's cross goes, in cell widths from the middle, and half a cross's width. Each army keeps its place.
 * @param {number} armies
 * @param {boolean} labelled Whether a label needs the middle.
 * @returns {{places: Pair[], arm: number}}
 */
function arrangement(armies, labelled) {
  const perRow = armies <= 3 ? armies : Math.ceil(armies / 2);
  const pitch = Math.min(labelled ? 0.26 : 0.44, 0.82 / perRow);
  const heightOf = (/** @type {number} */ army) => (army >= perRow ? 0.27 : labelled || armies > 3 ? -0.27 : 0);
  /** @type {(_: unknown, army: number) => Pair} */
  const place = (_, army) => [pitch * ((army % perRow) - (perRow - 1) / 2), heightOf(army)];
  return { places: Array.from({ length: armies }, place), arm: 0.32 * pitch };
}

export class Closures {
  /** @type {(Patch & {stamp: string, masks: Uint32Array}) | null} */
  #held = null;
  /** @type {Patch | null} */
  #wanted = null;

  /**
   * @param {Run} run
   * @param {() => void} redraw
   * @param {(reason: string) => void} refuse
   */
  constructor(run, redraw, refuse) {
    this.run = run;
    this.redraw = redraw;
    this.refuse = refuse;
  }

  get #stamp() {
    return `${this.run.moment?.move} ${this.run.isEndless ? "endless" : this.run.cells}`;
  }

  #fetch = coalesced(async () => {
    const [wanted, held, stamp] = [this.#wanted, this.#held, this.#stamp];
    if (!wanted) return;
    if (held?.stamp === stamp) {
      const [x, y] = wanted.low.map((at, axis) => Number(at - held.low[axis]));
      if (x >= 0 && y >= 0 && x + wanted.columns <= held.columns && y + wanted.rows <= held.rows) return;
    }
    const low = /** @type {Cell} */ (wanted.low.map((at) => at - BigInt(MARGIN)));
    const area = { low, columns: wanted.columns + 2 * MARGIN, rows: wanted.rows + 2 * MARGIN };
    if (area.columns * area.rows > MOST_CELLS) return;
    const [{ refusal }, data] = await this.run.askForData("closures", { area, moves: this.run.moment?.move });
    if (refusal) return this.refuse(refusal);
    this.#held = { ...area, stamp, masks: new Uint32Array(data.slice().buffer) };
    this.redraw();
  });

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const [{ scale, slant }, [low, high], { armies }] = [camera, camera.bounds(), this.run.description];
    if (scale < CLOSURES_FROM) return;
    this.#wanted = { low, columns: Number(high[0] - low[0]) + 1, rows: Number(high[1] - low[1]) + 1 };
    this.#fetch();
    if (!this.#held) return;
    const [{ masks, columns }, [left, bottom]] = [this.#held, camera.middleOf(this.#held.low)];
    const { places, arm } = arrangement(armies.length, scale >= LABELS_FROM);
    places.forEach(([right, down], army) => {
      const crosses = new Path2D();
      masks.forEach((mask, index) => {
        if (!(mask & (1 << army))) return;
        const row = Math.floor(index / columns);
        const [x, y] = [
          left + scale * ((index % columns) + slant[0] * row + right),
          bottom + scale * (down - slant[1] * row),
        ];
        for (const slope of [-arm, arm]) {
          crosses.moveTo(x - scale * arm, y - scale * slope);
          crosses.lineTo(x + scale * arm, y + scale * slope);
        }
      });
      Object.assign(pen, { strokeStyle: armies[army].colour, lineWidth: Math.max(1.2, 0.55 * scale * arm) }).stroke(
        crosses,
      );
    });
  }
}
