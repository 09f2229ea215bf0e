// A row for each army: its colour, name and piece, and its place in the order.

import { find, keepItems, make } from "../dom.js";
import { showPiece, showValue } from "./controls.js";
import { addArmy, changeArmy, removeArmy, renameArmy, swapArmies } from "./edits.js";
import { paint } from "./painter.js";

/** @import {Description} from "../protocol.js" */
/** @import {Editing} from "./controls.js" */

/**
 * @param {Editing} editing
 * @param {number} index
 */
function makeRow(editing, index) {
  const [{ play, restyle, catalogue }, army] = [editing, `army ${index + 1}`];
  const colour = make("input", { id: `colour-${index}`, type: "color", ariaLabel: `Colour of ${army}` });
  const name = make("input", { id: `name-${index}`, maxLength: 60, autocomplete: "off", ariaLabel: `Name of ${army}` });
  const piece = make("select", { id: `piece-${index}`, ariaLabel: `Piece of ${army}` });
  /** @type {(value: string) => Promise<void>} */
  const rename = (value) => restyle((game) => renameArmy(game, index, value, catalogue.armies));
  /** @type {(key: "colour" | "piece", value: string) => (game: Description) => ReturnType<typeof changeArmy>} */
  const withNew = (key, value) => (game) => changeArmy(game, index, { [key]: value });
  colour.oninput = () => restyle(withNew("colour", colour.value));
  // A name that cannot be used may be on its way to one that can, so only the finished name is complained of.
  name.oninput = () => rename(name.value).catch(() => {});
  let finishedName = "";
  name.onfocus = () => (finishedName = name.value);
  name.addEventListener("change", async () => {
    const [typed, former] = [name.value, finishedName];
    await rename(typed).catch(async (error) => {
      await rename(former);
      throw error;
    });
    finishedName = typed;
  });
  piece.onchange = () => play(withNew("piece", piece.value));

  /** The focus goes with the army, so that another press moves it further. */
  const moveTo = async (/** @type {number} */ place) => {
    await play((game) => swapArmies(game, index, place));
    const [pressed, opposite] = place < index ? ["up", "down"] : ["down", "up"];
    if (document.activeElement !== find(`${pressed}-${index}`)) return;
    const onward = find(`${pressed}-${place}`, HTMLButtonElement);
    (onward.disabled ? find(`${opposite}-${place}`) : onward).focus();
  };
  /** @type {(id: string, text: string, purpose: string, onclick: () => unknown) => HTMLElement} */
  const action = (id, text, purpose, onclick) =>
    make("button", { id: `${id}-${index}`, className: "quiet", ariaLabel: `${purpose}: ${army}`, onclick }, text);
  const actions = [
    action("up", "↑ Earlier", "Earlier", () => moveTo(index - 1)),
    action("down", "↓ Later", "Later", () => moveTo(index + 1)),
    action("remove", "Remove", "Remove", () => play((game) => removeArmy(game, index))),
    action("paint", "Paint…", "Paint", () =>
      paint(
        editing,
        (it) => withNew("piece", it),
        (it) => it.armies[index].piece,
      ),
    ),
  ];
  return make("div", { className: "army-row" }, colour, name, piece, make("div", { className: "actions" }, ...actions));
}

/**
 * @param {Editing} editing
 * @returns {(game: Description) => void} Shows a game.
 */
export function startArmies(editing) {
  const [{ play, catalogue }, rows, add] = [editing, find("army-rows"), find("add-army", HTMLButtonElement)];
  add.onclick = () => play((game) => addArmy(game, catalogue.armies));
  return (game) => {
    const [{ armies }, focused] = [game, rows.contains(document.activeElement) && document.activeElement];
    keepItems(rows, armies.length, (index) => makeRow(editing, index));
    armies.forEach(({ name, colour, piece }, index) => {
      showValue(find(`colour-${index}`, HTMLInputElement), colour);
      showValue(find(`name-${index}`, HTMLInputElement), name);
      showPiece(find(`piece-${index}`, HTMLSelectElement), editing, piece.name);
      find(`up-${index}`, HTMLButtonElement).disabled = index === 0;
      find(`down-${index}`, HTMLButtonElement).disabled = index === armies.length - 1;
      find(`remove-${index}`, HTMLButtonElement).disabled = armies.length === 1;
    });
    add.disabled = armies.length >= catalogue.armies.length;
    // The button that had the focus may be gone, or have nothing left to do.
    if (focused && (!focused.isConnected || focused.matches(":disabled"))) add.focus({ preventScroll: true });
  };
}
