// Says what is on the cell being pointed at, and why.

import { find, make, swatch } from "./dom.js";
import { grouped, pieceName } from "./format.js";
import { coalesced, whenChanged } from "./tasks.js";

/** @import {App} from "./app.js" */
/** @import {Run} from "./run.js" */
/** @import {Story} from "./protocol.js" */
/** @import {Cell} from "./types.js" */

/**
 * @param {Run} run
 * @param {Story} story
 */
function details({ description, moment }, { army, move, reasons }) {
  if (army === null || move === null) return reasons.map((reason) => make("p", { className: "note" }, reason));
  const { name, colour, piece } = description.armies[army];
  const when = moment && BigInt(move) > BigInt(moment.move) ? "will come" : "placed";
  return [make("p", {}, swatch(colour), `${name}’s ${pieceName(piece.name)}, ${when} on move ${grouped(move)}`)];
}

/**
 * @param {App} app
 * @param {() => void} redraw
 * @returns {(cell: Cell | null) => Promise<void>} Asks about a cell, or about none.
 */
export function startInspector(app, redraw) {
  /** @type {Cell | null} */
  let wanted = null;
  const refresh = coalesced(async () => {
    const [{ run }, cell, card] = [app, wanted, find("inspector")];
    const story = run?.progress && cell && (await run.engine.ask("cell", cell));
    app.inspected = story && cell ? { cell, story } : null;
    card.hidden = !story;
    if (story && cell) {
      const empty = story.blockers.length ? (run.moment ? " will stay empty" : " is empty") : "";
      const place = make("p", { className: "note" }, `x = ${grouped(cell[0])},  y = ${grouped(cell[1])}`);
      card.replaceChildren(make("strong", {}, `Cell ${grouped(story.label)}${empty}`), place, ...details(run, story));
    }
    redraw();
  });
  app.changed.on(
    whenChanged(
      () => [app.run],
      () => (wanted = null),
    ),
  );
  app.changed.on(whenChanged(() => [app.run, app.run?.progress, app.run?.moment], refresh));
  return async (cell) => {
    if (`${cell}` === `${wanted}`) return;
    wanted = cell;
    await refresh();
  };
}
