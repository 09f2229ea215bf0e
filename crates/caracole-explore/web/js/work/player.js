// Keeps the engines doing what the state asks for, and nothing else: a run for the board, and a search for its proof.

import { chartOf, isAnalysisDue, rulesOf } from "../state/derived.js";
import { Cancelled, messageOf } from "../tasks.js";
import { Run } from "./run.js";

/** @import {Description} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {Store} from "../state/store.js" */
/** @import {Engine} from "./engine.js" */

const MOST_KEPT_PROOFS = 8;

export class Player {
  /** @type {Run | null} */
  run = null;
  #store;
  #makeEngine;
  /** @type {Engine | null} It is not the run's, which is left free to draw. */
  #search = null;
  /** @type {Map<string, File>} By rules, so that Back finds a proof again that a search might not. */
  #proofs = new Map();

  /**
   * @param {Store} store
   * @param {() => Engine} makeEngine
   */
  constructor(store, makeEngine) {
    this.#store = store;
    this.#makeEngine = makeEngine;
    store.watch(
      ({ edition }) => [edition],
      ({ game }) => {
        this.run?.close();
        this.run = game && new Run(store, makeEngine, game);
      },
    );
    store.watch(
      ({ game }) => [game],
      ({ game }) => this.run && game && (this.run.description = game),
    );
    /** @type {(basis: (state: State) => unknown[], work: (run: Run) => Promise<unknown>) => void} */
    const keep = (basis, work) =>
      store.watch(
        (state) => [state.edition, ...basis(state)],
        () => this.run && work(this.run).catch(this.#report),
      );
    keep(
      ({ game, size, extent, growth }) => [game, size, extent, growth],
      (run) => run.keepBoard().catch(this.#loseBoard(run)),
    );
    keep(
      ({ revealed, progress }) => [revealed, Boolean(progress)],
      async (run) => store.state.revealed && run.coverView(),
    );
    keep(
      ({ move, progress }) => [move, progress],
      (run) => run.fetchMoment(),
    );
    keep(
      ({ inspected, progress }) => [inspected, progress],
      (run) => run.fetchStory(),
    );
    keep(
      (state) => [chartOf(state), state.progress, state.growth],
      (run) => run.fetchRace(),
    );
    keep(
      (state) => [state.progress, isAnalysisDue(state)],
      (run) => run.fetchAnalysis(),
    );
    keep(
      (state) => [isSearchDue(state)],
      (run) => this.#keepSearch(run),
    );
  }

  #report = (/** @type {unknown} */ error) => {
    if (!(error instanceof Cancelled)) this.#store.act.tell(messageOf(error));
  };

  /** @type {(run: Run) => (error: unknown) => void} A board that cannot be kept must not go on looking busy. */
  #loseBoard = (run) => (error) => {
    if (!(error instanceof Cancelled) && run === this.run) this.#store.act.lose(messageOf(error));
  };

  /** @param {Run} run */
  async #keepSearch(run) {
    const { state, act } = this.#store;
    this.#search?.close();
    const engine = (this.#search = isSearchDue(state) ? this.#makeEngine() : null);
    if (!engine) return;
    try {
      const { proved, rings } = await engine.reporting(this.#prove(engine, run.description), act.readUpTo);
      if (engine !== this.#search) return;
      if (!proved) return act.foundNoProof(rings);
    } catch (error) {
      if (engine === this.#search) act.searchFailed(messageOf(error));
      return;
    }
    this.#search = null;
    await this.adopt(engine);
  }

  /**
   * @param {Engine} engine
   * @param {Description} game
   */
  async #prove(engine, game) {
    const kept = this.#proofs.get(rulesOf(game));
    if (kept) return { proved: (await engine.read(kept)).proved, rings: 0 };
    await engine.ask("open", game.spec);
    for (;;) {
      const stage = await engine.ask("prove", {});
      if (stage.proved || stage.over) return stage;
    }
  }

  /** @param {Engine} engine It has the state's game open, with a proof that it has checked. */
  async adopt(engine) {
    const { run } = this;
    if (!run) return;
    await run.adopt(engine).catch(this.#loseBoard(run));
    const text = await run.ask("proof_file", {});
    this.#proofs.set(rulesOf(run.description), new File([text ?? ""], "the proof"));
    [...this.#proofs.keys()].slice(0, -MOST_KEPT_PROOFS).forEach((rules) => this.#proofs.delete(rules));
  }

  close() {
    this.run?.close();
    this.#search?.close();
  }
}

/** @param {State} state The first progress may bring a proof with it, from the server. */
function isSearchDue({ proof, progress, growth }) {
  return proof === "sought" && progress !== null && growth !== "lost";
}
