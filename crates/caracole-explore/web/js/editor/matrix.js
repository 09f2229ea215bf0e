// Who attacks whom, as ticks and in words.

import { find, keepItems, make, setParagraphs, setText, swatch } from "../dom.js";
import { setAttack } from "./edits.js";

/** @import {Description} from "../protocol.js" */
/** @import {Editing} from "./controls.js" */

/**
 * @param {Editing} editing
 * @returns {(game: Description) => void} Shows a game.
 */
export function startMatrix({ play }) {
  const [heading, body] = [find("matrix-heading", HTMLTableRowElement), find("matrix-body", HTMLTableSectionElement)];
  /** @type {(army: number, victim: number) => HTMLElement} */
  const makeTick = (army, victim) => {
    const tick = make("input", { id: `attack-${army}-${victim}`, type: "checkbox" });
    tick.onchange = () => {
      const { checked } = tick;
      play((game) => setAttack(game, army, victim, checked));
    };
    return make("td", {}, tick);
  };
  const makeHead = () => make("th", { scope: "col" }, swatch(""), make("span", { className: "spoken" }));

  return ({ armies }) => {
    keepItems(heading, armies.length + 1, (column) => (column ? makeHead() : make("td")));
    keepItems(body, armies.length, () => make("tr"));
    armies.forEach(({ name, colour, keepsOut }, army) => {
      const [head, row] = [heading.cells[army + 1], body.rows[army]];
      const [dot, spoken] = head.querySelectorAll("span");
      [dot.style.background, spoken.textContent, head.title] = [colour, name, name];
      keepItems(row, armies.length + 1, (column) =>
        column ? makeTick(army, column - 1) : make("th", { scope: "row" }),
      );
      setText(row.cells[0], `${name} attacks`);
      row.querySelectorAll("input").forEach((tick, victim) => {
        Object.assign(tick, { checked: keepsOut[victim], ariaLabel: `${name} attacks ${armies[victim].name}` });
      });
    });
    setParagraphs(
      find("avoids"),
      armies.map(({ avoids }) => avoids),
    );
  };
}
