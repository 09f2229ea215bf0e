// Marks a proved game's sectors and bands on the board.

import { grouped } from "../format.js";
import { palette } from "./palette.js";
import { caption, strokeEdged, traceCell } from "./pen.js";

/** @import {Camera} from "../state/camera.js" */
/** @import {Army, Sector, Theorem} from "../protocol.js" */
/** @import {Pair} from "../types.js" */
/** @import {Pen} from "./pen.js" */

/** @param {Pair} ray */
const angleOf = ([x, y]) => Math.atan2(y, x);

/**
 * The ends of the part in view of the line ray.x * y - ray.y * x = offset, from `start` cells out.
 * @param {Camera} camera
 * @param {Pair} ray
 * @param {number} offset
 * @param {number} start
 * @returns {Pair[]}
 */
function lineInView(camera, ray, offset, start) {
  const [[x, y], length, reach] = [ray.map(BigInt), Math.hypot(...ray), Math.hypot(camera.width, camera.height) / 2];
  const aside = camera.toPixels(BigInt(1000 * offset) - (x * camera.y - y * camera.x)) / length;
  const begins = BigInt(Math.round((1000 * start * length ** 2) / Math.max(...ray.map(Math.abs))));
  const from = Math.max(-reach, camera.toPixels(begins - (x * camera.x + y * camera.y)) / length);
  if (Math.abs(aside) > reach || from > reach) return [];
  const [right, up] = ray.map((step) => step / length);
  return [from, reach].map((along) => [
    camera.width / 2 + along * right - aside * up,
    camera.height / 2 - along * up - aside * right,
  ]);
}

/**
 * @param {Sector} sector
 * @param {Army[]} armies
 */
function texture({ solid, shares }, armies) {
  if (solid !== null) return solid ? `All ${armies[solid - 1].name}` : "Empty";
  const present = shares.flatMap((share, army) => (share === "0" ? [] : `${armies[army].name} ${share}`));
  return present.length > 3 ? "Mixed" : present.join(", ");
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Theorem} theorem
 * @param {Army[]} armies
 */
export function drawTheorem(pen, camera, { sectors, bands, centralRadius: radius }, armies) {
  const [edges, origin] = [new Path2D(), camera.project(0n, 0n)];
  for (const { from, to } of sectors.length > 1 ? sectors : []) {
    for (const ends of [
      lineInView(camera, from.ray, from.offset - 0.5, radius),
      lineInView(camera, to.ray, to.offset + 0.5, radius),
    ]) {
      ends.forEach((end, index) => (index ? edges.lineTo(...end) : edges.moveTo(...end)));
    }
  }
  const centre = camera.toPixels(BigInt(1000 * radius - 500));
  if (radius && Math.hypot(...origin) < 1e6) traceCell(edges, camera, origin, centre);
  strokeEdged(pen, edges, palette.highlight, 1.25);

  // Captions stand on a circle round the centre, when there is room for one.
  const distance = 0.4 * Math.min(camera.width, camera.height);
  if (centre > 0.6 * distance || camera.scale > 8) return;
  /** @type {Pair[]} */
  const taken = [];
  /** @type {(text: string, angle: number, far: number) => void} */
  const write = (text, angle, far) => {
    const [x, y] = [origin[0] + far * Math.cos(angle), origin[1] - far * Math.sin(angle)];
    if (taken.some((other) => Math.abs(other[0] - x) < 130 && Math.abs(other[1] - y) < 24)) return;
    taken.push([x, y]);
    caption(pen, text, [x, y]);
  };
  for (const sector of sectors) {
    const from = angleOf(sector.from.ray);
    const turn = (angleOf(sector.to.ray) - from + 2 * Math.PI) % (2 * Math.PI) || 2 * Math.PI;
    if (turn > 0.15) write(texture(sector, armies), from + turn / 2, distance);
  }
  for (const { ray, width } of bands) write(`Band, ${grouped(width)} wide`, angleOf(ray), 0.85 * distance);
}
