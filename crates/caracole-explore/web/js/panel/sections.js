// The panel's parts that open when they are asked for.

import { find } from "../dom.js";

/** @import {App} from "../types.js" */

/** @param {App} app */
export function startSections({ store }) {
  const change = find("change");
  const opener = find("open-change");
  opener.onclick = () => {
    change.hidden = !change.hidden;
    opener.ariaExpanded = `${!change.hidden}`;
    if (!change.hidden) find("settings").scrollIntoView({ block: "nearest" });
  };
  const measure = find("measure", HTMLDetailsElement);
  measure.ontoggle = () => store.act.measure(measure.open);

  // A walk's end is the point of it, so that needs no asking for.
  const ending = find("ending", HTMLDetailsElement);
  store.watch(
    ({ game }) => [Boolean(game?.walker)],
    ({ game }) => {
      const isWalk = Boolean(game?.walker);
      ending.open = isWalk;
      ending.classList.toggle("walk", isWalk);
      find("looks").hidden = isWalk;
    },
  );
  store.watch(
    ({ proof }) => [proof],
    ({ proof }) => (find("is-proved").hidden = proof !== "proved"),
  );
}
