// The rarer rules. Each control names its rule in `data-rule`, as the command line's flag does.

import { find } from "../dom.js";
import { showValue } from "./controls.js";
import { changeBoard, changeRule, changeWalk } from "./edits.js";

/** @import {Description} from "../protocol.js" */
/** @import {Editing} from "./controls.js" */

/** @type {(control: HTMLInputElement) => string} One with `data-item` has the number of an item such as gap:2. */
const itemOf = ({ dataset, value }) => (dataset.item ? `${dataset.item}:${value.replace(/[\s,]/g, "")}` : value);

/** @type {(item: string, list: string) => string} */
const numberAfter = (item, list) => list.split(`${item}:`)[1]?.split(",")[0] ?? "";

/**
 * @param {Editing} editing
 * @returns {(game: Description) => void} Shows a game or a walk.
 */
export function startMoreRules({ play }) {
  const section = find("more-rules", HTMLDetailsElement);
  const controls = [...section.querySelectorAll("input")].filter(({ dataset }) => dataset.rule);
  const [width, keys] = ["board-width", "walk-keys"].map((id) => find(id, HTMLInputElement));
  for (const control of controls) {
    const rule = control.dataset.rule ?? "";
    control.onchange = () => {
      // The controls of one rule make a list.
      const own = controls.filter(
        ({ dataset, type, checked }) => dataset.rule === rule && (type !== "checkbox" || checked),
      );
      const value = own
        .filter((it) => it.value.trim())
        .map(itemOf)
        .join();
      play((game) => changeRule(game, rule, value));
    };
  }
  width.onchange = () => {
    const { value } = width;
    play((game) => changeBoard(game, `${game.board.split(":")[0]}:${value}`));
  };
  keys.onchange = () => {
    const prefer = keys.value;
    play((game) => changeWalk(game, { prefer }));
  };

  return ({ spec, board, width: size }) => {
    const rules = (spec.game ?? spec.walk).more ?? {};
    find("game-rules").hidden = Boolean(spec.walk);
    find("walk-rules").hidden = !spec.walk;
    find("board-width-field").hidden = !size;
    find("within-field").hidden = board.startsWith("inward");
    find("last-move-field").hidden = !rules.blocking;
    showValue(width, size ? `${size}` : "");
    showValue(keys, spec.walk?.prefer ?? "");
    for (const control of controls) {
      const value = rules[control.dataset.rule ?? ""] ?? "";
      if (control.type === "checkbox") control.checked = value.split(",").includes(control.value);
      else
        showValue(control, control.dataset.item ? numberAfter(control.dataset.item, value) : value.replace(/,$/, ""));
    }
  };
}
