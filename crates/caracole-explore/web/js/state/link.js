// What a link holds, as the page has it. The engine reads and writes its text, and the page adds only its own limits.

import { Problem } from "../tasks.js";
import { FARTHEST_ZOOM, NEAREST_ZOOM, tidyZoom } from "./camera.js";

/** @import {Big, Spec, ViewSpec} from "../protocol.js" */
/** @import {Frame, View} from "./camera.js" */
/**
 * @typedef {{spec?: Spec, cells?: bigint, exact?: boolean, view?: View, frame?: Frame, move?: bigint,
 *   circles?: boolean, grain?: boolean, closed?: boolean, proved?: boolean, tour?: string}} Link
 */

/** No board of the page's has more cells. */
const LARGEST_SIZE = 10n ** 25n;

/** @param {Big | null} [count] */
function limited(count) {
  if (!count) return undefined;
  return BigInt(count) < LARGEST_SIZE ? BigInt(count) : LARGEST_SIZE;
}

/**
 * @param {ViewSpec} viewSpec As the engine has read it from a link or a picture.
 * @returns {Link}
 */
export function linkOfView({ cells, x, y, zoom, radius, move, tour, ...switches }) {
  /** @type {Link} */
  const link = { ...switches, cells: limited(cells), move: move ? BigInt(move) : undefined, tour: tour ?? undefined };
  const centre = { x: BigInt(x ?? 0), y: BigInt(y ?? 0) };
  if (typeof zoom !== "number") return radius ? { ...link, frame: { ...centre, radius: BigInt(radius) } } : link;
  if (zoom > NEAREST_ZOOM || zoom < FARTHEST_ZOOM) throw new Problem("its zoom is out of range");
  return { ...link, view: { ...centre, zoom: tidyZoom(zoom) } };
}

/**
 * @param {Link} link
 * @returns {ViewSpec} For the engine to write.
 */
export function viewOfLink({ cells, exact, view, frame, move, circles, grain, closed, proved, tour }) {
  const centre = view ?? frame;
  return {
    cells,
    exact: Boolean(exact),
    x: centre?.x,
    y: centre?.y,
    zoom: view?.zoom,
    radius: frame?.radius,
    move,
    circles: Boolean(circles),
    grain: Boolean(grain),
    closed: Boolean(closed),
    proved: Boolean(proved),
    tour,
  };
}

/** @param {Link} link All that its text depends on, for a watcher to compare. */
export const partsOf = (link) => [link.spec, ...Object.values(viewOfLink(link))];
