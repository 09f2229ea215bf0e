// The button that makes a drag draw a box, and the card that offers what to do with one.

import { find, setText } from "./dom.js";
import { grouped, roughly } from "./format.js";
import { cameraOf } from "./state/derived.js";

/** @import {State} from "./state/state.js" */
/** @import {App} from "./types.js" */

/** @param {State} state */
function wordsFor(state) {
  const { box } = state;
  if (!box) return "Drag a box on the board.";
  const count = (/** @type {number} */ pixels) => {
    const log2 = Math.log2(pixels) - box.zoom;
    return log2 < 20 ? grouped(Math.max(1, Math.round(2 ** log2))) : roughly(log2 * Math.log10(2));
  };
  return `${count(box.width)} by ${count(box.height / cameraOf(state).slant[1])} cells`;
}

/** @param {App} app */
export function startBox({ store }) {
  const { act } = store;
  /** @type {(action: () => void) => () => void} The card is about to go, and the focus must not go with it. */
  const closing = (action) => () => {
    find("board").focus({ preventScroll: true });
    action();
  };
  find("select-box").onclick = () => act.readyBox(!store.state.boxing);
  find("zoom-to-box").onclick = closing(act.zoomToBox);
  find("drop-box").onclick = closing(() => act.readyBox(false));
  store.watch(
    ({ box, boxing }) => [box, boxing],
    (state) => {
      const { box, boxing } = state;
      find("select-box").ariaPressed = `${boxing}`;
      find("board").classList.toggle("boxing", boxing);
      find("box-card").hidden = !box && !boxing;
      const camera = cameraOf(state);
      const isLow = box !== null && !boxing && camera.project(box.x, box.y)[1] > camera.height / 2;
      find("tray").classList.toggle("high", isLow);
      for (const id of ["zoom-to-box", "save-box"]) find(id).hidden = boxing;
      setText(find("box-text"), wordsFor(state));
    },
  );
}
