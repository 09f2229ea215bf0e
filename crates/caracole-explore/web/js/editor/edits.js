// Each edit makes the next game from the one on show. The engine checks what comes of it.

import { Problem } from "../tasks.js";

/** @import {ArmyDefault, Description, Spec, WalkSpec} from "../protocol.js" */
/** @typedef {{name: string, colour: string, piece: string, keepsOut: boolean[]}} Draft */

/** @type {(game: Description) => Draft[]} */
const draftsOf = ({ armies }) => armies.map((army) => ({ ...army, piece: army.piece.name }));

/** @type {(armies: Draft[]) => string} */
const matrixOf = (armies) => armies.map(({ keepsOut }) => keepsOut.map(Number).join("")).join();

/** @type {(game: Description, armies: Draft[], attacks?: string, more?: Record<string, string>) => Spec} */
const specOf = ({ board, spec }, armies, attacks = matrixOf(armies), more = spec.game?.more) => ({
  game: {
    board,
    attacks,
    ...(more && { more }),
    army: armies.map(({ name, piece, colour }) => ({ name, piece, colour })),
  },
});

/**
 * Each army keeps its own spiral and its turns. A new one gets the ordinary spiral, and the last turn.
 * @param {Description} game
 * @param {number[]} order The armies, by their present places.
 */
function rulesFor({ spec, armies }, order) {
  const more = spec.game?.more;
  if (!more) return undefined;
  const [spirals, turns] = [more.spirals?.split(","), more.turns?.split(",").map((army) => Number(army) - 1)];
  const round = turns && [...turns, armies.length].map((army) => order.indexOf(army) + 1).filter(Boolean);
  return {
    ...more,
    ...(spirals && { spirals: order.map((army) => spirals[army] ?? "east").join() }),
    ...(round && { turns: round.join() }),
  };
}

/**
 * A rule with a name, such as "others", says what it means for any number of armies, where a matrix does not.
 * @param {Description} game
 */
function namedRule({ spec, armies }) {
  const rule = spec.game?.attacks ?? "";
  return armies.length === 1 ? "others" : /^[a-z]+$/.test(rule) ? rule : undefined;
}

/** @type {(game: Description, order: number[]) => Draft[]} The armies to keep, by their present places. */
function arranged(game, order) {
  const armies = draftsOf(game);
  return order.map((from) => ({ ...armies[from], keepsOut: order.map((to) => armies[from].keepsOut[to]) }));
}

/** @type {(game: Description, one: number, other: number) => Spec} */
export function swapArmies(game, one, other) {
  const isInGame = Math.max(one, other) < game.armies.length;
  const order = game.armies.map((_, at) => (!isInGame ? at : at === one ? other : at === other ? one : at));
  const [more, turns] = [rulesFor(game, order), game.spec.game?.more?.turns];
  // The two trade their turns, or neither would move any earlier.
  return specOf(game, arranged(game, order), undefined, turns ? { ...more, turns } : more);
}

/** @type {(game: Description, army: number) => Spec} */
export function removeArmy(game, army) {
  const order = [...game.armies.keys()].filter((at) => at !== army);
  // A lone army that avoids nobody would just fill the board.
  return specOf(game, arranged(game, order), order.length === 1 ? "all" : namedRule(game), rulesFor(game, order));
}

/** @type {(game: Description, defaults: ArmyDefault[]) => Spec} */
export function addArmy(game, defaults) {
  const armies = draftsOf(game);
  const unused = defaults.find(({ name, colour }) => armies.every((it) => it.name !== name && it.colour !== colour));
  const name = unused?.name ?? spareName(game, armies.length, defaults);
  const added = { ...armies[armies.length - 1], ...unused, name, keepsOut: [...armies.map(() => true), false] };
  const all = [...armies.map((army) => ({ ...army, keepsOut: [...army.keepsOut, true] })), added];
  return specOf(game, all, namedRule(game), rulesFor(game, [...all.keys()]));
}

/** @type {(game: Description, army: number, changes: Partial<Draft>) => Spec} */
export function changeArmy(game, army, changes) {
  const changed = draftsOf(game).map((draft, at) => (at === army ? { ...draft, ...changes } : draft));
  return specOf(game, changed);
}

/** @type {(game: Description, army: number, victim: number, attacks: boolean) => Spec} */
export function setAttack(game, army, victim, attacks) {
  const keepsOut = game.armies[army]?.keepsOut.map((was, at) => (at === victim ? attacks : was));
  return changeArmy(game, army, { keepsOut });
}

/** @type {(game: Description, army: number, name: string) => boolean} */
const isAnothers = ({ armies }, army, name) =>
  armies.some((other, at) => at !== army && other.name.toLowerCase() === name.toLowerCase());

/** @type {(game: Description, army: number, defaults: ArmyDefault[]) => string} The name of its colour, if it can be. */
function spareName(game, army, defaults) {
  const spare = defaults.filter(({ name }) => !isAnothers(game, army, name));
  return (spare.find(({ colour }) => colour === game.armies[army]?.colour) ?? spare[0] ?? defaults[0]).name;
}

/** @type {(game: Description, army: number, typed: string, defaults: ArmyDefault[]) => Spec} */
export function renameArmy(game, army, typed, defaults) {
  const name = typed.trim().replace(/\s+/g, " ") || spareName(game, army, defaults);
  if (isAnothers(game, army, name)) throw new Problem(`Another army is called ${name}.`);
  return changeArmy(game, army, { name });
}

/** @type {(game: Description, changes: Partial<WalkSpec>) => Spec} */
export const changeWalk = ({ spec }, changes) => (spec.walk ? { walk: { ...spec.walk, ...changes } } : spec);

/** @type {(game: Description, board: string) => Spec} */
export const changeBoard = ({ spec }, board) =>
  spec.walk ? { walk: { ...spec.walk, board } } : { game: { ...spec.game, board } };

/** @type {(game: Description, rule: string, value: string) => Spec} A blank restores the usual rule. */
export function changeRule({ spec }, rule, value) {
  const more = { ...(spec.game ?? spec.walk).more, [rule]: value };
  // Only blocked riders have a last move, and on a bounded board they can do without.
  if (!more.blocking || (rule === "within" && value)) delete more.moves;
  return spec.walk ? { walk: { ...spec.walk, more } } : { game: { ...spec.game, more } };
}
