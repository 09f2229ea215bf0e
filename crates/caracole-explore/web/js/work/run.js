// One board and the engine that holds it. It asks that engine for whatever the state lacks, and reports by actions.

import { cameraOf, cellsOf, chartOf, goalOf, isAnalysisDue, movesOf, theoremOf } from "../state/derived.js";
import { Cancelled, Lost, coalesced, debounced } from "../tasks.js";

/** @import {Description, Replies, Requests} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {Store} from "../state/store.js" */
/** @import {Engine} from "./engine.js" */

/** Each request to grow should take about this long, so that tiles and Stop get their turn. */
const GROW_MILLISECONDS = 150;
const MOST_STEPS = 32;
/** The board grows into a view once the camera has rested this long. */
const REST_MILLISECONDS = 250;
const PATIENCE_MILLISECONDS = 700;

export class Run {
  #store;
  #engine;
  #makeEngine;
  /** @type {Engine | null} The analysis is an extra, so nothing that goes wrong in it may reach the board. */
  #analyst = null;
  #edition;
  #steps = 1;
  /** @type {Description | null} The names and colours that the engine has. */
  #opened = null;
  /** @type {bigint | null} The goal that the engine has last been told. */
  #goal = null;
  /** @type {Set<Promise<unknown>>} */
  #unanswered = new Set();

  /**
   * @param {Store} store
   * @param {() => Engine} makeEngine
   * @param {Description} description
   */
  constructor(store, makeEngine, description) {
    this.#store = store;
    this.#makeEngine = makeEngine;
    this.#engine = makeEngine();
    this.#edition = store.state.edition;
    /** The state's game, for as long as this is its board. */
    this.description = description;
  }

  get progress() {
    return this.#store.state.progress;
  }

  get moment() {
    return this.#store.state.moment;
  }

  get theorem() {
    return theoremOf(this.#store.state);
  }

  /** Whether every cell is known. */
  get isEndless() {
    return Boolean(this.progress?.endless);
  }

  get cells() {
    return cellsOf(this.#store.state);
  }

  get moves() {
    return movesOf(this.#store.state);
  }

  /**
   * Nothing is heard of a request once its engine or its board has been replaced.
   * @template {keyof Replies} K
   * @param {K} kind
   * @param {Requests[K]} details
   * @returns {Promise<[Replies[K], Uint8Array]>}
   */
  async askForData(kind, details) {
    const engine = this.#engine;
    const isCurrent = () => this.#edition === this.#store.state.edition && this.#store.state.growth !== "lost";
    try {
      if (!isCurrent()) throw new Cancelled();
      const reply = await this.#awaited(engine.askForData(kind, details));
      if (!isCurrent()) throw new Cancelled();
      return reply;
    } catch (error) {
      if (error instanceof Cancelled && engine !== this.#engine) return this.askForData(kind, details);
      if (!(error instanceof Lost)) throw error;
      if (isCurrent()) this.#store.act.lose(error.message);
      throw new Cancelled();
    }
  }

  /**
   * @template {keyof Replies} K
   * @param {K} kind
   * @param {Requests[K]} details
   */
  async ask(kind, details) {
    return (await this.askForData(kind, details))[0];
  }

  /**
   * Keeps track of a request until it is answered.
   * @template T
   * @param {Promise<T>} asked
   */
  async #awaited(asked) {
    const { act } = this.#store;
    let isOverdue = false;
    const timer = setTimeout(() => {
      isOverdue = true;
      act.countOverdue(1);
    }, PATIENCE_MILLISECONDS);
    this.#unanswered.add(asked);
    try {
      return await asked;
    } finally {
      clearTimeout(timer);
      this.#unanswered.delete(asked);
      if (isOverdue) act.countOverdue(-1);
    }
  }

  /** Resolves once all that has been asked so far is answered, and the answers have been used. */
  async answered() {
    await Promise.allSettled(this.#unanswered);
    await new Promise((resolve) => setTimeout(resolve));
  }

  /**
   * Like `ask`, but the reply is used in the same instant as it is found to be about this board.
   * @template {keyof Replies} K
   * @param {K} kind
   * @param {Requests[K]} details
   * @param {(reply: Replies[K]) => void} use
   */
  async #tell(kind, details, use) {
    const reply = await this.ask(kind, details);
    if (this.#edition === this.#store.state.edition) use(reply);
  }

  /** @param {State} state */
  #isBehind(state) {
    const isUnmeasured = !state.extent && !this.description.walker;
    const isUntold = this.#opened !== state.game || this.#goal !== goalOf(state);
    return state.growth !== "lost" && (state.growth === "growing" || isUnmeasured || isUntold);
  }

  /** Brings the board to the state's names, colours and size. */
  keepBoard = coalesced(async () => {
    const { act } = this.#store;
    for (let { state } = this.#store; state.game && this.#isBehind(state); { state } = this.#store) {
      const { game, size, exact } = state;
      if (this.#opened !== game) {
        // A walk has no names to change, and would start again.
        const isOpen = this.#opened?.walker;
        [this.#opened, this.#goal] = [game, null];
        if (!isOpen) await this.ask("open", game.spec);
      } else if (!state.extent && !game.walker) {
        await this.#tell("size", { cells: size, exact }, (extent) => act.measured(extent, { size, exact }));
      } else {
        await this.#grow(state);
      }
    }
  });

  /** @param {State} state */
  async #grow(state) {
    const [goal, start] = [goalOf(state), performance.now()];
    // Even a board that was stopped at once needs something to show.
    const steps = state.growth === "growing" || !state.progress ? this.#steps : 0;
    this.#goal = goal;
    await this.#tell("grow", { cells: goal, steps }, (progress) => {
      if (goal !== goalOf(this.#store.state)) this.#goal = null;
      this.#store.act.grew(progress, goal);
    });
    const quick = performance.now() - start < GROW_MILLISECONDS;
    this.#steps = quick ? Math.min(2 * this.#steps, MOST_STEPS) : Math.ceil(0.75 * this.#steps);
  }

  coverView = debounced(REST_MILLISECONDS, async () => {
    const { state, act } = this.#store;
    const view = state.revealed;
    if (!view || !state.progress) return;
    await this.#tell("cover", cameraOf(state, view).corners(), (extent) => act.covered(extent, view));
  });

  /** When something happens in the view. */
  schedule() {
    const { state } = this.#store;
    const [topLeft, , , bottomRight] = cameraOf(state, state.destination ?? state.view).corners();
    return this.ask("schedule", [topLeft, bottomRight]);
  }

  fetchMoment = coalesced(async () => {
    const { move, progress } = this.#store.state;
    if (progress && move !== null) await this.#tell("moment", move, this.#store.act.told);
  });

  fetchStory = coalesced(async () => {
    const { inspected, progress } = this.#store.state;
    if (!progress || !inspected) return;
    await this.#tell("cell", inspected.cell, (story) => this.#store.act.explained(story, inspected));
  });

  fetchRace = coalesced(async () => {
    const { state, act } = this.#store;
    const chart = chartOf(state);
    if (chart && state.progress && state.growth !== "growing") await this.#tell("race", chart, act.charted);
  });

  /** It goes on a moment at a time, and no further once the board has changed. */
  fetchAnalysis = coalesced(async () => {
    const [store, cells, { spec }] = [this.#store, this.cells, this.description];
    const isWanted = () => this.#edition === store.state.edition && isAnalysisDue(store.state) && this.cells === cells;
    if (!isWanted()) return;
    const analyst = (this.#analyst ??= this.#makeEngine());
    try {
      await analyst.ask("open", spec);
      while (isWanted()) {
        const { over, findings } = await analyst.ask("analyse", cells);
        if (over) return isWanted() && store.act.analysed(cells, findings);
      }
    } catch {
      if (isWanted()) store.act.analysed(cells, null);
    }
  });

  /** @param {Engine} engine It has this game open, with a proof, and takes over. */
  adopt(engine) {
    const former = this.#engine;
    [this.#engine, this.#opened] = [engine, null];
    former.close();
    this.#analyst?.close();
    return this.keepBoard();
  }

  close() {
    this.#engine.close();
    this.#analyst?.close();
  }
}
