// The newest move in gold, and the cell being pointed at.

import { palette } from "./palette.js";
import { strokeEdged, traceCell, traceCircle } from "./pen.js";

/** @import {Camera} from "../camera.js" */
/** @import {Moment, Story} from "../protocol.js" */
/** @import {Cell, Pair} from "../types.js" */
/** @import {Pen} from "./pen.js" */

const BLUE = "#3fa0ff";
/** With fewer pixels to a cell, marks would hide what they mark. */
const DETAIL_FROM = 8;

/**
 * @param {Path2D} path
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} scale
 */
function traceArrow(path, from, to, scale) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  /** @type {(start: Pair, cells: number, turn?: number) => Pair} */
  const along = ([x, y], cells, turn = 0) => [
    x + cells * scale * Math.cos(angle + turn),
    y + cells * scale * Math.sin(angle + turn),
  ];
  const tip = along(to, -0.36);
  for (const end of [along(from, 0.28), along(tip, -0.22, 0.5), along(tip, -0.22, -0.5)]) {
    path.moveTo(...tip);
    path.lineTo(...end);
  }
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Moment} moment
 * @param {string} [glyph] A walker's, which no tile holds.
 */
export function drawMove(pen, camera, { piece, attacked, skipped }, glyph) {
  if (!piece) return;
  const [{ scale }, outline, rings, arrows] = [camera, new Path2D(), new Path2D(), new Path2D()];
  const middle = camera.middleOf(piece);
  if (scale < DETAIL_FROM) {
    traceCircle(outline, middle, 7);
    strokeEdged(pen, outline, palette.highlight, 2.5);
    return;
  }
  attacked.forEach((cell) => traceCircle(rings, camera.middleOf(cell), 0.42 * scale));
  strokeEdged(pen, rings, palette.highlight, Math.max(1, 0.05 * scale));
  traceCell(outline, camera, middle, 0.47 * scale);
  if (glyph) {
    Object.assign(pen, { fillStyle: palette.walker }).fill(outline);
    Object.assign(pen, { fillStyle: palette.walkerInk, font: `${0.6 * scale}px system-ui, sans-serif` }).fillText(
      glyph,
      ...middle,
    );
  }
  strokeEdged(pen, outline, palette.highlight, Math.max(1.5, 0.08 * scale));
  for (const [cell, blocker] of skipped) {
    traceCircle(arrows, camera.middleOf(cell), 0.28 * scale);
    traceArrow(arrows, camera.middleOf(cell), camera.middleOf(blocker), scale);
  }
  strokeEdged(pen, arrows, BLUE, Math.max(1, 0.035 * scale));
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {{cell: Cell, story: Story}} inspected
 * @param {boolean} withBlockers
 */
export function drawInspected(pen, camera, { cell, story }, withBlockers) {
  const [{ scale }, path, middle] = [camera, new Path2D(), camera.middleOf(cell)];
  traceCell(path, camera, middle, Math.max(3, scale / 2));
  if (withBlockers && scale >= DETAIL_FROM) {
    story.blockers.forEach((blocker) => traceArrow(path, middle, camera.middleOf(blocker), scale));
  }
  strokeEdged(pen, path, BLUE, Math.max(1.5, 0.035 * scale));
}
