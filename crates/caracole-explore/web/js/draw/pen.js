// Shapes that several layers draw.

/** @import {Camera} from "../camera.js" */
/** @import {Pair} from "../types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const HEXAGON = [
  [0, -2],
  [1, -1],
  [1, 1],
  [0, 2],
  [-1, 1],
  [-1, -1],
].map(([x, y]) => [x, y / Math.sqrt(3)]);

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw the board.");
  return pen;
}

/**
 * @param {CanvasPath} path
 * @param {Camera} camera
 * @param {Pair} middle
 * @param {number} half Half its width, in pixels.
 */
export function traceCell(path, camera, [x, y], half) {
  const corners = camera.hex ? HEXAGON : SQUARE;
  // Closing a path is slow when it has thousands of parts.
  path.moveTo(x + half * corners[0][0], y + half * corners[0][1]);
  for (let index = corners.length - 1; index >= 0; index--) {
    path.lineTo(x + half * corners[index][0], y + half * corners[index][1]);
  }
}

/**
 * @param {CanvasPath} path
 * @param {Pair} middle
 * @param {number} radius
 */
export function traceCircle(path, [x, y], radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * Strokes a path with a dark edge, so that it shows on any colour.
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
export function strokeEdged(pen, path, colour, width) {
  Object.assign(pen, { strokeStyle: "#0007", lineWidth: width + 2 }).stroke(path);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke(path);
}

/**
 * Writes on a rounded plate.
 * @param {Pen} pen
 * @param {string} text
 * @param {Pair} middle
 */
export function caption(pen, text, [x, y]) {
  pen.font = "600 12px system-ui, sans-serif";
  const width = pen.measureText(text).width + 16;
  pen.beginPath();
  pen.roundRect(x - width / 2, y - 11, width, 22, 11);
  Object.assign(pen, { fillStyle: "#fdfcf8ee", strokeStyle: "#0004", lineWidth: 1 }).fill();
  pen.stroke();
  Object.assign(pen, { fillStyle: "#26241f" }).fillText(text, x, y + 0.5);
}
