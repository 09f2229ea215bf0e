// Share links. `docs/explorer.md` describes them, and every version must go on opening.

import { FARTHEST_ZOOM, NEAREST_ZOOM } from "./camera.js";

/** @import {Catalogue, Spec} from "./protocol.js" */
/** @import {View} from "./camera.js" */
/** @typedef {{spec: Spec, cells?: string, view?: View, move?: bigint, circles?: boolean, proved?: boolean}} Link */

const LONGEST = 200_000;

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
export function writeLink({ spec: { game, walk }, cells, view, move, circles, proved }, catalogue) {
  const fields = new URLSearchParams({ v: "1" });
  /** @type {(name: string, value: unknown, usual?: unknown) => unknown} */
  const add = (name, value, usual) => value === undefined || value === usual || fields.append(name, `${value}`);
  if (game) {
    game.army.forEach(({ piece }) => add("piece", piece));
    add("attacks", game.attacks);
    for (const key of /** @type {const} */ (["name", "colour"])) {
      const changed = game.army.some((army, index) => army[key] !== catalogue.armies[index][key]);
      if (changed) game.army.forEach((army) => add(key, army[key]));
    }
    add("cells", cells);
  } else {
    add("walk", walk.piece);
    add("start", walk.start, "1");
    add("visits", walk.visits, 1);
    add("stepback", Number(walk.step_back ?? 0), 0);
    add("prefer", walk.prefer, "label");
  }
  add("board", (game ?? walk).board, "square");
  add("x", view && decimal(view.x));
  add("y", view && decimal(view.y));
  add("zoom", view?.zoom);
  add("move", move);
  add("shape", circles ? "circles" : undefined);
  add("proved", proved ? 1 : undefined);
  return `#${fields}`;
}

/**
 * The engine checks the game itself.
 * @param {string} hash
 * @returns {Link}
 */
export function readLink(hash) {
  if (hash.length > LONGEST) throw new Error("it is longer than 200,000 characters");
  const fields = new URLSearchParams(hash.slice(1));
  /** @type {(name: string, form?: RegExp) => string | undefined} */
  const get = (name, form) => {
    const value = fields.get(name) ?? undefined;
    if (value !== undefined && form && !form.test(value)) throw new Error(`the value of “${name}” is damaged`);
    return value;
  };
  const version = get("v", /^\d{1,4}$/) ?? "1";
  if (version !== "1") throw new Error(`it is a version ${version} link, and this explorer reads version 1`);

  // A plus that was typed into an address arrives as a space.
  const compound = (/** @type {string} */ piece) => piece.replaceAll(" ", "+");
  const [walker, board] = [compound(get("walk") ?? ""), get("board")];
  const [names, colours] = [fields.getAll("name"), fields.getAll("colour")];
  const army = fields
    .getAll("piece")
    .map((piece, index) => ({ piece: compound(piece), name: names[index], colour: colours[index] }));
  if (!walker && !army.length) throw new Error("it names no game");
  const variant = { visits: Number(get("visits", /^\d{1,9}$/) ?? 1), step_back: get("stepback", /^[01]$/) === "1" };
  const spec = walker
    ? { walk: { piece: walker, board, start: get("start"), prefer: get("prefer"), ...variant } }
    : { game: { army, board, attacks: get("attacks") } };

  const [x, y] = ["x", "y"].map((name) => {
    const [whole, fraction = ""] = (get(name, /^-?\d{1,10001}(\.\d{1,3})?$/) ?? "0").split(".");
    return BigInt(whole + fraction.padEnd(3, "0"));
  });
  const [zoom, move] = [get("zoom", /^-?\d{1,5}(\.\d+)?$/), get("move", /^\d{1,19}$/)];
  if (zoom && (+zoom > NEAREST_ZOOM || +zoom < FARTHEST_ZOOM)) throw new Error("its zoom is out of range");
  return {
    spec,
    cells: get("cells", /^[1-9](\d{0,16}|e\d\d?)$/),
    view: zoom ? { x, y, zoom: +zoom } : undefined,
    move: move ? BigInt(move) : undefined,
    circles: get("shape") === "circles",
    proved: get("proved") === "1",
  };
}
