// How the editor's controls show a value. None is ever replaced, so no focus, click or keystroke is lost.

import { keepItems } from "../dom.js";
import { capitalised, pieceName } from "../format.js";

/** @import {Description, Spec} from "../protocol.js" */
/** @import {App} from "../types.js" */
/** @typedef {(change: (game: Description) => Spec) => Promise<void>} Edit */
/** @typedef {App & {play: Edit, restyle: Edit}} Editing */

/** @type {WeakSet<EventTarget>} Fields that the user has typed in, and not yet left. */
let beingTyped = new WeakSet();

/** @param {HTMLElement} editor */
export function watchTyping(editor) {
  // It must know before the field's own listener does, whose edit may be refused at once.
  editor.addEventListener("input", ({ target }) => target && beingTyped.add(target), { capture: true });
  editor.addEventListener("focusout", ({ target }) => target && beingTyped.delete(target));
}

/** What was being typed was for another game. */
export function dropTyping() {
  beingTyped = new WeakSet();
}

/**
 * @param {HTMLInputElement} field
 * @param {string} value
 */
export function showValue(field, value) {
  if (field.value !== value && !(beingTyped.has(field) && field === document.activeElement)) field.value = value;
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} choices
 * @param {string} value It joins the choices, if it is not among them.
 * @param {(choice: string) => string} nameOf
 */
export function showChoice(menu, choices, value, nameOf = (choice) => choice) {
  const all = [...new Set([...choices, value])];
  keepItems(menu, all.length, () => new Option());
  all.forEach((choice, index) => {
    const option = menu.options[index];
    if (option.value !== choice) Object.assign(option, { value: choice, text: capitalised(nameOf(choice)) });
  });
  menu.value = value;
}

/**
 * @param {HTMLSelectElement} menu
 * @param {App} app
 * @param {string} piece
 */
export function showPiece(menu, { catalogue: { pieces } }, piece) {
  const spellings = pieces.map(({ spelling }) => spelling);
  showChoice(menu, spellings, piece, (it) => pieces.find(({ spelling }) => spelling === it)?.name ?? pieceName(it));
}
