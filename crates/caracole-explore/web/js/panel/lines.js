// A list of lines that is folded away under its title.

import { find, make } from "../dom.js";

/**
 * @param {string} id Of a `details` with a summary and a list.
 * @param {string} title
 * @param {string[]} lines With none, it is hidden.
 */
export function showLines(id, title, lines = []) {
  const [summary, list] = find(id).children;
  find(id).hidden = !lines.length;
  summary.textContent = `${title} (${lines.length})`;
  list.replaceChildren(...lines.map((line) => make("li", {}, line)));
}
