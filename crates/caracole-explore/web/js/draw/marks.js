// The newest move, a picked ring and a tour's cell in gold, and the cell being pointed at.

import { grouped } from "../format.js";
import { palette } from "./palette.js";
import { DETAIL_FROM, caption, strokeEdged, traceArrow, traceCell, traceCircle } from "./pen.js";

/** @import {Camera} from "../state/camera.js" */
/** @import {Moment, Place, Ring, CellStory} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @import {Pen} from "./pen.js" */

const BLUE = "#3fa0ff";

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Moment} moment
 */
export function drawMove(pen, camera, { piece, attacked, skipped }) {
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
 * @param {CellStory & {cell: Cell}} story
 * @param {boolean} withBlockers
 */
export function drawInspected(pen, camera, { cell, blockers }, withBlockers) {
  const [{ scale }, path, middle] = [camera, new Path2D(), camera.middleOf(cell)];
  traceCell(path, camera, middle, Math.max(3, scale / 2));
  if (withBlockers && scale >= DETAIL_FROM) {
    blockers.forEach((blocker) => traceArrow(path, middle, camera.middleOf(blocker), scale));
  }
  strokeEdged(pen, path, BLUE, Math.max(1.5, 0.035 * scale));
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Ring & {number: number}} ring
 */
export function drawRing(pen, camera, { outline, corners, number }) {
  const path = new Path2D();
  outline.forEach((cell) => path.lineTo(...camera.middleOf(cell)));
  strokeEdged(pen, path, palette.highlight, 2);
  const [low, high] = corners.map((corner) => camera.middleOf(corner));
  caption(pen, `Ring ${grouped(number)}`, [(low[0] + high[0]) / 2, Math.max(13, high[1])]);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {[Place, string]} landmark
 */
export function drawLandmark(pen, camera, [cell, name]) {
  const [path, [x, y], half] = [new Path2D(), camera.middleOf(cell), Math.max(4, camera.scale / 2)];
  traceCell(path, camera, [x, y], half);
  strokeEdged(pen, path, palette.highlight, Math.max(2, 0.08 * camera.scale));
  caption(pen, name, [x + half + 12 + 4 * name.length, y]);
}
