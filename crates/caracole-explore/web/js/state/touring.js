// What follows from being on a tour: where its stop is, and whether the user is still there.

import { cellOf } from "./camera.js";
import { goalOf, linkOf, stopOf } from "./derived.js";

/** @import {TourStop} from "../protocol.js" */
/** @import {Link} from "./link.js" */
/** @import {State} from "./state.js" */

/**
 * @param {TourStop} stop
 * @param {"start" | "end"} when Of its clip or its flight, if it has one.
 * @returns {Link}
 */
export function linkOfStop({ name, cells, frame, move, clip, flight, onceProved }, when) {
  const [x, y] = frame ? cellOf(frame.centre) : [0n, 0n];
  const radius = when === "end" && flight ? flight.radius : frame?.radius;
  const shownMove = when === "end" && clip ? clip.until : move;
  return {
    cells: cells === null ? undefined : BigInt(cells),
    frame: radius ? { x: 1000n * x, y: 1000n * y, radius: BigInt(radius) } : undefined,
    move: shownMove === null ? undefined : BigInt(shownMove),
    proved: onceProved.length > 0,
    tour: name,
  };
}

/** @type {(value?: bigint, least?: bigint, most?: bigint) => boolean} Or whether none of the three is given. */
function isBetween(value, least, most) {
  if (value === undefined || least === undefined || most === undefined) return value === least;
  return value >= least && value <= most;
}

/** @param {State} state Whether the user has left a tour's stop to look around. */
export function hasWandered(state) {
  const stop = stopOf(state);
  if (!stop) return false;
  const { view, frame, move, grain, proved } = linkOf(state);
  const start = linkOfStop(stop, "start");
  const end = linkOfStop(stop, "end");
  const hasItsBoard = start.cells === undefined || goalOf(state) === start.cells;
  const hasItsCentre = !view && frame?.x === start.frame?.x && frame?.y === start.frame?.y;
  const hasItsZoom = isBetween(frame?.radius, start.frame?.radius, end.frame?.radius);
  const hasItsMove = isBetween(move, start.move, end.move);
  const lacksProof = start.proved && !proved;
  return !(hasItsBoard && hasItsCentre && hasItsZoom && hasItsMove) || Boolean(grain || lacksProof);
}
