// Play. It follows the whole board as it grows, or shows the moves that land in a view, or flies out on a tour.

import { log2 } from "../state/camera.js";
import { cameraOf, movesOf, stopOf, theoremOf } from "../state/derived.js";
import { hasWandered } from "../state/touring.js";
import { madeBy, movesOfSchedule } from "./schedule.js";

/** @import {Flight} from "../protocol.js" */
/** @import {Frame, View} from "../state/camera.js" */
/** @import {State} from "../state/state.js" */
/** @import {Store} from "../state/store.js" */
/** @import {Player} from "./player.js" */
/** @import {Run} from "./run.js" */
/** @import {Moves} from "./schedule.js" */
/**
 * @typedef {object} Display
 * @property {() => Promise<number>} nextFrame Resolves, with the time in milliseconds, once the state has been drawn.
 * @property {(view: View) => Promise<void>} prepare Fetches what a view will need.
 */

/** On the whole board: moves a second at first, and from then on the share of the moves so far that each second adds. */
const SLOWEST = 1;
const GROWTH = 0.6;
const SLOW_MOVES = 6;
/** Sentences cannot be read if they change faster than this, in moves a second. */
const READABLE = 6;
/** Play keeps its pace through a wait of this many seconds, as for a growing board, but not for a hidden tab. */
const LONGEST_WAIT = 1;
/** A stop that has just come into view holds still for this many seconds, to be taken in. */
const LEAD_IN = 1.5;
/** And for this many at the move that its words are about. */
const LINGER = 3;

/** @param {number} power Two to this power, which may be too large for a float. */
function twoToThe(power) {
  const shift = Math.max(0, Math.floor(power) - 40);
  return BigInt(Math.round(2 ** (power - shift))) << BigInt(shift);
}

/** One playing, from a press of Play until it pauses or ends. */
class Playing {
  #store;
  #run;
  #display;
  /** The part of a move that is due, and not yet made. */
  #due = 0;
  #waited = 0;
  #hasBegun = false;
  /** @type {{basis: unknown[], moves: Moves} | null} */
  #inView = null;
  isOver = false;

  /**
   * @param {Store} store
   * @param {Run} run
   * @param {Display} display
   */
  constructor(store, run, display) {
    this.#store = store;
    this.#run = run;
    this.#display = display;
  }

  async play() {
    let last = await this.#display.nextFrame();
    while (!this.isOver) {
      await this.#run.fetchMoment();
      const now = await this.#display.nextFrame();
      const seconds = Math.min((now - last) / 1000, LONGEST_WAIT) * this.#store.state.pace;
      last = now;
      if (!this.isOver && this.#store.state.progress) await this.#advance(seconds);
    }
  }

  /** @param {number} seconds At the usual pace. */
  async #advance(seconds) {
    const { state } = this.#store;
    if (state.aim === "board") return this.#followBoard(seconds);
    if (state.destination) return;
    const stop = hasWandered(state) ? null : stopOf(state);
    if (stop?.flight && typeof state.aim === "object") return this.#fly(seconds, state.aim, stop.flight);
    const isAtStart = stop?.clip && `${state.move}` === stop.move;
    if (isAtStart && (this.#waited += seconds) < LEAD_IN) return;
    const moves = await this.#movesInView();
    if (!this.isOver && this.#store.state.aim === state.aim) this.#fillView(seconds, moves);
  }

  /** @param {number} seconds */
  #followBoard(seconds) {
    const { state, act } = this.#store;
    const move = Number(state.move);
    const pace = SLOWEST + GROWTH * Math.max(0, move - SLOW_MOVES);
    const next = Math.min(move + this.#take(pace * seconds), Number(movesOf(state)) + 1);
    act.playTo(BigInt(Math.max(1, next)), pace * state.pace > READABLE);
  }

  /** @param {number} moves Adds these to what is due, and takes the whole ones. */
  #take(moves) {
    const whole = Math.max(0, Math.floor(this.#due + moves));
    this.#due += moves - whole;
    return whole;
  }

  async #movesInView() {
    const { state } = this.#store;
    const basis = [state.view, state.screen, state.progress];
    if (this.#inView?.basis.every((part, index) => part === basis[index])) return this.#inView.moves;
    this.#inView = { basis, moves: movesOfSchedule(await this.#run.schedule()) };
    return this.#inView.moves;
  }

  /**
   * @param {number} seconds
   * @param {Moves} moves
   */
  #fillView(seconds, moves) {
    const { state, act } = this.#store;
    const made = state.move === null ? moves.length : madeBy(moves, state.move);
    const clip = clipOf(state);
    const end = clip ? madeBy(moves, clip.until) : moves.length;
    if (made >= end) return this.#reachEnd(moves, clip?.until);
    this.#hasBegun = true;
    const pace = clip ? (end - madeBy(moves, clip.from)) / clip.seconds : moves.usualPace;
    const taken = this.#take(pace * seconds);
    if (!taken) return;
    const next = moves.at(Math.min(made + taken, end) - 1);
    if (clip?.climax && next >= clip.climax) {
      this.#due = -pace * LINGER;
      return act.playTo(clip.climax, false);
    }
    if (clip && made + taken >= end) return this.#endClip(clip.until);
    act.playTo(next, pace * state.pace > READABLE);
  }

  /** @param {bigint} move */
  #endClip(move) {
    if (move > movesOf(this.#store.state)) return;
    this.#store.act.playTo(move, false);
    this.#store.act.pause();
  }

  /**
   * No move is left to show, as far as the board has been played.
   * @param {Moves} moves
   * @param {bigint} [clipEnd]
   */
  #reachEnd(moves, clipEnd) {
    const { state, act } = this.#store;
    const mayGetMore = state.growth === "growing" || state.revealed || state.proof === "sought";
    if (state.move !== null && mayGetMore) return;
    if (clipEnd !== undefined) return this.#endClip(clipEnd);
    if (this.#hasBegun) return act.showMove(null);
    // A view that is already full is filled again.
    if (moves.length) return act.playTo(moves.at(0) - 1n, false);
    if (mayGetMore) return;
    act.pause();
    if (state.growth !== "stopped") act.tell("No move lands in this view.");
  }

  /**
   * It gathers speed, so that the first doublings can be seen and the last hundreds do not drag.
   * @param {number} seconds
   * @param {Frame} frame
   * @param {Flight} flight
   */
  async #fly(seconds, frame, flight) {
    const { state, act } = this.#store;
    if (!theoremOf(state) || (this.#waited += seconds) < LEAD_IN) return;
    const first = BigInt(stopOf(state)?.frame?.radius ?? frame.radius);
    const last = BigInt(flight.radius);
    const from = frame.radius < last || this.#hasBegun ? frame.radius : first;
    this.#hasBegun = true;
    const whole = Math.log1p(log2(last) - log2(first));
    const flown = Math.log1p(log2(from) - log2(first)) + (whole * seconds) / flight.seconds;
    const radius = flown < whole ? twoToThe(log2(first) + Math.expm1(flown)) : last;
    await this.#display.prepare(cameraOf(state).framing({ ...frame, radius }));
    if (this.isOver || this.#store.state.aim !== frame) return;
    act.flyTo(radius);
    if (radius === last) act.pause();
  }
}

/** @param {State} state The clip of a tour's stop, if its end is still to come. */
function clipOf(state) {
  const stop = hasWandered(state) ? null : stopOf(state);
  if (!stop?.clip || stop.move === null || state.move === null || state.move >= BigInt(stop.clip.until)) return null;
  const { until, climax, seconds } = stop.clip;
  const isBeforeClimax = climax !== null && state.move < BigInt(climax);
  return { from: BigInt(stop.move), until: BigInt(until), climax: isBeforeClimax ? BigInt(climax) : null, seconds };
}

/**
 * @param {Store} store
 * @param {Player} player
 * @param {Display} display
 */
export function startPlayback(store, player, display) {
  /** @type {Playing | null} */
  let current = null;
  store.watch(
    ({ playing, arrivals }) => [playing, arrivals],
    async ({ playing }) => {
      if (current) current.isOver = true;
      const own = (current = playing && player.run ? new Playing(store, player.run, display) : null);
      await own?.play().finally(() => own.isOver || store.act.pause());
    },
  );
}
