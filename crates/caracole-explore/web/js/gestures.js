// Drag, wheel, pinch, pointing and boxes, on the board.

import { find } from "./dom.js";
import { cameraOf } from "./state/derived.js";

/** @import {App, Pair} from "./types.js" */

/** A press that moves no more pixels than this is a tap. */
const TAP = 5;

/** @param {App} app */
export function watchGestures({ store }) {
  const [{ act }, canvas] = [store, find("board")];
  /** @type {Map<number, Pair>} */
  const pointers = new Map();
  let travelled = 0;
  /** @type {Pair | null} Where the box that is being dragged out began. */
  let corner = null;

  /** @type {(event: MouseEvent) => Pair} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  /** @type {(pixel: Pair) => Pair} */
  const within = ([x, y]) => [
    Math.max(0, Math.min(x, store.state.screen.width - 1)),
    Math.max(0, Math.min(y, store.state.screen.height - 1)),
  ];
  const cellUnder = (/** @type {MouseEvent} */ event) => cameraOf(store.state).cellAt(pixelOf(event));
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
    // A second finger makes it a pinch.
    if (corner) act.readyBox(true);
    corner = pointers.size === 1 && (store.state.boxing || event.shiftKey) ? pixelOf(event) : null;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return act.inspect(cellUnder(event), false);
    const before = grip();
    pointers.set(event.pointerId, pixelOf(event));
    const { middle, spread } = grip();
    /** @type {Pair} */
    const shift = [middle[0] - before.middle[0], middle[1] - before.middle[1]];
    travelled += Math.hypot(...shift);
    if (travelled <= TAP) return;
    if (corner) act.dragBox(corner, within(middle));
    else act.grip({ shift, doublings: Math.log2(spread / before.spread), pixel: middle });
  });
  canvas.addEventListener("pointerup", (event) => {
    if (corner) act.finishBox();
    corner = null;
    if (!pointers.delete(event.pointerId) || travelled > TAP) return;
    // A mouse goes on asking as it moves, but a finger's answer has to stay until it is closed.
    act.closeInspector();
    act.inspect(cellUnder(event), event.pointerType !== "mouse");
  });
  canvas.addEventListener("pointercancel", ({ pointerId }) => {
    pointers.delete(pointerId);
    if (corner) act.readyBox(true);
    corner = null;
  });
  canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && act.inspect(null, false));
  canvas.addEventListener("dblclick", (event) => act.zoomBy(2, pixelOf(event)));
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    // A touchpad's pinch comes as a wheel with Ctrl, in smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 4 : 1);
    if (pixels) act.grip({ doublings: -Math.max(-300, Math.min(pixels, 300)) / 300, pixel: pixelOf(event) });
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
