// Stepping, playing and scrubbing through the moves.

import { find, setText } from "./dom.js";
import { grouped } from "./format.js";

/** @import {App} from "./app.js" */
/** @import {Stage} from "./draw/stage.js" */

/** Moves a second at first, and from then on the share of the moves so far that each second adds. */
const SLOWEST = 1;
const GROWTH = 0.6;
const SLOW_MOVES = 6;
/** Sentences are not shown when they change faster than this, in moves a second. */
const READABLE = 6;

/** @param {number} move */
const pace = (move) => SLOWEST + GROWTH * Math.max(0, move - SLOW_MOVES);

export class Timeline {
  /** @type {object | null} Identifies the playing that is under way. */
  #playing = null;
  #slider = find("scrub", HTMLInputElement);

  /**
   * @param {App} app
   * @param {Stage} stage
   */
  constructor(app, stage) {
    this.app = app;
    this.stage = stage;
    find("play").onclick = () => this.toggle();
    find("step").onclick = () => this.step(1n);
    find("back").onclick = () => this.step(-1n);
    this.#slider.oninput = () => {
      const share = this.#slider.valueAsNumber / Number(this.#slider.max);
      this.show(share < 1 ? BigInt(Math.round((Number(app.run?.moves ?? 0) + 1) ** share - 1)) : null);
    };
    // One notch of the slider is less than a move near its start.
    this.#slider.onkeydown = (event) => {
      const move = app.run?.wantedMove ?? app.run?.moves ?? 0n;
      const step = {
        ArrowLeft: -1n,
        ArrowDown: -1n,
        ArrowRight: 1n,
        ArrowUp: 1n,
        PageUp: move + 1n,
        PageDown: -move / 2n,
      }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      this.show(move + step < 0n ? 0n : move + step);
    };
    app.changed.on(() => this.#render());
  }

  /**
   * @param {bigint | null} move Null is the whole board.
   * @param {boolean} nearby Whether it is close enough in time to keep the camera where it is.
   */
  show(move, nearby = false) {
    this.#playing = null;
    // Leaving the whole board for an early move would leave the camera looking at nothing.
    if (!this.app.run?.moment && !nearby) this.app.following = true;
    return this.app.run?.showMove(move);
  }

  /**
   * From the whole board, forward starts again at the first move.
   * @param {bigint} by
   */
  step(by) {
    const { run } = this.app;
    if (!run) return;
    const move =
      run.wantedMove === null
        ? by > 0n
          ? 1n
          : run.moves - BigInt(Boolean(run.description.walker))
        : run.wantedMove + by;
    return this.show(move > run.moves ? null : move < 0n ? 0n : move, by < 0n);
  }

  async toggle() {
    const { app } = this;
    const { run } = app;
    const playing = (this.#playing = this.#playing || !run ? null : {});
    this.#render();
    if (!playing || !run) return;
    app.following = true;
    let [move, time] = [Math.max(1, run.wantedMove === run.moves ? 0 : Number(run.wantedMove ?? 0)), performance.now()];
    try {
      while (this.#playing === playing && run === app.run) {
        const whole = BigInt(Math.floor(move));
        if (whole > run.moves && !run.growing) return await run.showMove(null);
        if (whole !== run.wantedMove) await run.showMove(whole);
        await this.stage.catchUp();
        const now = performance.now();
        [move, time] = [Math.min(move, Number(run.moves) + 1) + (pace(move) * Math.min(now - time, 200)) / 1000, now];
      }
    } finally {
      if (this.#playing === playing) this.#playing = null;
      this.#render();
    }
  }

  #render() {
    const { run } = this.app;
    const [moves, moment] = [run?.moves ?? 0n, run?.moment];
    const text = moment
      ? `Move ${grouped(moment.move)} of ${grouped(moves)}`
      : run?.description.walker
        ? `${grouped(moves)} moves`
        : "The whole board";
    const share = moment && moves ? Math.log(Number(run?.wantedMove ?? moves) + 1) / Math.log(Number(moves) + 1) : 1;
    Object.assign(this.#slider, { valueAsNumber: share * Number(this.#slider.max), ariaValueText: text });
    setText(find("move"), text);
    find("play").ariaLabel = this.#playing ? "Pause" : "Play";
    const racing = this.#playing && moment && pace(Number(moment.move)) > READABLE;
    const atEdge = moment?.move === `${moves}` && !run?.description.walker;
    const story =
      moment && `${moment.sentence}${atEdge ? " The next move is beyond the edge, so the timeline ends here." : ""}`;
    setText(
      find("sentence"),
      racing ? "Faster and faster…" : (story ?? "Press play to watch it grow from the first move."),
    );
  }
}
