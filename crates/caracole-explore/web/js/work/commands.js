// What the user asks for that needs the engine's word first. Each ends in an action, or fails and changes nothing.

import { cellOf } from "../state/camera.js";
import { linkOfView, viewOfLink } from "../state/link.js";
import { linkOfStop } from "../state/touring.js";
import { Cancelled, Problem, coalesced, messageOf, tracked } from "../tasks.js";

/** @import {Description, Spec, TourStop, ViewSpec} from "../protocol.js" */
/** @import {Arrival} from "../state/actions/game.js" */
/** @import {Link} from "../state/link.js" */
/** @import {Store} from "../state/store.js" */
/** @import {Engine} from "./engine.js" */
/** @import {Player} from "./player.js" */

/** Longer than any link, even in UTF-8. */
const LINK_BYTES = 1 << 18;
const NO_GAME = "it names no game";

/** @param {string} cause It is worded as the engine words its own. */
const refusal = (cause) => new Problem(`that link cannot be opened: ${cause}`);

/**
 * @param {File} picture
 * @param {ViewSpec} view
 */
function viewIn(picture, view) {
  try {
    return linkOfView(view);
  } catch (error) {
    throw new Problem(`cannot read the view in ${picture.name}: ${messageOf(error)}`);
  }
}

export class Commands {
  #store;
  #player;
  #makeEngine;
  /** @type {Engine | null} */
  #boardless = null;
  /** @type {Engine | null} */
  #reader = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {TourStop[][]} */
  #tours = [];
  #ring = 0;

  /**
   * @param {Store} store
   * @param {Player} player
   * @param {() => Engine} makeEngine
   */
  constructor(store, player, makeEngine) {
    this.#store = store;
    this.#player = player;
    this.#makeEngine = makeEngine;
    store.watch(
      ({ reading }) => [reading],
      ({ reading }) => reading ?? this.#reader?.close(),
    );
  }

  /** The engine that answers what needs no board. */
  get boardless() {
    return (this.#boardless ??= this.#makeEngine());
  }

  /**
   * Each change of game waits for the last, so that it builds on it and none is lost.
   * @template T
   * @param {() => Promise<T>} change
   */
  #inTurn(change) {
    const done = this.#queue.then(change);
    this.#queue = done.catch(() => {});
    return tracked(done);
  }

  /**
   * @param {(game: Description) => Spec} change
   * @param {(game: Description) => void} use
   */
  #change(change, use) {
    return this.#inTurn(async () => {
      const { game } = this.#store.state;
      if (game) use(await this.boardless.ask("describe", change(game)));
    });
  }

  /**
   * @param {(game: Description) => Spec} change Makes the game to play from the one on show.
   * @param {boolean} [grain] Whether to show its grain, if that is to change.
   */
  play(change, grain) {
    return this.#change(change, (game) => this.#store.act.play(game, grain));
  }

  /** @param {(game: Description) => Spec} change It changes only names and colours. */
  restyle(change) {
    return this.#change(change, this.#store.act.restyle);
  }

  /** @param {string} name */
  async #tourWith(name) {
    const has = (/** @type {TourStop} */ stop) => stop.name === name;
    let stops = this.#tours.find((tour) => tour.some(has));
    if (!stops) this.#tours.push((stops = await this.boardless.ask("tour", name)));
    return { stops, index: stops.findIndex(has) };
  }

  /**
   * A link that names a tour's stop and no game shows the stop as it is.
   * @param {Description | null} game
   * @param {Link} link
   * @param {Arrival} how
   */
  async #arrive(game, link, how) {
    const { arrive } = this.#store.act;
    const tour = link.tour ? await this.#tourWith(link.tour) : null;
    if (game) return arrive(game, link, { ...how, tour });
    if (!tour) throw new Problem(NO_GAME);
    const stop = tour.stops[tour.index];
    // Someone who wants less motion sees how it ends, until they ask to see it played.
    const playing = Boolean(stop.clip ?? stop.flight) && (how.playing ?? !this.#store.state.screen.still);
    arrive(stop.description, linkOfStop(stop, playing ? "start" : "end"), { ...how, tour, playing });
  }

  /**
   * @param {Link} link
   * @param {Arrival} how
   */
  follow(link, how = {}) {
    return this.#inTurn(async () => {
      const game = link.spec ? await this.boardless.ask("describe", link.spec) : null;
      await this.#arrive(game, link, how);
    });
  }

  /** Goes back to what was on show before the tour, or else to the whole of the tour's board. */
  async leaveTour() {
    const { state, act } = this.#store;
    if (state.tour?.before) return this.follow(state.tour.before);
    act.leaveTour();
    act.showMove(null);
    act.fit();
  }

  /**
   * @param {string} text
   * @param {Arrival} how
   * @returns {Promise<boolean>} Whether the text is a link.
   */
  #followText(text, how) {
    return this.#inTurn(async () => {
      const contents = await this.boardless.ask("read_link", text);
      if (!contents) return false;
      try {
        await this.#arrive(contents.description, linkOfView(contents.view), how);
        return true;
      } catch (error) {
        throw error instanceof Cancelled ? error : refusal(messageOf(error));
      }
    });
  }

  /**
   * @param {string} address
   * @param {boolean} [again] Whether Back or Forward has returned to it.
   */
  async followAddress(address, again) {
    if (!(await this.#followText(address, { fromAddress: true, again }))) throw refusal(NO_GAME);
  }

  /**
   * @param {Link} link
   * @returns {Promise<string>} Its text, from `#` on.
   */
  writeLink(link) {
    return this.boardless.ask("write_link", { spec: link.spec, view: viewOfLink(link) });
  }

  /** @param {File} file A game file, a proof, a picture or a link. */
  async open(file) {
    const start = await tracked(file.slice(0, LINK_BYTES).text());
    if (await this.#followText(start, {})) return;
    const { act } = this.#store;
    this.#reader?.close();
    const reader = (this.#reader = this.#makeEngine());
    act.startReading(file.name);
    try {
      const { description, view, proved } = await reader.reporting(reader.read(file), act.readUpTo);
      if (reader !== this.#reader || this.#store.state.reading === null) return;
      const link = view ? viewIn(file, view) : { cells: this.#store.state.size, proved };
      // A proof's engine goes on to show its board, and must outlast the reading.
      if (proved) this.#reader = null;
      act.arrive(description, link);
      if (proved) await this.#player.adopt(reader);
    } finally {
      if (reader === this.#reader) act.endReading();
    }
  }

  /** @param {string} text A label, or two coordinates. */
  async goTo(text) {
    // A link may be on its way, and then its board.
    await this.#queue;
    await this.#store.until(({ progress, growth }) => progress !== null || growth === "lost");
    const { run } = this.#player;
    if (!run) return;
    const { cell, note } = await run.ask("locate", text);
    this.#store.act.goTo(cellOf(cell), note);
  }

  /**
   * A camera that has been placed stays there, and a step goes to the next move in its view, or to the one before.
   * @param {1n | -1n} by
   */
  async step(by) {
    const { act } = this.#store;
    const { run } = this.#player;
    if (this.#store.state.aim === "board" || !run?.progress) return act.step(by);
    const { moves, complete } = await run.schedule();
    const { move } = this.#store.state;
    const inOrder = by > 0n ? moves : moves.reverse();
    const next = move === null ? inOrder[0] : complete && inOrder.find((other) => by * (BigInt(other) - move) > 0n);
    if (next) act.showMoveHere(BigInt(next));
    else act.step(by);
  }

  #fetchRing = coalesced(async () => {
    const [number, { run }] = [this.#ring, this.#player];
    if (run?.progress) this.#store.act.showRing(number, await run.ask("ring", number));
  });

  /** @param {number} number */
  pickRing(number) {
    this.#ring = number;
    return this.#fetchRing();
  }

  close() {
    this.#boardless?.close();
    this.#boardless = null;
    this.#store.act.endReading();
  }
}
