// Share links. `docs/explorer.md` describes them, and every version must go on opening.

import { FARTHEST_ZOOM, NEAREST_ZOOM } from "./camera.js";

/** @import {Catalogue, Spec} from "../protocol.js" */
/** @import {Frame, View} from "./camera.js" */
/**
 * @typedef {{spec?: Spec, cells?: bigint, exact?: boolean, view?: View, frame?: Frame, move?: bigint,
 *   circles?: boolean, grain?: boolean, closed?: boolean, proved?: boolean, tour?: string}} Link
 */

const LONGEST = 200_000;
const MOST_CELLS = 10n ** 16n;
const NEWEST_VERSION = 3;
/** The rules from version 2 on, which have the names of their flags. */
const MORE_RULES = {
  game: "within turns opening spirals blocking moves shared-cursor first".split(" "),
  walk: "within forbid first".split(" "),
};
const FIELDS = [
  ...Object.values(MORE_RULES).flat(),
  ..."v piece name colour attacks board cells exact walk start visits stepback prefer".split(" "),
  ..."x y zoom radius move shape view closed proved tour".split(" "),
];

/** @param {bigint} thousandths */
function decimal(thousandths) {
  const size = thousandths < 0n ? -thousandths : thousandths;
  const fraction = `.${`${size % 1000n}`.padStart(3, "0")}`.replace(/\.?0*$/, "");
  return `${thousandths < 0n ? "-" : ""}${size / 1000n}${fraction}`;
}

/**
 * @param {Link} link
 * @param {Catalogue} catalogue
 */
export function writeLink(link, catalogue) {
  const { spec, cells, exact, view, frame, move, circles, grain, closed, proved, tour } = link;
  const { game, walk } = spec ?? {};
  const fields = new URLSearchParams({ v: `${(game ?? walk)?.version ?? 1}` });
  /** @type {(name: string, value: unknown, usual?: unknown) => unknown} */
  const add = (name, value, usual) => value === undefined || value === usual || fields.append(name, `${value}`);
  if (game) {
    game.army.forEach(({ piece }) => add("piece", piece));
    add("attacks", game.attacks);
    for (const key of /** @type {const} */ (["name", "colour"])) {
      const changed = game.army.some((army, index) => army[key] !== catalogue.armies[index][key]);
      if (changed) game.army.forEach((army) => add(key, army[key]));
    }
  }
  if (!walk) {
    add("cells", cells);
    add("exact", exact ? 1 : undefined);
  } else {
    add("walk", walk.piece);
    add("start", walk.start, walk.more?.first ?? "1");
    add("visits", walk.visits, 1);
    add("stepback", Number(walk.step_back ?? 0), 0);
    add("prefer", walk.prefer, "label");
  }
  add("board", (game ?? walk)?.board, "square");
  Object.entries((game ?? walk)?.more ?? {}).forEach(([rule, value]) => add(rule, value));
  const centre = view ?? frame;
  add("x", centre && decimal(centre.x));
  add("y", centre && decimal(centre.y));
  add("zoom", view?.zoom);
  add("radius", frame?.radius);
  add("move", move);
  add("shape", circles ? "circles" : undefined);
  add("view", grain && !walk ? "grain" : undefined);
  add("closed", closed && !walk ? 1 : undefined);
  add("proved", proved ? 1 : undefined);
  add("tour", tour);
  return `#${fields}`;
}

/** @typedef {(name: string, form?: RegExp) => string | undefined} Getter */

/**
 * @param {URLSearchParams} fields
 * @returns {Getter} It gives a field's value, which must have a form.
 */
function getterOf(fields) {
  /** @type {Getter} */
  const get = (name, form) => {
    const value = fields.get(name) ?? undefined;
    if (value !== undefined && form && !form.test(value)) throw new Error(`the value of “${name}” is damaged`);
    return value;
  };
  const version = get("v", /^\d{1,4}$/) ?? "1";
  if (+version < 1 || +version > NEWEST_VERSION) {
    throw new Error(`it is a version ${version} link, and this explorer reads up to version ${NEWEST_VERSION}`);
  }
  return get;
}

/**
 * The size and the view in some fields, which are all that a picture adds to its game.
 * @param {string} text
 * @returns {Link}
 */
export function readView(text) {
  const get = getterOf(new URLSearchParams(text));
  const [x, y] = ["x", "y"].map((name) => {
    const [whole, fraction = ""] = (get(name, /^-?\d{1,10001}(\.\d{1,3})?$/) ?? "0").split(".");
    return BigInt(whole + fraction.padEnd(3, "0"));
  });
  const [zoom, radius] = [get("zoom", /^-?\d{1,5}(\.\d+)?$/), get("radius", /^\d{1,10001}$/)];
  if (zoom && (+zoom > NEAREST_ZOOM || +zoom < FARTHEST_ZOOM)) throw new Error("its zoom is out of range");
  const [digits, power = "0"] = get("cells", /^[1-9](\d{0,16}|e\d\d?)$/)?.split("e") ?? [];
  const [cells, move] = [digits ? BigInt(digits) * 10n ** BigInt(power) : undefined, get("move", /^\d{1,19}$/)];
  return {
    cells: cells && cells > MOST_CELLS ? MOST_CELLS : cells,
    exact: get("exact") === "1",
    view: zoom ? { x, y, zoom: Math.round(1000 * +zoom) / 1000 } : undefined,
    frame: radius && !zoom ? { x, y, radius: BigInt(radius) } : undefined,
    move: move ? BigInt(move) : undefined,
    circles: get("shape") === "circles",
    grain: get("view") === "grain",
    closed: get("closed") === "1",
    proved: get("proved") === "1",
  };
}

/** @param {string} text Mail and chat programs cut long links, and what is left may name another game. */
function isCutShort(text) {
  const last = text.slice(text.lastIndexOf("&") + 1);
  const isPartOfName = last !== "" && FIELDS.some((name) => `${name}=`.startsWith(last)) && last !== "name=";
  return isPartOfName || /%[0-9a-f]?$/i.test(last);
}

/**
 * The engine checks the game itself.
 * @param {string} hash
 * @returns {Link}
 */
export function readLink(hash) {
  if (hash.length > LONGEST) throw new Error("it is longer than 200,000 characters");
  if (isCutShort(hash.slice(1))) throw new Error("it has been cut short");
  const fields = new URLSearchParams(hash.slice(1));
  const get = getterOf(fields);

  // A plus that was typed into an address arrives as a space.
  const compound = (/** @type {string} */ piece) => piece.replaceAll(" ", "+");
  const [walker, board] = [compound(get("walk") ?? ""), get("board")];
  const [names, colours] = [fields.getAll("name"), fields.getAll("colour")];
  const army = fields
    .getAll("piece")
    .map((piece, index) => ({ piece: compound(piece), name: names[index], colour: colours[index] }));
  const variant = { visits: Number(get("visits", /^\d{1,9}$/) ?? 1), step_back: get("stepback", /^[01]$/) === "1" };
  const rules = [...fields].filter(([name]) => MORE_RULES[walker ? "walk" : "game"].includes(name));
  const more = rules.length ? { more: Object.fromEntries(rules) } : {};
  const walk = { piece: walker, board, start: get("start"), prefer: get("prefer"), ...variant, ...more };
  const spec = walker
    ? { walk }
    : army.length
      ? { game: { army, board, attacks: get("attacks"), ...more } }
      : undefined;
  return { ...readView(hash.slice(1)), spec, tour: get("tour") };
}

/**
 * The part from `#` on, if a text is a link and nothing else. Mail may have put it in brackets, or broken its line.
 * @param {string} text
 */
export function linkIn(text) {
  const joined = text.trim().replace(/\s*\n\s*/g, "");
  const [, address, hash] = /^<?((?:https?|file):[^#\s]*)?(#[^\s<>]*)?>?$/.exec(joined) ?? [];
  return address || /^#(v|piece|walk|tour)=/.test(hash) ? (hash ?? "#") : null;
}
