// The way to the Rust engine, over any channel.

import { Cancelled, Lost, Problem, coalesced, tracked } from "../tasks.js";

/** @import {Replies, Requests} from "../protocol.js" */
/**
 * @typedef {object} Channel
 * @property {(request: Uint8Array<ArrayBuffer>) => Promise<ArrayBuffer>} send
 * @property {() => Promise<number>} cellsDone How far the request in hand has got.
 * @property {() => void} close
 */

/** A request may be 2 MB. */
const PART_BYTES = 1 << 20;
/** A part more than the largest proof, so that a larger one is refused for its size. */
const MOST_FILE_BYTES = 129 * PART_BYTES;

export class Engine {
  #channel;
  #closed = false;
  /** @type {Set<(error: Error) => void>} */
  #waiting = new Set();

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
  }

  /**
   * @template {keyof Replies} K
   * @param {K} kind
   * @param {Requests[K]} details
   * @returns {Promise<[Replies[K], Uint8Array]>} The reply and its binary data.
   */
  async askForData(kind, details, attached = new Uint8Array()) {
    if (this.#closed) throw new Cancelled();
    const json = JSON.stringify({ [kind]: details }, (_, value) => (typeof value === "bigint" ? `${value}` : value));
    const head = new TextEncoder().encode(json);
    const request = new Uint8Array(head.length + attached.length);
    request.set(head);
    request.set(attached, head.length);
    /** @type {ArrayBuffer} */
    const buffer = await tracked(
      new Promise((resolve, reject) => {
        this.#waiting.add(reject);
        this.#channel
          .send(request)
          .then(resolve, reject)
          .finally(() => this.#waiting.delete(reject));
      }),
    );
    if (this.#closed) throw new Cancelled();
    const length = new DataView(buffer).getUint32(0, true);
    const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
    if (reply?.error) throw reply.lost ? new Lost(reply.error) : new Problem(reply.error);
    return [reply, new Uint8Array(buffer, 4 + length)];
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
   * Reads a game file, a picture or a proof. It checks a proof, and then has its game open.
   * @param {File} file
   */
  async read(file) {
    for (let offset = 0; offset < Math.min(file.size, MOST_FILE_BYTES); offset += PART_BYTES) {
      const part = await tracked(file.slice(offset, offset + PART_BYTES).arrayBuffer());
      await this.askForData("upload", offset, new Uint8Array(part));
    }
    return this.ask("read", file.name);
  }

  /**
   * Reports how far some long work of this engine's has got, until it ends.
   * @template T
   * @param {Promise<T>} work
   * @param {(cells: number) => void} report
   */
  reporting(work, report) {
    let isOver = false;
    // One at a time, or they would pile up behind a notebook's running cell.
    const look = coalesced(async () => {
      const cells = await this.#channel.cellsDone();
      if (!isOver) report(cells);
    });
    // If the engine has gone, the work itself says so.
    const timer = setInterval(() => look().catch(() => {}), 300);
    return work.finally(() => {
      isOver = true;
      clearInterval(timer);
    });
  }

  /** Ends its work at once, and frees its board. */
  close() {
    if (!this.#closed) this.#channel.close();
    this.#closed = true;
    this.#waiting.forEach((reject) => reject(new Cancelled()));
  }
}
