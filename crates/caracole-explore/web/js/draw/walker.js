// A walk's piece at one move, and the cells that it is choosing among.

import { palette } from "./palette.js";
import { DETAIL_FROM, strokeEdged, traceArrow, traceBarredCircle, traceCircle } from "./pen.js";

/** @import {Moment} from "../protocol.js" */
/** @import {Camera} from "../state/camera.js" */
/** @import {Pen} from "./pen.js" */

/** However far out the view is, the piece is this many pixels in radius. */
const SMALLEST_PIECE = 9;

/**
 * Open cells have gold rings, the next has an arrow too, used ones are crossed out, and forbidden ones are barred.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Moment} moment
 * @param {string} glyph
 */
export function drawWalker(pen, camera, { piece, choices }, glyph) {
  if (!piece) return;
  const [{ scale }, middle] = [camera, camera.middleOf(piece)];
  const [rings, crosses, next, disc] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  const bars = new Path2D();
  for (const { cell, open, forbidden, chosen } of scale < DETAIL_FROM ? [] : choices) {
    const [[x, y], arm] = [camera.middleOf(cell), 0.17 * scale];
    if (open) traceCircle(chosen ? next : rings, [x, y], 0.44 * scale);
    if (chosen) traceArrow(next, middle, [x, y], 1.25 * scale);
    if (forbidden) traceBarredCircle(bars, [x, y], 0.4 * scale);
    for (const slope of open || forbidden ? [] : [-1, 1]) {
      crosses.moveTo(x - arm, y - slope * arm);
      crosses.lineTo(x + arm, y + slope * arm);
    }
  }
  // The end of the path has much the same colour, so the crosses have a white edge.
  const crossWidth = Math.max(1.5, 0.05 * scale);
  strokeEdged(pen, crosses, "#fff", crossWidth + 2);
  Object.assign(pen, { strokeStyle: palette.trap, lineWidth: crossWidth }).stroke(crosses);
  strokeEdged(pen, bars, palette.forbidden, Math.max(1, 0.035 * scale));
  strokeEdged(pen, rings, palette.highlight, Math.max(1, 0.035 * scale));
  strokeEdged(pen, next, palette.highlight, Math.max(2, 0.085 * scale));

  const radius = Math.max(SMALLEST_PIECE, 0.44 * scale);
  traceCircle(disc, middle, radius);
  Object.assign(pen, { fillStyle: palette.walker }).fill(disc);
  strokeEdged(pen, disc, "#fff", Math.max(1.5, 0.04 * scale));
  Object.assign(pen, { fillStyle: palette.walkerInk, font: `${1.35 * radius}px system-ui, sans-serif` });
  pen.fillText(glyph, ...middle);
}
