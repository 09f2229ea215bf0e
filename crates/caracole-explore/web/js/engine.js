// The way to the Rust engine, which runs in the local server or in a worker.

import { Cancelled, Problem, tracked } from "./tasks.js";

/** @import {Replies, Requests} from "./protocol.js" */
/** @typedef {{send(request: string): Promise<ArrayBuffer>, close(): void}} Channel */

/** @returns {Channel} */
function serverChannel() {
  const address = `internal/engine/${crypto.getRandomValues(new BigUint64Array(1))[0]}`;
  return {
    async send(body) {
      const reply = await fetch(address, { method: "POST", body }).catch(() => {
        throw new Problem("Caracole is no longer running. Start it again with caracole explore.");
      });
      if (reply.status !== 200) throw new Problem((await reply.text()) || "The engine has stopped. Press Generate.");
      return reply.arrayBuffer();
    },
    close: () => void fetch(address, { method: "DELETE", keepalive: true }).catch(() => {}),
  };
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Channel}
 */
function workerChannel(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{resolve(reply: ArrayBuffer): void, reject(error: Error): void}[]} */
  const waiting = [];
  const broken = () =>
    new Problem("The engine has stopped, perhaps for lack of memory. Press Generate to start again.");
  worker.onmessage = ({ data }) => (data ? waiting.shift()?.resolve(data) : waiting.shift()?.reject(broken()));
  worker.onerror = () => waiting.splice(0).forEach(({ reject }) => reject(broken()));
  worker.postMessage(module);
  return {
    send: (request) =>
      new Promise((resolve, reject) => {
        waiting.push({ resolve, reject });
        worker.postMessage(request);
      }),
    close: () => worker.terminate(),
  };
}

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
  async askForData(kind, details) {
    if (this.#closed) throw new Cancelled();
    const request = JSON.stringify({ [kind]: details }, (_, value) => (typeof value === "bigint" ? `${value}` : value));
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
    if (reply?.error) throw new Problem(reply.error);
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

  /** Ends its work at once, and frees its board. */
  close() {
    if (!this.#closed) this.#channel.close();
    this.#closed = true;
    this.#waiting.forEach((reject) => reject(new Cancelled()));
  }
}

/**
 * @param {"server" | "worker"} kind
 * @returns {Promise<() => Engine>}
 */
export async function engineMaker(kind) {
  if (kind === "server") return () => new Engine(serverChannel());
  // Streaming would need the host to know the file's type.
  const module = await WebAssembly.compile(await (await fetch("wasm/engine_bg.wasm")).arrayBuffer());
  return () => new Engine(workerChannel(module));
}
