// The board's colours, which come from the engine.

/** @import {Palette} from "../protocol.js" */

/** @type {Palette} It is set before anything is drawn. */
export let palette;

/** @param {Palette} given */
export function usePalette(given) {
  palette = given;
  document.documentElement.style.setProperty("--paper", given.paper);
  document.documentElement.style.setProperty("--highlight", given.highlight);
}
