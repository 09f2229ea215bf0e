// What the user asks for that needs the engine's word first. Each ends in an action, or fails and changes nothing.

import { cellOf } from "../state/camera.js";
import { linkOfStop } from "../state/derived.js";
import { linkIn, readLink, readView } from "../state/link.js";
import { Cancelled, Problem, coalesced, messageOf, tracked } from "../tasks.js";

/** @import {Description, Spec, TourStop} from "../protocol.js" */
/** @import {Link} from "../state/link.js" */
/** @import {Store} from "../state/store.js" */
/** @import {Engine} from "./engine.js" */
/** @import {Player} from "./player.js" */

/** Longer than any link, even in UTF-8. */
const LINK_BYTES = 1 << 18;

/**
 * @param {File} picture
 * @param {string} view
 */
function viewIn(picture, view) {
  try {
    return readView(view);
  } catch (error) {
    throw new Problem(`cannot read the view in ${picture.name}: ${messageOf(error)}`);
  }
}

export class Commands {
  #store;
  #player;
  #makeEngine;
  /** @type {Engine | null} */
  #desk = null;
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
  get desk() {
    return (this.#desk ??= this.#makeEngine());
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
      if (game) use(await this.desk.ask("describe", change(game)));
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
    if (!stops) this.#tours.push((stops = await this.desk.ask("tour", name)));
    return { stops, index: stops.findIndex(has) };
  }

  /**
   * A link that names a tour's stop and no game shows the stop as it is.
   * @param {Link} link
   */
  follow(link, fromAddress = false) {
    return this.#inTurn(async () => {
      const tour = link.tour ? await this.#tourWith(link.tour) : null;
      const whole = tour && !link.spec ? linkOfStop(tour.stops[tour.index]) : link;
      if (!whole.spec) throw new Problem("it names no game");
      this.#store.act.arrive(await this.desk.ask("describe", whole.spec), whole, { tour, fromAddress });
    });
  }

  /** @param {string} hash */
  async followAddress(hash, fromAddress = false) {
    try {
      await this.follow(readLink(hash), fromAddress);
    } catch (error) {
      throw error instanceof Cancelled ? error : new Problem(`This link cannot be opened: ${messageOf(error)}`);
    }
  }

  /** @param {File} file A game file, a proof, a picture or a link. */
  async open(file) {
    const hash = linkIn(await tracked(file.slice(0, LINK_BYTES).text()));
    if (hash !== null) return this.followAddress(hash);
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
    const { run } = this.#player;
    if (!run?.progress) return;
    const { cell, note } = await run.ask("locate", text);
    this.#store.act.goTo(cellOf(cell), note);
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
    this.#desk?.close();
    this.#desk = null;
    this.#store.act.endReading();
  }
}
