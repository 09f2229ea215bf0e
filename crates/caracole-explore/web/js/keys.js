// The keyboard.

import { find, make } from "./dom.js";

/** @import {App} from "./app.js" */
/** @import {Pair} from "./types.js" */
/** @import {Timeline} from "./timeline.js" */

const HELP = [
  ["Enter", "Play or pause"],
  ["Space", "Step forward, or back with Shift"],
  ["Home End", "The first move, or the whole board"],
  ["← ↑ → ↓", "Pan, by one cell with Shift"],
  ["+ −", "Zoom"],
  ["F", "Fit the board"],
  ["G", "Go to a label or a coordinate"],
  ["I", "Ask about the cell in the middle"],
  ["Esc", "Stop growing or proving"],
  ["?", "This list"],
];

/**
 * @param {App} app
 * @param {Timeline} timeline
 * @param {(pixel: Pair | null) => void} point
 */
export function watchKeys(app, timeline, point) {
  const { camera } = app;
  for (const [keys, meaning] of HELP) {
    find("keys").append(
      make("dt", {}, ...keys.split(" ").flatMap((key) => [make("kbd", {}, key), " "])),
      make("dd", {}, meaning),
    );
  }
  const pointAtMiddle = () => point([camera.width / 2, camera.height / 2]);
  /** @type {(right: number, up: number) => (shift: boolean) => void} */
  const pan = (right, up) => (shift) => {
    const { x, y, zoom } = app.destination ?? camera;
    if (shift) {
      camera.set({ x: x + BigInt(1000 * right), y: y + BigInt(1000 * up), zoom });
      app.steered(true);
      pointAtMiddle();
    } else {
      const step = camera.panned([-120 * right, 120 * up]);
      app.steered(true, { x: x + step.x - camera.x, y: y + step.y - camera.y, zoom });
    }
  };
  /** @type {Record<string, (shift: boolean) => unknown>} */
  const actions = {
    "enter": () => timeline.toggle(),
    " ": (shift) => timeline.step(shift ? -1n : 1n),
    "home": () => timeline.show(1n),
    "end": () => timeline.show(null),
    "arrowleft": pan(-1, 0),
    "arrowright": pan(1, 0),
    "arrowup": pan(0, 1),
    "arrowdown": pan(0, -1),
    "+": () => app.zoomBy(1),
    "=": () => app.zoomBy(1),
    "-": () => app.zoomBy(-1),
    "f": () => app.fit(),
    "g": () => find("go-text").focus(),
    "i": pointAtMiddle,
    "escape": () => app.run?.stop(),
    "?": () => find("help", HTMLDialogElement).showModal(),
  };
  addEventListener("keydown", (event) => {
    const [key, { target }] = [event.key.toLowerCase(), event];
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    // A control keeps the keys that it uses.
    const uses = (/** @type {string} */ controls) => target instanceof Element && target.matches(controls);
    if (key !== "escape" && uses("select, input:not([type=range], [type=radio], [type=checkbox])")) return;
    if (["enter", " "].includes(key) && uses("button, summary, a, [type=radio], [type=checkbox]")) return;
    if (/^(arrow|home|end)/.test(key) && uses("input")) return;
    if (!Object.hasOwn(actions, key)) return;
    event.preventDefault();
    actions[key](event.shiftKey);
  });
}
