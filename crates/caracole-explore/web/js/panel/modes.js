// The games and walks on the menu, and their titles.

import { capitalised, listed, pieceName } from "../format.js";

/** @import {Catalogue, Description, Preset, Spec} from "../protocol.js" */
/** @typedef {{name: string, group: string, title: string, spec: Spec}} Mode */

const WALKERS = ["knight", "zebra", "antelope"];
/** Each walks by one rule more, and is named as the command line takes it. */
const VARIANT_WALKS = [
  { name: "knight --prefer prime", title: "Prime knight", walk: { piece: "knight", prefer: "prime" } },
  {
    name: "king --prefer max:divisors",
    title: "King, by most divisors",
    walk: { piece: "king", prefer: "max:divisors" },
  },
  {
    name: "knight --forbid crossing",
    title: "Uncrossed knight",
    walk: { piece: "knight", more: { forbid: "crossing" } },
  },
];
const CLASSIC_GROUPS = 3;
const COUNTS = ["", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"];

/**
 * Such as "Three knights" or "Knight and zebra".
 * @param {string[]} pieces
 */
function lineUp(pieces) {
  const names = pieces.map(pieceName);
  if (names.length === 1 || new Set(pieces).size > 1)
    return names.length > 5 ? `${names.length} armies` : capitalised(listed(names));
  return `${COUNTS[names.length] ?? names.length} ${names[0]}${names[0].endsWith("z") ? "es" : "s"}`;
}

/** @param {Preset} preset Its pieces are its title, if they tell it from the others. */
function presetTitle({ name, game: { army, attacks, board, more } }) {
  const pieces = army.map(({ piece }) => piece);
  const isVariant = more || board !== "square" || pieces.some((piece) => piece.includes("/"));
  if (!isVariant && attacks === "previous") return `${lineUp(pieces)} in a cycle`;
  if (!isVariant && attacks === "others" && !/\d/.test(name)) return lineUp(pieces);
  return capitalised(name.replaceAll("-", " "));
}

/**
 * @param {Catalogue} catalogue
 * @returns {Mode[]}
 */
export function modes({ presets }) {
  const games = presets.map((it) => ({
    name: it.name,
    group: it.group,
    title: presetTitle(it),
    spec: { game: it.game },
  }));
  const walks = WALKERS.map((piece) => ({
    name: `walk ${piece}`,
    group: "Walks",
    title: `Trapped ${piece}`,
    spec: { walk: { piece } },
  }));
  const variants = VARIANT_WALKS.map(({ name, title, walk }) => ({
    name: `walk ${name}`,
    group: "Walks",
    title,
    spec: { walk },
  }));
  const later = [...new Set(games.map(({ group }) => group))][CLASSIC_GROUPS];
  const split = games.findIndex(({ group }) => group === later);
  return [...games.slice(0, split), ...walks, ...variants, ...games.slice(split)];
}

/**
 * @param {Description} description
 * @param {Catalogue} catalogue
 */
export function modeOf({ walker, preset, arguments: words }, catalogue) {
  return modes(catalogue).find(({ name }) => name === (walker ? `walk ${words}` : preset));
}

/**
 * @param {Description} description
 * @param {Catalogue} catalogue
 */
export function titleOf(description, catalogue) {
  const { walker, armies, arguments: words } = description;
  const hasMore = description.spec.game?.more;
  const twist = hasMore ? ", with more rules" : words.includes("--attacks") ? ", with other attacks" : "";
  const own = walker ? `The ${pieceName(walker.name)}’s walk` : lineUp(armies.map(({ piece }) => piece.name)) + twist;
  return modeOf(description, catalogue)?.title ?? own;
}
