// Close up, each cell is a shape, with its piece, its label and its link to the next.

import { make } from "../dom.js";
import { coalesced } from "../tasks.js";
import { palette } from "./palette.js";
import { penOf, traceCell, traceCircle } from "./pen.js";
import { EMPTY, UNKNOWN } from "./tiles.js";

/** @import {Camera} from "../state/camera.js" */
/** @import {Run} from "../work/run.js" */
/** @import {Replies} from "../protocol.js" */
/** @import {Cell, Pair} from "../types.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Tiles} from "./tiles.js" */
/** @typedef {{low: Cell, columns: number, rows: number}} Patch */
/** @typedef {{at: Pair, middle: Pair, owner: number, label: [string, number, number] | null | undefined}} Shown */

/** Pixels to a cell, from which each of these is drawn. */
const CIRCLES_FROM = 4;
const SHAPES_FROM = 11;
export const LABELS_FROM = 26;
const LABEL_MARGIN = 8;

/** @type {(camera: Camera, grain: boolean) => boolean} */
export const showsCircles = ({ scale, hex }, grain) => scale >= (hex || grain ? SHAPES_FROM : CIRCLES_FROM);

/**
 * The grid, with walls that leave open the way from each cell to the next. A way through a corner gets a dash.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Shown[]} cells
 * @param {boolean} faint
 */
function drawSpiral(pen, { scale, hex, slant: [shear, height] }, cells, faint) {
  const [grid, walls, half] = [new Path2D(), new Path2D(), hex ? 0.5 / Math.sqrt(3) : 0.5];
  const sides = hex
    ? [
        [1, 0],
        [0, 1],
        [-1, 1],
      ]
    : [
        [1, 0],
        [0, 1],
      ];
  /** @type {(at: Pair, x: number, y: number) => number} */
  const edge = ([column, row], x, y) => 4096 * (2 * row + y) + 2 * column + x;
  const open = new Set(cells.map(({ at, label }) => label && edge(at, label[1], label[2])));
  for (const { at, middle, label } of cells.filter(({ label }) => label)) {
    const through = !hex && label?.[1] && label[2] ? [[label[1], label[2]]] : [];
    for (const [x, y] of [...sides, ...through]) {
      const [dx, dy, corner] = [scale * (x + shear * y), -scale * height * y, !hex && x && y];
      const [u, v] = corner ? [0.1 * dx, 0.1 * dy] : [-half * dy, half * dx];
      const path = corner || !open.has(edge(at, x, y)) ? walls : grid;
      path.moveTo(middle[0] + dx / 2 - u, middle[1] + dy / 2 - v);
      path.lineTo(middle[0] + dx / 2 + u, middle[1] + dy / 2 + v);
    }
  }
  Object.assign(pen, { strokeStyle: faint ? "#8888881c" : "#a09a8c55", lineWidth: 1 }).stroke(grid);
  Object.assign(pen, { strokeStyle: faint ? "#88888855" : "#a8a294", lineWidth: Math.max(1.2, 0.028 * scale) }).stroke(
    walls,
  );
}

export class Cells {
  /** @type {(Patch & {entries: Replies["labels"]}) | null} */
  #labels = null;
  /** @type {Patch | null} */
  #wanted = null;
  #mask = make("canvas");

  /**
   * @param {Run} run
   * @param {Tiles} tiles
   * @param {() => void} redraw
   */
  constructor(run, tiles, redraw) {
    this.run = run;
    this.tiles = tiles;
    this.redraw = redraw;
  }

  /** @param {Patch} patch */
  #offsetInLabels({ low }) {
    return low.map((at, axis) => (this.#labels ? Number(at - this.#labels.low[axis]) : -Infinity));
  }

  #fetchLabels = coalesced(async () => {
    const [wanted, held] = [this.#wanted, this.#labels];
    if (!wanted) return;
    const [x, y] = this.#offsetInLabels(wanted);
    if (held && x >= 0 && y >= 0 && x + wanted.columns <= held.columns && y + wanted.rows <= held.rows) return;
    const low = /** @type {Cell} */ (wanted.low.map((at) => at - BigInt(LABEL_MARGIN)));
    const [columns, rows] = [wanted.columns, wanted.rows].map((count) => count + 2 * LABEL_MARGIN);
    this.#labels = { low, columns, rows, entries: await this.run.ask("labels", { low, columns, rows }) };
    this.redraw();
  });

  /**
   * The cells in view, if they are large enough to draw one by one.
   * @param {Camera} camera
   * @returns {Shown[]}
   */
  inView(camera) {
    const [{ scale }, walking] = [camera, Boolean(this.run.description.walker)];
    if (scale < (walking ? LABELS_FROM : SHAPES_FROM)) return [];
    const [low, high] = camera.bounds();
    const patch = { low, columns: Number(high[0] - low[0]) + 1, rows: Number(high[1] - low[1]) + 1 };
    const labelled = scale >= LABELS_FROM && patch.columns * patch.rows < 28_000;
    this.#wanted = labelled ? patch : null;
    this.#fetchLabels();
    const [owners, labels] = [this.tiles.owners(low, patch.columns, patch.rows), labelled ? this.#labels : null];
    const [[shear, height], [left, bottom], [dx, dy]] = [
      camera.slant,
      camera.middleOf(low),
      this.#offsetInLabels(patch),
    ];
    /** @type {Shown[]} */
    const shown = [];
    owners.forEach((known, index) => {
      const [column, row] = [index % patch.columns, Math.floor(index / patch.columns)];
      const x = left + scale * (column + shear * row);
      const held = labels && column + dx >= 0 && column + dx < labels.columns;
      const label = held ? labels.entries[(row + dy) * labels.columns + column + dx] : null;
      const owner = walking ? (label ? EMPTY : UNKNOWN) : known;
      if (owner === UNKNOWN || x < -scale || x > camera.width + scale) return;
      shown.push({ at: [column, row], middle: [x, bottom - scale * height * row], owner, label });
    });
    return shown;
  }

  /**
   * Turns the squares of the tiles into hexagons or circles, or puts the pieces on their grain, and adds the grid.
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Shown[]} cells
   * @param {{circles: boolean, grain: boolean, ratio: number}} look
   */
  drawShapes(pen, camera, cells, { circles, grain, ratio }) {
    const [{ scale }, { armies, walker }] = [camera, this.run.description];
    const colours = [palette.paper, ...armies.map(({ colour }) => colour)];
    const paths = colours.map((colour) => ({ colour, path: new Path2D() }));
    if (grain) {
      // An empty cell's label needs something plain to stand on.
      const [isLabelled, radius] = [scale >= LABELS_FROM, scale * Math.min(0.44, 0.15 + 0.011 * scale)];
      for (const { middle, owner } of cells) {
        if (owner < 0 && !isLabelled) continue;
        // A square or a hexagon covers about as much of the grain as the circle would.
        if (circles) traceCircle(paths[owner + 1].path, middle, radius);
        else traceCell(paths[owner + 1].path, camera, middle, 0.9 * radius);
      }
    } else if (camera.hex && cells.length && !walker) {
      pen.clearRect(0, 0, camera.width, camera.height);
      for (const { middle, owner } of cells) {
        traceCell(paths[circles ? 0 : owner + 1].path, camera, middle, scale / 2 + 0.3);
        if (circles && owner >= 0) traceCircle(paths[owner + 1].path, middle, 0.44 * scale);
      }
    } else if (circles && !walker && !camera.hex && showsCircles(camera, grain)) {
      this.#roundOff(pen, camera, ratio);
    }
    paths.forEach(({ colour, path }) => Object.assign(pen, { fillStyle: colour }).fill(path));
    if (scale >= LABELS_FROM) drawSpiral(pen, camera, cells, Boolean(walker));
  }

  /**
   * Papers over the corners of every cell at once.
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {number} ratio
   */
  #roundOff(pen, camera, ratio) {
    const side = Math.ceil(camera.scale * ratio);
    const mask = penOf(Object.assign(this.#mask, { width: side, height: side }));
    mask.rect(0, 0, side, side);
    traceCircle(mask, [side / 2, side / 2], 0.45 * side);
    Object.assign(mask, { fillStyle: palette.paper }).fill("evenodd");
    const [pattern, [x, y]] = [pen.createPattern(this.#mask, "repeat"), camera.middleOf(camera.bounds()[0])];
    pattern?.setTransform(
      new DOMMatrix().translate(x - camera.scale / 2, y - camera.scale / 2).scale(camera.scale / side),
    );
    Object.assign(pen, { fillStyle: pattern, globalCompositeOperation: "source-atop" }).fillRect(
      0,
      0,
      camera.width,
      camera.height,
    );
    pen.globalCompositeOperation = "source-over";
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Shown[]} cells
   * @param {{text: string, plate: string}} theme For a walk, whose labels stand on its path.
   */
  drawText(pen, { scale }, cells, theme) {
    if (scale < LABELS_FROM) return;
    const { armies, walker } = this.run.description;
    const inks = armies.map(({ ink }) => ink);
    armies.forEach(({ colour, ink, piece: { glyph } }, army) => {
      /** @type {Pair[]} */
      const places = cells.filter(({ owner }) => owner === army).map(({ middle: [x, y] }) => [x, y - 0.13 * scale]);
      // On a disc, a piece can keep its army's colour.
      pen.fillStyle = ink;
      for (const place of places) {
        pen.beginPath();
        traceCircle(pen, place, 0.27 * scale);
        pen.fill();
      }
      const size = (/^[a-z]+$/i.test(glyph) ? 0.34 : 0.46) * scale;
      Object.assign(pen, { font: `500 ${size}px system-ui, sans-serif`, fillStyle: colour });
      for (const place of places) pen.fillText(glyph, ...place);
    });
    const longest = cells.reduce((most, { label }) => Math.max(most, label?.[0].length ?? 0), 1);
    const size = scale * Math.min(0.22, 1.1 / longest);
    if (size < 5) return;
    Object.assign(pen, { font: `${size}px system-ui, sans-serif`, strokeStyle: theme.plate, lineWidth: 0.4 * size });
    for (const { middle, owner, label } of cells) {
      if (!label) continue;
      const y = middle[1] + (owner >= 0 || walker ? 0.27 * scale : 0);
      if (walker) pen.strokeText(label[0], middle[0], y);
      pen.fillStyle = walker ? theme.text : (inks[owner] ?? "#68635a");
      pen.fillText(label[0], middle[0], y);
    }
  }
}
