// One game or walk being played: its engine, how far it has got, and the move on show.

import { coalesced } from "./tasks.js";

/** @import {Engine} from "./engine.js" */
/** @import {Description, Moment, Progress} from "./protocol.js" */
/** @import {Cell} from "./types.js" */

/** Each request to grow should take about this long, so that tiles and Stop get their turn. */
const GROW_MILLISECONDS = 150;
/** The pace of growth is not judged on less than this. */
const PACE_MILLISECONDS = 1000;

export class Run {
  /** @type {Progress | null} */
  progress = null;
  /** @type {Moment | null} Null shows the whole board. */
  moment = null;
  /** @type {bigint | null} The move asked for, which `moment` soon shows. */
  wantedMove = null;
  /** The cells that it is growing to. */
  target = 0n;
  growing = false;
  /** @type {number | null} Until it has grown, once its pace is known. */
  secondsLeft = null;
  /** @type {{engine: Engine, rings: number, last: number} | null} */
  search = null;
  /** @type {number | null} The rings that a failed search looked through. */
  searchedInVain = null;
  #steps = 1;

  /**
   * @param {() => Engine} makeEngine
   * @param {Description} description
   * @param {() => void} changed
   */
  constructor(makeEngine, description, changed) {
    this.makeEngine = makeEngine;
    this.engine = makeEngine();
    this.description = description;
    this.changed = changed;
    this.opened = this.engine.ask("open", description.spec);
  }

  get theorem() {
    return this.progress?.theorem ?? null;
  }

  get cells() {
    return BigInt(this.progress?.cells ?? 0);
  }

  get moves() {
    return BigInt(this.progress?.moves ?? 0);
  }

  #grow = coalesced(async () => {
    /** @type {{time: number, effort: number} | null} */
    let first = null;
    try {
      do {
        const start = performance.now();
        this.progress = await this.engine.ask("grow", { cells: this.target, steps: this.#steps });
        const quick = performance.now() - start < GROW_MILLISECONDS;
        this.#steps = quick ? Math.min(2 * this.#steps, 32) : Math.ceil(0.75 * this.#steps);
        const { walk, full, effort } = this.progress;
        if (effort) {
          first ??= { time: performance.now(), effort: effort.done };
          const elapsed = performance.now() - first.time;
          const pace = elapsed / 1000 / (effort.done - first.effort);
          this.secondsLeft = elapsed > PACE_MILLISECONDS ? pace * (effort.total - effort.done) : null;
        }
        this.growing &&= !full && (walk ? !walk.trapped : this.cells < this.target);
        this.changed();
      } while (this.growing);
    } finally {
      [this.growing, this.secondsLeft] = [false, null];
      this.target = this.cells;
      this.changed();
    }
  });

  /** @param {bigint} cells A walk goes to its end whatever this is. */
  async growTo(cells) {
    await this.opened;
    [this.target, this.growing] = [cells, true];
    this.changed();
    await this.#grow();
  }

  /**
   * Grows until these cells are played.
   * @param {Cell[]} cells
   */
  async cover(cells) {
    if (!this.progress || this.theorem || this.description.walker) return;
    const needed = BigInt((await this.engine.ask("cover", cells)).cells);
    if (needed > this.cells) await this.growTo(needed);
  }

  #fetchMoment = coalesced(async () => {
    const moment = this.wantedMove === null ? null : await this.engine.ask("moment", this.wantedMove);
    this.moment = moment;
    this.changed();
  });

  /** @param {bigint | null} move */
  showMove(move) {
    this.wantedMove = move !== null && move > this.moves ? this.moves : move;
    return this.#fetchMoment();
  }

  /** @param {Description} description The same game, with other names or colours. */
  async restyle(description) {
    this.description = description;
    this.changed();
    await this.engine.ask("open", description.spec);
    await Promise.all([this.#grow(), this.#fetchMoment()]);
  }

  /** The search has an engine of its own, which leaves this one free to draw, and takes over if it succeeds. */
  async prove() {
    if (this.search || this.theorem) return;
    const search = (this.search = { engine: this.makeEngine(), rings: 0, last: 1 });
    try {
      this.changed();
      await search.engine.ask("open", this.description.spec);
      let stage;
      do {
        stage = await search.engine.ask("prove", {});
        Object.assign(search, { rings: stage.rings, last: stage.last });
        this.changed();
      } while (!stage.proved && !stage.over);
      if (!stage.proved) {
        this.searchedInVain = stage.rings;
        return;
      }
      await search.engine.ask("open", this.description.spec);
      const progress = await search.engine.ask("grow", { cells: this.target, steps: 1 });
      [this.engine, search.engine, this.progress] = [search.engine, this.engine, progress];
      this.target = this.cells;
    } finally {
      search.engine.close();
      this.search = null;
      this.changed();
    }
  }

  stop() {
    this.growing = false;
    this.search?.engine.close();
    this.changed();
  }

  close() {
    this.changed = () => {};
    this.stop();
    this.engine.close();
  }
}
