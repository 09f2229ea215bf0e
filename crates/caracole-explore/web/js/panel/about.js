// The game in plain words.

import { find, make, setText } from "../dom.js";
import { grouped, listed, pieceName } from "../format.js";
import { titleOf } from "./modes.js";

/** @import {App} from "../types.js" */
/** @import {Description, WalkSpec} from "../protocol.js" */

const MOST_NAMED = 3;

/** @type {Record<string, string>} */
const AVOIDING = {
  others: "no enemy attacks",
  all: "no piece attacks, not even one of their own",
  previous: "is safe from the army that moves next, as in rock-paper-scissors",
  next: "is safe from the army that has just moved",
};

/** @param {Description} description */
function placing({ armies, spec }) {
  const rule = spec.game?.attacks ?? "";
  const kinds = new Set(armies.map(({ piece }) => pieceName(piece.name)));
  const [kind] = kinds;
  const piece = kinds.size === 1 && /^[^aeiou(][a-z]*$/.test(kind) ? kind : "piece";
  if (armies.length === 1) {
    const which = rule === "all" ? " that none of them attacks" : "";
    return `one army puts ${piece} after ${piece} on the lowest empty cell${which}`;
  }
  const players = armies.length > MOST_NAMED ? `${armies.length} armies` : listed(armies.map(({ name }) => name));
  const which = AVOIDING[rule] ?? "is safe from the armies that they avoid";
  return `${players} take turns to put a ${piece} on the lowest empty cell that ${which}`;
}

/**
 * @param {WalkSpec} walk
 * @param {Description} description
 */
function walking({ piece, start, visits = 1, step_back: stepBack, prefer }, { walker }) {
  const goes = `${walker?.rides.length ? "moves" : "leaps"} to ${prefer === "label" ? "the lowest" : "a"} cell`;
  const open = visits > 1 ? `has visited fewer than ${visits} times` : "has not yet visited";
  const end = stepBack ? "stepping back when there is none" : "until there is none";
  return `the ${pieceName(piece)} starts on ${grouped(start ?? 1)} and always ${goes} that it ${open}, ${end}`;
}

/**
 * Links to a game's entries.
 * @param {string[]} entries
 */
function oeisLinks(entries) {
  return entries.flatMap((id, index) => [
    index ? ", " : "",
    make("a", { href: `https://oeis.org/${id}`, target: "_blank", rel: "noopener" }, id),
  ]);
}

/** @param {App} app */
export function startAbout({ store, catalogue }) {
  store.watch(
    ({ game }) => [game],
    ({ game }) => {
      if (!game) return;
      const [{ walk }, title] = [game.spec, titleOf(game, catalogue)];
      const numbering = `On a board numbered ${game.numbering}`;
      const rule = `${numbering}, ${walk ? walking(walk, game) : placing(game)}.`;
      document.title = `${title} · Caracole`;
      setText(find("title"), title);
      setText(find("rule"), [rule, ...game.variants].join(" "));
      find("oeis").replaceChildren(...(game.oeis.length ? ["In the OEIS: ", ...oeisLinks(game.oeis)] : []));
    },
  );
}
