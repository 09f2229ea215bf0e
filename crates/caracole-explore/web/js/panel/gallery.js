// The presets, as pictures that the engine makes when the gallery is first opened.

import { find, make } from "../dom.js";
import { penOf } from "../draw/pen.js";
import { openDialog } from "../messages.js";
import { modes } from "./modes.js";

/** @import {App} from "../types.js" */

/** @param {App} app */
export function startGallery({ store, commands, catalogue }) {
  const [dialog, body] = [find("gallery", HTMLDialogElement), find("gallery-body")];
  const fill = async () => {
    const games = modes(catalogue).filter(({ spec }) => spec.game);
    /** @type {boolean[]} A game opens in the colours of its picture. */
    const hasGrain = [];
    const canvases = games.map(({ group, title, spec }, index) => {
      const canvas = make("canvas", { width: 1, height: 1 });
      const choose = () => {
        dialog.close();
        commands.play(() => spec, hasGrain[index]);
      };
      if (group !== games[index - 1]?.group) body.append(make("h3", {}, group));
      body.append(make("button", { className: "quiet", onclick: choose }, canvas, title));
      return canvas;
    });
    for (const [index, { spec }] of games.entries()) {
      if (!spec.game) continue;
      const [{ side, grain }, pixels] = await commands.boardless.askForData("thumbnail", spec.game);
      hasGrain[index] = grain;
      const image = new ImageData(Uint8ClampedArray.from(pixels), side);
      penOf(Object.assign(canvases[index], { width: side, height: side })).putImageData(image, 0, 0);
    }
  };
  find("open-gallery").onclick = () => {
    openDialog(store, "gallery");
    if (!body.firstChild) fill();
  };
}
