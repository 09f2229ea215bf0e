// Edits the game or walk on show. Each change starts a new run, except that names and colours keep the board.

import { find, make, swatch } from "../dom.js";
import { capitalised, pieceName } from "../format.js";
import { coalesced, whenChanged } from "../tasks.js";
import { paint } from "./painter.js";

/** @import {App} from "../app.js" */
/** @import {Description, Figure, Spec, WalkSpec} from "../protocol.js" */
/** @typedef {{name: string, colour: string, piece: string, keepsOut: boolean[]}} Draft */

/**
 * @param {string} id
 * @param {string[]} choices
 * @param {string} value
 * @param {(value: string) => unknown} choose
 */
function menu(id, choices, value, choose) {
  const options = [...new Set([...choices, value])].map(
    (it) => new Option(capitalised(pieceName(it)), it, false, it === value),
  );
  const select = make("select", { id }, ...options);
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/** @type {(id: string, text: string, ariaLabel: string, onclick: () => unknown, disabled?: boolean) => HTMLElement} */
const action = (id, text, ariaLabel, onclick, disabled = false) =>
  make("button", { id, className: "quiet", ariaLabel, onclick, disabled }, text);

class Editor {
  /**
   * @param {App} app
   * @param {Description} description
   * @param {(spec: Spec) => Promise<void>} play
   */
  constructor(app, description, play) {
    this.app = app;
    this.description = description;
    this.play = play;
    /** @type {Draft[]} */
    this.armies = description.armies.map((army) => ({ ...army, piece: army.piece.name, keepsOut: [...army.keepsOut] }));
  }

  /** @returns {Spec} */
  #spec(armies = this.armies, board = this.description.board) {
    const attacks = armies.map(({ keepsOut }) => keepsOut.map(Number).join("")).join();
    return { game: { board, attacks, army: armies.map(({ name, piece, colour }) => ({ name, piece, colour })) } };
  }

  /** @param {number[]} order The armies to keep, by their present places. */
  #arrange(order) {
    const moved = (/** @type {number} */ from) => ({
      ...this.armies[from],
      // A lone army that avoids nobody would just fill the board.
      keepsOut: order.map((to) => order.length === 1 || this.armies[from].keepsOut[to]),
    });
    return this.play(this.#spec(order.map(moved)));
  }

  #add() {
    const { armies } = this;
    const unused = this.app.catalogue.armies.find(({ name, colour }) =>
      armies.every((it) => it.name !== name && it.colour !== colour),
    );
    const added = { ...armies[armies.length - 1], ...unused, keepsOut: [...armies.map(() => true), false] };
    return this.play(this.#spec([...armies.map((army) => ({ ...army, keepsOut: [...army.keepsOut, true] })), added]));
  }

  /**
   * @param {string} id
   * @param {Figure} figure
   * @param {(piece: string) => Promise<void>} use
   */
  #pieceControls(id, figure, use) {
    const [hex, walking] = [this.description.board === "hex", this.description.walker];
    const names = this.app.catalogue.pieces
      .filter(({ onHex, rider }) => (onHex || !hex) && !(rider && walking))
      .map(({ name }) => name);
    return [
      menu(`piece-${id}`, names, figure.name, use),
      action(`paint-${id}`, "Paint…", "Paint a piece", () => paint(figure, hex, use)),
    ];
  }

  #restyle = coalesced(() => this.app.restyle(this.#spec()));

  /** @param {number} index */
  #row(index) {
    const [army, order] = [this.armies[index], [...this.armies.keys()]];
    const use = (/** @type {string} */ piece) =>
      this.play(this.#spec(this.armies.map((it) => (it === army ? { ...it, piece } : it))));
    const [piece, painter] = this.#pieceControls(`${index}`, this.description.armies[index].piece, use);
    piece.ariaLabel = `Piece of army ${index + 1}`;
    /** @type {(key: "name" | "colour", type: string) => HTMLElement} */
    const field = (key, type) => {
      const input = make("input", {
        id: `${key}-${index}`,
        type,
        value: army[key],
        maxLength: 60,
        ariaLabel: `Army ${index + 1}’s ${key}`,
      });
      input.oninput = () => {
        army[key] = input.value;
        this.#restyle();
      };
      return input;
    };
    const swap = (/** @type {number} */ other) => () =>
      this.#arrange(order.map((at) => (at === index ? other : at === other ? index : at)));
    const actions = [
      action(`up-${index}`, "↑ Earlier", `Move army ${index + 1} earlier`, swap(index - 1), index === 0),
      action(`down-${index}`, "↓ Later", `Move army ${index + 1} later`, swap(index + 1), index === order.length - 1),
      action(
        `remove-${index}`,
        "Remove",
        `Remove army ${index + 1}`,
        () => this.#arrange(order.filter((at) => at !== index)),
        order.length === 1,
      ),
    ];
    const buttons = make("div", { className: "actions" }, ...actions, painter);
    return make("div", { className: "army-row" }, field("colour", "color"), field("name", "text"), piece, buttons);
  }

  /**
   * Who attacks whom, as ticks and in words.
   * @param {Description} description Its names and colours may be newer than the editor's.
   */
  matrix({ armies }) {
    /** @type {(row: number, column: number) => HTMLElement} */
    const tick = (row, column) => {
      const [checked, ariaLabel] = [armies[row].keepsOut[column], `${armies[row].name} attacks ${armies[column].name}`];
      const onchange = () => {
        this.armies[row].keepsOut[column] = !checked;
        this.play(this.#spec());
      };
      return make(
        "td",
        {},
        make("input", { id: `attack-${row}-${column}`, type: "checkbox", checked, ariaLabel, onchange }),
      );
    };
    const heads = armies.map(({ name, colour }) =>
      make("th", { scope: "col", title: name, ariaLabel: name }, swatch(colour)),
    );
    const rows = armies.map(({ name }, row) =>
      make("tr", {}, make("th", { scope: "row" }, `${name} attacks`), ...armies.map((_, column) => tick(row, column))),
    );
    const table = make(
      "table",
      {},
      make("caption", {}, "Who attacks whom"),
      make("tr", {}, make("td"), ...heads),
      ...rows,
    );
    return make(
      "div",
      { id: "matrix", className: "matrix" },
      table,
      ...armies.map(({ avoids }) => make("p", { className: "note" }, avoids)),
    );
  }

  /** @param {WalkSpec} walk */
  #walkParts(walk) {
    const change = (/** @type {Partial<WalkSpec>} */ changes) => this.play({ walk: { ...walk, ...changes } });
    const start = make("input", { id: "start", value: walk.start });
    start.addEventListener("change", () => change({ start: start.value }));
    const visits = make("input", {
      id: "visits",
      type: "number",
      min: "1",
      max: "255",
      required: true,
      value: `${walk.visits}`,
    });
    visits.onchange = () => visits.reportValidity() && change({ visits: visits.valueAsNumber });
    const back = make("input", {
      id: "step-back",
      type: "checkbox",
      checked: walk.step_back,
      onchange: () => change({ step_back: back.checked }),
    });
    const [piece, painter] = this.description.walker
      ? this.#pieceControls("walker", this.description.walker, (piece) => change({ piece }))
      : [];
    const prefer = menu("prefer", ["label", "euclidean", "taxicab", "sup"], walk.prefer ?? "label", (prefer) =>
      change({ prefer }),
    );
    return [
      make("div", { className: "row" }, make("label", {}, "Piece", piece), painter),
      make(
        "div",
        { className: "row" },
        make("label", {}, "Start on", start),
        make("label", {}, "Visits to a cell", visits),
      ),
      make("label", {}, "Prefer the cell with the least", prefer),
      make("label", { className: "tick" }, back, "Step back when trapped"),
    ];
  }

  parts() {
    const {
      description,
      app: { catalogue },
    } = this;
    const { walk } = description.spec;
    const move = (/** @type {string} */ board) =>
      this.play(walk ? { walk: { ...walk, board } } : this.#spec(this.armies, board));
    const board = make("label", {}, "Board", menu("board-kind", catalogue.boards, description.board, move));
    if (walk) return [...this.#walkParts(walk), board];
    const add = make(
      "button",
      { id: "add-army", disabled: this.armies.length >= catalogue.armies.length, onclick: () => this.#add() },
      "Add an army",
    );
    return [...this.armies.map((_, index) => this.#row(index)), add, this.matrix(description), board];
  }
}

/** @param {App} app */
export function startEditor(app) {
  /** @type {Editor | undefined} */
  let editor;
  const play = async (/** @type {Spec} */ spec) => {
    try {
      await app.start(spec);
    } catch (error) {
      // The controls go back to the game that is still on show.
      rebuild();
      throw error;
    }
  };
  const rebuild = () => {
    if (!app.run) return;
    const focused = find("editor-body").contains(document.activeElement) && document.activeElement?.id;
    editor = new Editor(app, app.run.description, play);
    find("editor-body").replaceChildren(...editor.parts());
    // The control that had the focus may be gone, or have nothing left to do.
    for (const id of focused ? ["add-army", focused] : []) document.getElementById(id)?.focus({ preventScroll: true });
  };
  const refresh = () => {
    // A field that is being typed in, or a colour being picked, has to stay where it is.
    const restyling =
      /^(name|colour)-/.test(document.activeElement?.id ?? "") &&
      editor?.description.arguments === app.run?.description.arguments;
    if (restyling && app.run && editor) find("matrix").replaceWith(editor.matrix(app.run.description));
    else rebuild();
  };
  app.changed.on(whenChanged(() => [app.run?.description], refresh));
}
