// Stand-ins for the engine, which keep its protocol and play no game. A test decides when each reply comes.

import { Lost } from "../../crates/caracole-explore/web/js/tasks.js";
import { Engine } from "../../crates/caracole-explore/web/js/work/engine.js";

export const CATALOGUE = {
  armies: ["Black", "Red", "Blue", "Green"].map((name, index) => ({ name, colour: `#00000${index}` })),
};
/** A game with this piece has no proof. */
export const NOISY = "dabbaba";
/** A board with this name ends. */
export const BOUNDED = "bounded";
const BOUNDED_CELLS = 1001n ** 2n;
const TRAPPED_AFTER = 2016n;
const SEARCH_STAGES = 3;

const least = (one, other) => (one < other ? one : other);
const ringOf = (cells) => BigInt(Math.ceil((Math.sqrt(Number(cells)) - 1) / 2));
const cornersOf = (ring) => [-ring, ring].map((at) => [`${at}`, `${at}`]);
const cellsWithin = (ring) => (2n * ring + 1n) ** 2n;

function rings(asked, exact) {
  const ring = ringOf(asked);
  const cells = exact ? asked : cellsWithin(ring);
  return { cells: `${cells}`, corners: cornersOf(ring), whole: cells === cellsWithin(ring) };
}

function keepsOut(attacks, count, army) {
  const others = Array.from({ length: count }, (_, victim) => attacks === "all" || victim !== army);
  return /^[01]/.test(attacks) ? [...attacks.split(",")[army]].map((mark) => mark === "1") : others;
}

export function describe({ game, walk }) {
  if (walk) {
    const spec = { walk: { piece: walk.piece, board: "square", start: walk.start ?? "1" } };
    return { spec, board: "square", arguments: `${walk.piece} ${spec.walk.start}`, armies: [], walker: {} };
  }
  const army = game.army.map(({ piece, name, colour }, index) => ({
    piece,
    name: name ?? CATALOGUE.armies[index].name,
    colour: colour ?? CATALOGUE.armies[index].colour,
  }));
  const [attacks, board] = [game.attacks ?? "others", game.board ?? "square"];
  const armies = army.map((it, index) => ({
    ...it,
    piece: { name: it.piece },
    keepsOut: keepsOut(attacks, army.length, index),
  }));
  const words = armies.map((it) => `${it.piece.name}:${it.keepsOut.map(Number).join("")}`);
  return { spec: { game: { army, attacks, board } }, board, arguments: `${words} ${board}`, armies, walker: null };
}

/** The stand-ins' links have the fields of real ones, but for the game, which is JSON once it is written. */
export function writeLink({ spec, view }) {
  const given = Object.entries(view).filter(([, value]) => value !== undefined && value !== false);
  return `#${new URLSearchParams([["spec", JSON.stringify(spec)], ...given])}`;
}

/** A centre is in thousandths of a cell, as the engine's protocol has it. */
function readLink(text) {
  if (!text.startsWith("#")) return null;
  const fields = new URLSearchParams(text.slice(1));
  const army = fields.getAll("piece").map((piece) => ({ piece }));
  const named = fields.has("walk") ? { walk: { piece: fields.get("walk") } } : army.length && { game: { army } };
  const spec = named || JSON.parse(fields.get("spec"));
  const view = Object.fromEntries(
    ["cells", "x", "y", "radius", "move", "tour"].map((name) => [name, fields.get(name)]),
  );
  for (const name of ["exact", "circles", "grain", "closed", "proved"]) view[name] = fields.has(name);
  view.zoom = fields.has("zoom") ? Number(fields.get("zoom")) : null;
  if (view.cells?.includes("e")) view.cells = `${Number(view.cells)}`;
  return { description: spec && describe(spec), view };
}

/** One engine's answers. */
class Answers {
  game = null;
  played = 0n;
  shown = 0n;
  stages = 0;
  /** The rules that it holds a proof of. */
  proved = null;
  uploaded = "";

  describe = describe;
  read_link = readLink;
  write_link = writeLink;
  size({ cells, exact }) {
    const isCut = this.game.board === BOUNDED && BigInt(cells) > BOUNDED_CELLS;
    return isCut ? { ...rings(BOUNDED_CELLS, exact), forced: true } : rings(BigInt(cells), exact);
  }
  locate = (text) => ({ cell: text.split(","), note: null });
  cell = () => ({ label: "0", army: 0, move: "1", reasons: [], blockers: [] });
  race = () => ({ rings: [1, 2], headStarts: [], ranges: [] });
  /** It takes two turns. */
  analyse(cells) {
    const over = this.analysing === cells;
    this.analysing = cells;
    return {
      over,
      findings: over
        ? { statement: this.game.armies.map(({ name }) => name), cells, rules: this.game.arguments }
        : null,
    };
  }
  ring = (ring) => ({ corners: cornersOf(BigInt(ring)), outline: [] });
  proof_file = () => JSON.stringify({ spec: this.game.spec, proved: true });

  tour() {
    const description = describe({ game: { army: [{ piece: "knight" }, { piece: "knight" }] } });
    const stop = { description, chart: null, clip: null, flight: null, onceProved: [], narrated: false };
    const frame = { centre: ["0", "0"], radius: "3" };
    return [
      { ...stop, name: "near", cells: "121", frame, move: "5" },
      { ...stop, name: "whole", cells: "121", frame: null, move: null },
      { ...stop, name: "far", cells: null, frame: null, move: null, onceProved: ["Proved."] },
    ];
  }

  open(spec) {
    const game = describe(spec);
    if (game.arguments !== this.game?.arguments) [this.played, this.proved] = [0n, null];
    return (this.game = game);
  }

  cover(spots) {
    const ring = spots.flat().reduce((most, at) => Math.max(most, Math.abs(Number(at))), 0);
    return rings(cellsWithin(BigInt(Math.min(ring, 4e7))), false);
  }

  /** Each turn multiplies the board by ten, so that a large one takes several. */
  grow({ cells, steps }) {
    const goal = this.game.walker ? TRAPPED_AFTER : BigInt(cells);
    if (steps && this.played < goal) this.played = least(goal, 10n * this.played + 100n);
    this.shown = this.proved ? goal : least(goal, this.played);
    const names = this.game.armies.map(({ name }) => name);
    return {
      cells: `${this.shown}`,
      moves: `${this.shown / 2n}`,
      corners: cornersOf(ringOf(this.shown)),
      full: null,
      leaps: false,
      endless: Boolean(this.proved),
      theorem: this.proved && { statement: names, rules: this.proved },
      walk: this.game.walker && { trapped: this.played === goal },
    };
  }

  moment(asked) {
    const move = this.proved ? BigInt(asked) : least(BigInt(asked), this.shown / 2n);
    return { move: `${move}`, corners: cornersOf(ringOf(2n * move + 1n)) };
  }

  prove() {
    const over = ++this.stages >= SEARCH_STAGES;
    if (over && !this.game.arguments.includes(NOISY)) this.proved = this.game.arguments;
    return { proved: Boolean(this.proved), over, rings: this.stages };
  }

  upload(_, attached) {
    this.uploaded += attached;
    return null;
  }

  /** A file is the JSON of what reading it should find. */
  read() {
    const { spec, view = null, proved = false } = JSON.parse(this.uploaded);
    const description = this.open(spec);
    this.proved = proved ? description.arguments : null;
    return { description, view, proved };
  }
}

function encoded(reply) {
  const json = Buffer.from(JSON.stringify(reply));
  const bytes = new Uint8Array(4 + json.length);
  new DataView(bytes.buffer).setUint32(0, json.length, true);
  bytes.set(json, 4);
  return bytes.buffer;
}

export class Engines {
  /** Those not yet closed. */
  live = new Set();
  /** Every request, as its kind and its details. */
  requests = [];

  make = () => {
    const engine = { answers: new Answers(), waiting: [] };
    this.live.add(engine);
    const send = (bytes) =>
      new Promise((resolve, reject) => {
        const text = Buffer.from(bytes).toString();
        const [json] = /^\{"upload":\d+\}/.exec(text) ?? [text];
        const [[kind, details]] = Object.entries(JSON.parse(json));
        this.requests.push({ kind, details });
        engine.waiting.push({ kind, details, attached: text.slice(json.length), resolve, reject });
      });
    return new Engine({ send, cellsDone: async () => 0, close: () => this.live.delete(engine) });
  };

  get busy() {
    return [...this.live].filter(({ waiting }) => waiting.length);
  }

  /** An engine answers in the order asked, but engines keep no order among themselves. */
  reply(engine) {
    const { kind, details, attached, resolve, reject } = engine.waiting.shift();
    if (engine.isLost) return reject(new Lost("The engine has gone."));
    try {
      resolve(encoded(engine.answers[kind](details, attached)));
    } catch (error) {
      resolve(encoded({ error: error.message }));
    }
  }
}
