// The newest move and a picked ring in gold, the cell being pointed at, and a box.

import { grouped } from "../format.js";
import { palette } from "./palette.js";
import { DETAIL_FROM, caption, rectangleIn, strokeEdged, traceArrow, traceCell, traceCircle } from "./pen.js";

/** @import {Box, Camera} from "../state/camera.js" */
/** @import {Moment, Ring, CellStory} from "../protocol.js" */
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
 * Dims all but the box.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Box} box
 */
export function drawBox(pen, camera, box) {
  const [x, y] = camera.project(box.x, box.y);
  const half = 2 ** (camera.zoom - box.zoom) / 2;
  const across = half * box.width;
  const down = half * box.height;
  const outline = rectangleIn(camera, [x - across, y - down], [x + across, y + down]);
  const outside = new Path2D(outline);
  outside.rect(0, 0, camera.width, camera.height);
  Object.assign(pen, { fillStyle: "#8888" }).fill(outside, "evenodd");
  strokeEdged(pen, outline, "#fff", 2);
}
