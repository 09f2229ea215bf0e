// Marks the borders that the analysis measured. They are dashed, as only a proved line is solid.

import { palette } from "./palette.js";
import { caption, strokeEdged } from "./pen.js";

/** @import {Camera} from "../state/camera.js" */
/** @import {Trail} from "../protocol.js" */
/** @import {Pair} from "../types.js" */
/** @import {Pen} from "./pen.js" */

/** A trail has a point on only some rings, so it is left out once a cell is this many pixels wide. */
const CLOSEST_SCALE = 2;
/** A caption keeps this many pixels from the edge of the view, and from the end of its trail. */
const CAPTION_INSET = 36;
/** The room that a caption needs, in pixels. */
const CAPTION_WIDTH = 88;
/** More captions than this would hide the board, so there are none until the view is closer. */
const MOST_CAPTIONS = 12;

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Trail[]} trails
 */
export function drawBorders(pen, camera, trails) {
  if (camera.scale > CLOSEST_SCALE) return;
  /** @type {(spot: Pair, inset: number) => boolean} */
  const isInView = ([x, y], inset) => Math.min(x, y, camera.width - x, camera.height - y) >= inset;
  const lines = trails.map(({ points }) => points.map((point) => camera.middleOf(point)));
  const path = new Path2D();
  for (const spots of lines) {
    // Dashes are slow to lay along a line that runs far out of view, and along many steps within one pixel.
    let last = /** @type {Pair | null} */ (null);
    for (const spot of spots) {
      if (!isInView(spot, -camera.width)) last = null;
      else if (!last) path.moveTo(...(last = spot));
      else if (Math.hypot(spot[0] - last[0], spot[1] - last[1]) >= 1.5) path.lineTo(...(last = spot));
    }
  }
  pen.setLineDash([5, 7]);
  strokeEdged(pen, path, palette.highlight, 2);
  pen.setLineDash([]);

  if (lines.filter((spots) => spots.some((spot) => isInView(spot, 0))).length > MOST_CAPTIONS) return;
  /** @type {Pair[]} */
  const taken = [];
  lines.forEach((spots, index) => {
    /** @param {Pair} spot */
    const hasRoom = ([x, y]) =>
      isInView([x, y], CAPTION_INSET) &&
      Math.hypot(x - spots[0][0], y - spots[0][1]) >= CAPTION_INSET &&
      taken.every((other) => Math.abs(other[0] - x) >= CAPTION_WIDTH || Math.abs(other[1] - y) >= 24);
    const spot = spots.slice(0, spots.length / 2).find(hasRoom);
    if (!spot) return;
    taken.push(spot);
    caption(pen, trails[index].caption, spot);
  });
}
