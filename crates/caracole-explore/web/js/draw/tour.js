// The marks that a tour's words point at.

import { palette } from "./palette.js";
import { caption, rectangleIn, strokeEdged, traceArrow } from "./pen.js";

/** @import {Army, Mark, Moment, Place, Side, TourStop} from "../protocol.js" */
/** @import {Camera} from "../state/camera.js" */
/** @import {Pair} from "../types.js" */
/** @import {Pen} from "./pen.js" */

/** @type {Record<Side, Pair>} */
const SIDES = { middle: [0, 0], above: [0, -1], below: [0, 1], left: [-1, 0], right: [1, 0] };
/** In pixels from its middle. A smaller ring would be hidden by its own caption. */
const SMALLEST_RING = 30;
const SMALLEST_OUTLINE = 4;

/**
 * @param {Camera} camera
 * @param {Place} low
 * @param {Place} high
 */
function outlineOf(camera, low, high) {
  const half = Math.max(SMALLEST_OUTLINE, camera.scale / 2);
  const [lowest, highest] = [low, high].map((cell) => camera.middleOf(cell));
  return rectangleIn(camera, [lowest[0] - half, highest[1] - half], [highest[0] + half, lowest[1] + half]);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Place} cell
 * @param {Army} army
 */
function drawGhost(pen, camera, cell, { colour, piece }) {
  const { scale } = camera;
  const [x, y] = camera.middleOf(cell);
  Object.assign(pen, { fillStyle: palette.paper }).fillRect(
    x - 0.47 * scale,
    y - 0.47 * scale,
    0.94 * scale,
    0.94 * scale,
  );
  Object.assign(pen, { fillStyle: `${colour}80`, font: `${0.85 * scale}px system-ui, sans-serif` });
  pen.fillText(piece.glyph, x, y);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Mark} mark
 * @param {Army[]} armies
 */
function drawMark(pen, camera, mark, armies) {
  const width = Math.max(2.5, Math.min(0.06 * camera.scale, 4));
  const stroke = (/** @type {Path2D} */ path) => strokeEdged(pen, path, palette.highlight, width);
  /** @type {(cell: Place, side: Side, text: string) => void} */
  const write = (cell, side, text) => {
    const [x, y] = camera.middleOf(cell);
    const [right, down] = SIDES[side];
    const clear = camera.scale / 2 + 18;
    caption(pen, text, [x + right * (clear + 4 * text.length), y + down * clear], { about: [x, y] });
  };
  const path = new Path2D();
  switch (mark.kind) {
    case "line":
      mark.points.forEach((point) => path.lineTo(...camera.middleOf(point)));
      pen.setLineDash(mark.dashed ? [6, 8] : []);
      stroke(path);
      return pen.setLineDash([]);
    case "arrow":
      traceArrow(path, camera.middleOf(mark.from), camera.middleOf(mark.to), camera.scale);
      return stroke(path);
    case "outline":
      return stroke(outlineOf(camera, mark.low, mark.high));
    case "ring":
      if (camera.toPixels(1000n * BigInt(mark.radius)) < SMALLEST_RING) return;
      stroke(outlineOf(camera, [`-${mark.radius}`, `-${mark.radius}`], [mark.radius, mark.radius]));
      return write(["0", mark.radius], "below", mark.text);
    case "ghost":
      return drawGhost(pen, camera, mark.cell, armies[mark.army]);
    case "caption":
      return write(mark.cell, mark.side, mark.text);
  }
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {TourStop} stop
 * @param {Moment | null} moment
 */
export function drawTourMarks(pen, camera, stop, moment) {
  for (const [from, mark] of stop.marks) {
    if (!moment || BigInt(from) <= BigInt(moment.move)) drawMark(pen, camera, mark, stop.description.armies);
  }
}
