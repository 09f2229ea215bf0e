// The rarer rules. Each control names its rule in `data-rule`, as the command line's flag does.

import { find } from "../dom.js";
import { showValue } from "./controls.js";
import { changeBoard, changeRule, changeWalk } from "./edits.js";

/** @import {Description} from "../protocol.js" */
/** @import {Editing} from "./controls.js" */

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
      // The ticks of one rule make a list.
      const own = controls.filter(
        ({ dataset, type, checked }) => dataset.rule === rule && (type !== "checkbox" || checked),
      );
      const value = own.map((it) => it.value).join();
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

  return ({ spec, board }) => {
    const [rules, size] = [(spec.game ?? spec.walk).more ?? {}, board.split(":")[1]];
    find("game-rules").hidden = Boolean(spec.walk);
    find("walk-rules").hidden = !spec.walk;
    find("board-width-field").hidden = !size;
    find("within-field").hidden = board.startsWith("inward");
    find("last-move-field").hidden = !rules.blocking;
    showValue(width, size ?? "");
    showValue(keys, spec.walk?.prefer ?? "");
    for (const control of controls) {
      const value = rules[control.dataset.rule ?? ""] ?? "";
      if (control.type === "checkbox") control.checked = value.split(",").includes(control.value);
      else showValue(control, value.replace(/,$/, ""));
    }
  };
}
