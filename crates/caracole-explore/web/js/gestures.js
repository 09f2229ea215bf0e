// Drag, wheel, pinch and pointing, on the board.

/** @import {App} from "./app.js" */
/** @import {Pair} from "./types.js" */

/** A press that moves no more pixels than this is a tap. */
const TAP = 5;

/**
 * @param {App} app
 * @param {HTMLCanvasElement} canvas
 * @param {(pixel: Pair | null) => void} point Hears what is pointed at.
 */
export function watchGestures(app, canvas, point) {
  const { camera } = app;
  /** @type {Map<number, Pair>} */
  const pointers = new Map();
  let travelled = 0;

  /** @type {(event: MouseEvent) => Pair} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  /** @type {(doublings: number, pixel: Pair) => void} */
  const zoom = (doublings, pixel) => camera.zoomAbout(Math.max(camera.zoom + doublings, app.farthestZoom), pixel);
  const grip = () => {
    const [one, other = one] = pointers.values();
    const middle = /** @type {Pair} */ ([(one[0] + other[0]) / 2, (one[1] + other[1]) / 2]);
    return { middle, spread: Math.max(1, Math.hypot(one[0] - other[0], one[1] - other[1])) };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    travelled = pointers.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return point(pixelOf(event));
    const before = grip();
    pointers.set(event.pointerId, pixelOf(event));
    const { middle, spread } = grip();
    /** @type {Pair} */
    const shift = [middle[0] - before.middle[0], middle[1] - before.middle[1]];
    travelled += Math.hypot(...shift);
    if (travelled <= TAP) return;
    camera.set(camera.panned(shift));
    zoom(Math.log2(spread / before.spread), middle);
    app.steered(spread <= before.spread);
    point(null);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled <= TAP) point(pixelOf(event));
  });
  canvas.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && point(null));
  canvas.addEventListener("dblclick", (event) => {
    const [x, y] = camera.pointAt(pixelOf(event));
    app.steered(false, { x, y, zoom: camera.zoom });
    app.zoomBy(2);
  });
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    // A touchpad's pinch comes as a wheel with Ctrl, in smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 4 : 1);
    zoom((-Math.max(-300, Math.min(pixels, 300)) / 300) * app.zoomPace, pixelOf(event));
    app.steered(pixels > 0);
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
