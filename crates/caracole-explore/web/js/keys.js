// The keyboard.

import { find, make } from "./dom.js";
import { openDialog } from "./messages.js";

/** @import {App} from "./types.js" */

const HELP = [
  ["Enter", "Play or pause"],
  ["[ ]", "Play slower or faster"],
  ["Space", "Step forward, or back with Shift"],
  ["PageUp PageDown", "Twice as many moves, or half as many"],
  ["Home End", "The first move, or the whole board"],
  ["← ↑ → ↓", "Pan, by one cell with Shift"],
  ["+ −", "Zoom"],
  ["F", "Fit the board"],
  ["B", "Drag a box, to zoom to it or save it"],
  ["C", "Colour by shares or by grain"],
  ["G", "Go to a label or a coordinate"],
  ["I", "Ask about the cell in the middle"],
  ["Esc", "Stop growing or proving, and close a cell’s card or a box"],
  ["?", "This list"],
];
const PAN_PIXELS = 120;

/**
 * Whether a key is for the control that has the focus, or for the panel to scroll by.
 * @param {KeyboardEvent} event
 */
function isForFocus({ key, shiftKey, target }) {
  const isOn = (/** @type {string} */ controls) => target instanceof Element && target.closest(controls) !== null;
  if (key === "Escape") return false;
  if (isOn("select, textarea, input:not([type=range], [type=radio], [type=checkbox])")) return true;
  if (key === " " && shiftKey) return isOn("aside");
  if (key === " " || key === "Enter") return isOn("button, summary, a, aside");
  return /^(Arrow|Page|Home|End)/.test(key) && isOn(key.startsWith("Arrow") ? "aside, input" : "aside");
}

/** @param {App} app */
export function watchKeys({ store, commands }) {
  const { act } = store;
  for (const [keys, meaning] of HELP) {
    find("keys").append(
      make("dt", {}, ...keys.split(" ").flatMap((key) => [make("kbd", {}, key), " "])),
      make("dd", {}, meaning),
    );
  }
  const help = () => openDialog(store, "help");
  find("open-help").onclick = help;

  /** @type {(right: number, up: number) => (shift: boolean) => void} */
  const pan = (right, up) => (shift) =>
    shift ? act.nudge([right, up]) : act.pan([-PAN_PIXELS * right, PAN_PIXELS * up]);
  /** @type {Record<string, (shift: boolean) => unknown>} */
  const actions = {
    "enter": () => act.playOrPause(),
    " ": (shift) => commands.step(shift ? -1n : 1n),
    "pageup": () => act.leap(true),
    "pagedown": () => act.leap(false),
    "home": () => act.rewind(),
    "end": () => act.showMove(null),
    "arrowleft": pan(-1, 0),
    "arrowright": pan(1, 0),
    "arrowup": pan(0, 1),
    "arrowdown": pan(0, -1),
    "+": () => act.zoomBy(1),
    "=": () => act.zoomBy(1),
    "-": () => act.zoomBy(-1),
    "f": () => act.fit(),
    "[": () => act.changePace(-1),
    "]": () => act.changePace(1),
    "b": () => act.readyBox(!store.state.boxing),
    "c": () => act.showGrain(!store.state.grain),
    "g": () => find("go-text").focus(),
    "i": () => act.inspectMiddle(),
    "escape": () => {
      if (document.activeElement === find("go-text")) return find("board").focus({ preventScroll: true });
      act.stop();
      act.closeInspector();
      act.readyBox(false);
    },
    "?": help,
  };
  const actionFor = (/** @type {KeyboardEvent} */ event) => {
    const [key, isShortcut] = [event.key?.toLowerCase(), event.ctrlKey || event.metaKey || event.altKey];
    const isOurs = !isShortcut && Object.hasOwn(actions, key) && !document.querySelector("dialog[open]");
    if (!isOurs || isForFocus(event)) return null;
    event.preventDefault();
    return actions[key];
  };
  addEventListener("keydown", (event) => actionFor(event)?.(event.shiftKey));
  // Some browsers press a button when Space comes up, whatever became of its going down.
  addEventListener("keyup", (event) => event.key === " " && actionFor(event));
}
