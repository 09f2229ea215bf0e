// Go to, the scale and the zoom buttons.

import { find, onSubmit, setText } from "./dom.js";
import { roughly } from "./format.js";

/** @import {App} from "./types.js" */

/** @param {Promise<App>} starting A place that is typed before the page is ready waits for it. */
export function watchGoTo(starting) {
  const text = find("go-text", HTMLInputElement);
  text.onfocus = () => text.select();
  onSubmit("go", async () => {
    const { value } = text;
    // At once, so that the next key is the board's however long the answer takes.
    find("board").focus({ preventScroll: true });
    await (await starting).commands.goTo(value);
  });
}

/** @param {App} app */
export function startToolbar({ store }) {
  const { act } = store;
  find("zoom-in").onclick = () => act.zoomBy(1);
  find("zoom-out").onclick = () => act.zoomBy(-1);
  find("fit").onclick = () => act.fit();
  store.watch(
    ({ screen, view, progress }) => [screen, view.zoom, Boolean(progress)],
    ({ screen, view, progress }) => {
      const across = roughly((Math.log2(screen.width) - view.zoom) * Math.log10(2));
      if (progress) setText(find("scale"), `${across} cells across`);
    },
  );
}
