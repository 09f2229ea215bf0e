// A chip for each army, with its count, and a card about it. A walk has its piece and its colours.

import { find, make, setText, swatch } from "../dom.js";
import { palette } from "../draw/palette.js";
import { capitalised, grouped, pieceName } from "../format.js";
import { cellsOf } from "../state/derived.js";
import { diagram } from "./diagram.js";

/** @import {Army, Figure} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */

/**
 * @param {Army} army
 * @param {boolean} hex
 * @param {HTMLElement} card
 */
function chip({ name, colour, ink, piece, avoids }, hex, card) {
  const button = make(
    "button",
    { className: "chip", ariaExpanded: "false" },
    swatch(colour),
    name,
    make("span", { className: "note" }),
  );
  const show = (/** @type {boolean} */ shown) => () => {
    [card.hidden, button.ariaExpanded] = [!shown, `${shown}`];
    const words = make("div", {}, make("strong", {}, `${name}: ${pieceName(piece.name)}`), make("p", {}, avoids));
    if (shown) card.replaceChildren(diagram(piece, { colour, ink }, hex), words);
  };
  const leave = (/** @type {PointerEvent} */ { pointerType }) => pointerType === "mouse" && show(false)();
  const click = () => {
    // Safari does not focus a button that is tapped, and without focus the card would never close.
    button.focus();
    show(true)();
  };
  return Object.assign(button, {
    onpointerenter: show(true),
    onfocus: show(true),
    onclick: click,
    onpointerleave: leave,
    onblur: show(false),
  });
}

/**
 * @param {Figure} walker
 * @param {boolean} hex
 */
function walkKey(walker, hex) {
  const ramp = make("div", { className: "ramp" });
  ramp.style.background = `linear-gradient(to right, ${palette.path})`;
  const ends = make("div", { className: "ends note" }, make("span", {}, "First move"), make("span", {}, "Last"));
  const words = make("div", {}, make("strong", {}, capitalised(pieceName(walker.name))), ramp, ends);
  return make(
    "div",
    { className: "walker" },
    diagram(walker, { colour: palette.walker, ink: palette.walkerInk }, hex),
    words,
  );
}

/** @param {App} app */
export function startLegend({ store }) {
  const legend = find("legend");
  const build = (/** @type {State} */ { game }) => {
    if (!game) return;
    const { armies, walker, isHex } = game;
    const card = make("div", { className: "army card", role: "status", hidden: true });
    if (walker) {
      legend.replaceChildren(walkKey(walker, isHex));
      legend.style.display = "block";
      return;
    }
    const empty = make(
      "span",
      { className: "chip" },
      swatch(palette.paper),
      "Empty",
      make("span", { className: "note" }),
    );
    legend.replaceChildren(card, ...armies.map((army) => chip(army, isHex, card)), empty);
    legend.style.display = "";
  };
  const count = (/** @type {State} */ state) => {
    const [{ game, progress, moment }, title] = [state, find("legend-title")];
    title.hidden = !game || Boolean(game.walker);
    if (!progress || title.hidden) return setText(title, "Playing…");
    const counts = (moment ?? progress).counts.map(BigInt);
    const placed = counts.reduce((sum, count) => sum + count, 0n);
    const whole = moment ? placed : cellsOf(state);
    setText(
      title,
      moment
        ? `Pieces after move ${grouped(placed)}`
        : whole === 1n
          ? "The first cell"
          : `The first ${grouped(whole)} cells`,
    );
    legend.querySelectorAll(".chip").forEach((element, index) => {
      const pieces = counts[index] ?? whole - placed;
      element.toggleAttribute("hidden", Boolean(moment) && index === counts.length);
      const share = whole ? ((100 * Number(pieces)) / Number(whole)).toFixed(1) : "0";
      if (element.lastChild) element.lastChild.textContent = `${grouped(pieces)} · ${share}%`;
    });
  };
  store.watch(({ game }) => [game], build);
  store.watch(({ game, progress, moment }) => [game, progress, moment], count);
}
