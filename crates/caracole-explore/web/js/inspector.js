// Says what is on the cell being pointed at, and why.

import { find, make, setText, swatch } from "./dom.js";
import { grouped, pieceName, shortened } from "./format.js";
import { cameraOf, storyOnShow } from "./state/derived.js";

/** @import {CellStory} from "./protocol.js" */
/** @import {State} from "./state/state.js" */
/** @import {App, Cell} from "./types.js" */

/**
 * @param {State} state
 * @param {CellStory} story
 */
function details({ game, moment }, { army, move, reasons }) {
  if (!game || army === null || move === null)
    return reasons.map((reason) => make("p", { className: "note" }, shortened(reason)));
  const { name, colour, piece } = game.armies[army];
  const when = moment && BigInt(move) > BigInt(moment.move) ? "will come" : "placed";
  return [make("p", {}, swatch(colour), `${name}’s ${pieceName(piece.name)}, ${when} on move ${grouped(move)}`)];
}

/**
 * Whether the card would hide less in the top right corner than in the top left.
 * @param {State} state
 * @param {Cell} cell It matters more than all the other marks.
 * @param {HTMLElement} card
 */
function isBetterOnRight(state, cell, { offsetWidth, offsetHeight }) {
  const [camera, { moment, story }] = [cameraOf(state), state];
  const others = moment ? [...moment.attacked, ...moment.choices.map((it) => it.cell)] : (story?.blockers ?? []);
  const hiddenFrom = (/** @type {number} */ edge) => {
    const isHidden = (/** @type {Cell | [string, string]} */ marked) => {
      const [[x, y], margin] = [camera.middleOf(marked), 10 + camera.scale / 2];
      return Math.abs(x - edge) < offsetWidth + margin && y < offsetHeight + margin;
    };
    return isHidden(cell) ? Infinity : others.filter(isHidden).length;
  };
  return hiddenFrom(camera.width) < hiddenFrom(0);
}

/** @param {App} app */
export function startInspector({ store }) {
  const [card, text] = [find("inspector"), find("inspector-text")];
  find("close-inspector").onclick = () => {
    store.act.closeInspector();
    find("board").focus({ preventScroll: true });
  };
  store.watch(
    (state) => [storyOnShow(state), state.moment],
    (state) => {
      const { moment } = state;
      const story = storyOnShow(state);
      card.hidden = !story;
      if (story) {
        const { cell, label, blockers, note, pinned } = story;
        const empty = blockers.length ? (moment ? " will stay empty" : " is empty") : "";
        text.replaceChildren(
          make("p", {}, make("strong", {}, `Cell ${grouped(label)}${empty}`)),
          make("p", { className: "note" }, `x = ${grouped(cell[0])}, y = ${grouped(cell[1])}`),
          ...details(state, story),
          ...(note ? [make("p", { className: "note" }, note)] : []),
        );
        find("close-inspector").hidden = !pinned;
        card.classList.toggle("right", isBetterOnRight(state, cell, card));
      }
      // A mouse on its way across the board would never let a screen reader finish.
      const lines = story?.pinned ? [...text.children].map((line) => line.textContent.replace(/\.?$/, ".")) : [];
      setText(find("spoken-cell"), lines.join(" "));
    },
  );
}
