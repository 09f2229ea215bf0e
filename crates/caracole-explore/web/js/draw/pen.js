// Shapes that several layers draw.

/** @import {Camera} from "../state/camera.js" */
/** @import {Pair} from "../types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** With fewer pixels to a cell, marks would hide what they mark. */
export const DETAIL_FROM = 8;
/** In pixels. No stroke this far outside the view reaches into it. */
const BEYOND_VIEW = 20;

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
 * A rectangle between two pixels, cut off just beyond the view, since long lines are slow to draw.
 * @param {Camera} camera
 * @param {Pair} topLeft
 * @param {Pair} bottomRight
 */
export function rectangleIn({ width, height }, topLeft, bottomRight) {
  /** @type {(pixel: number, side: number) => number} */
  const near = (pixel, side) => Math.max(-BEYOND_VIEW, Math.min(pixel, side + BEYOND_VIEW));
  const [left, right] = [topLeft, bottomRight].map(([x]) => near(x, width));
  const [top, bottom] = [topLeft, bottomRight].map(([, y]) => near(y, height));
  const path = new Path2D();
  path.rect(left, top, right - left, bottom - top);
  return path;
}

/**
 * From one cell to another, clear of what is written in them.
 * @param {Path2D} path
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} scale
 */
export function traceArrow(path, from, to, scale) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  /** @type {(start: Pair, cells: number, turn?: number) => Pair} */
  const along = ([x, y], cells, turn = 0) => [
    x + cells * scale * Math.cos(angle + turn),
    y + cells * scale * Math.sin(angle + turn),
  ];
  const tip = along(to, -0.36);
  for (const end of [along(from, 0.28), along(tip, -0.22, 0.5), along(tip, -0.22, -0.5)]) {
    path.moveTo(...tip);
    path.lineTo(...end);
  }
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
 * The sign for what is not allowed.
 * @param {CanvasPath} path
 * @param {Pair} middle
 * @param {number} radius
 */
export function traceBarredCircle(path, [x, y], radius) {
  const arm = radius * Math.SQRT1_2;
  traceCircle(path, [x, y], radius);
  path.moveTo(x - arm, y - arm);
  path.lineTo(x + arm, y + arm);
}

/**
 * Where a plate lies whole in the view, along one axis. If need be, it goes to the other side of what it names.
 * @param {number} wanted
 * @param {number} named
 * @param {number} half Half its size.
 * @param {number} size The view's.
 */
function fitted(wanted, named, half, size) {
  const within = (/** @type {number} */ at) => Math.max(half + 1, Math.min(at, size - half - 1));
  return within(wanted) === wanted ? wanted : within(2 * named - wanted);
}

/**
 * Writes on a rounded plate, which is never cut by the edge of the view. It is left out if what it names is
 * out of view.
 * @param {Pen} pen
 * @param {string} text
 * @param {Pair} middle
 * @param {{colour?: string, ink?: string, edge?: string, about?: Pair}} [look] `about` is what it names, if it stands
 *   beside that.
 */
export function caption(pen, text, middle, look = {}) {
  const { colour = "#fdfcf8ee", ink = "#26241f", edge = "#0004", about = middle } = look;
  pen.font = "600 12px system-ui, sans-serif";
  const width = pen.measureText(text).width + 16;
  const halves = [width / 2, 11];
  const ratio = pen.getTransform().a;
  const view = [pen.canvas.width / ratio, pen.canvas.height / ratio];
  const isInView = about.every((at, axis) => at > -halves[axis] && at < view[axis] + halves[axis]);
  if (!isInView) return;
  const [x, y] = middle.map((at, axis) => fitted(at, about[axis], halves[axis], view[axis]));
  pen.beginPath();
  pen.roundRect(x - width / 2, y - 11, width, 22, 11);
  Object.assign(pen, { fillStyle: colour, strokeStyle: edge, lineWidth: 1 }).fill();
  pen.stroke();
  Object.assign(pen, { fillStyle: ink }).fillText(text, x, y + 0.5);
}
