// A piece's moves, as a small picture.

import { make } from "../dom.js";
import { palette } from "../draw/palette.js";
import { penOf, traceCircle } from "../draw/pen.js";
import { pieceName } from "../format.js";

/** @import {Figure} from "../protocol.js" */
/** @import {Pair} from "../types.js" */

const SIDE = 224;

/**
 * @param {Figure} figure
 * @param {{colour: string, ink: string}} look
 * @param {boolean} hex
 */
export function diagram({ name, glyph, leaps, rides }, { colour, ink }, hex) {
  const canvas = make("canvas", { className: "diagram", width: SIDE, height: SIDE, role: "img" });
  canvas.ariaLabel = `Moves of the ${pieceName(name)}`;
  const targets = [...leaps, ...rides.flatMap(([x, y]) => [1, 2, 3, 4].map((times) => [x * times, y * times]))];
  const reach = Math.max(rides.length ? 4 : 2, ...leaps.flatMap(([x, y]) => [x, y, hex ? x + y : 0].map(Math.abs)));
  const [pen, width] = [penOf(canvas), SIDE / (2 * reach + 1)];
  /** @type {(x: number, y: number) => Pair} */
  const middle = (x, y) => [SIDE / 2 + width * (hex ? x + y / 2 : x), SIDE / 2 - width * (hex ? 0.866 : 1) * y];
  /** @type {(at: Pair, radius: number, fillStyle: string) => void} */
  const dot = (at, radius, fillStyle) => {
    pen.beginPath();
    traceCircle(pen, at, Math.max(2, radius * width));
    Object.assign(pen, { fillStyle }).fill();
  };
  for (let index = 0; reach <= 16 && index < (2 * reach + 1) ** 2; index++) {
    const [x, y] = [(index % (2 * reach + 1)) - reach, Math.floor(index / (2 * reach + 1)) - reach];
    const [left, top] = middle(x, y).map((at) => at - width / 2);
    if (hex && Math.abs(x + y) <= reach) dot(middle(x, y), 0.46, "#e6e0cf");
    else if (!hex && index % 2) Object.assign(pen, { fillStyle: "#e6e0cf" }).fillRect(left, top, width, width);
  }
  targets.forEach(([x, y]) => dot(middle(x, y), 0.3, palette.highlight));
  dot(middle(0, 0), 0.48, colour);
  dot(middle(0, 0), 0.4, ink);
  Object.assign(pen, {
    fillStyle: colour,
    font: `${0.6 * width}px system-ui`,
    textAlign: "center",
    textBaseline: "middle",
  });
  pen.fillText(glyph, ...middle(0, 0));
  return canvas;
}
