// The two places where an engine can run: in a worker, or in the local server, which a notebook reaches by its kernel.

import { Lost } from "../tasks.js";
import { Engine } from "./engine.js";
import { isInNotebook, joinNotebook } from "./notebook.js";

/** @import {Setup} from "../protocol.js" */
/** @import {Browser} from "./address.js" */
/** @import {Channel} from "./engine.js" */
/** @typedef {(path: string, options?: RequestInit & {body?: Uint8Array}) => Promise<Response>} Fetch */

/** Whether a link can lead back to this page. A file's address is of no use to others, and a notebook's frame has none. */
export const hasWebAddress = ["http:", "https:"].includes(location.protocol);

/** @type {Record<string, string>} The one-file explorer holds its other files as `data:` addresses. */
const EMBEDDED = JSON.parse(document.getElementById("embedded")?.textContent ?? "{}");

const CRASHED = "The engine has crashed. That is a fault in Caracole, so please report it with this page’s link.";

/** @param {string} path */
const addressOf = (path) => EMBEDDED[path] ?? new URL(path, document.baseURI).href;

/**
 * @param {Fetch} fetch
 * @returns {Channel}
 */
function serverChannel(fetch) {
  const address = `internal/engine/${crypto.getRandomValues(new BigUint64Array(1))[0]}`;
  return {
    async send(body) {
      const reply = await fetch(address, { method: "POST", body }).catch(() => {
        throw new Lost("The page lost touch with Caracole. If that has stopped, run caracole explore again.");
      });
      if (reply.status !== 200) throw new Lost((await reply.text()) || "The engine has stopped.");
      return reply.arrayBuffer();
    },
    cellsDone: async () => (await fetch(address)).json(),
    close: () => void fetch(address, { method: "DELETE", keepalive: true }).catch(() => {}),
  };
}

/**
 * @param {string} script
 * @param {WebAssembly.Module} module
 * @returns {Channel}
 */
function workerChannel(script, module) {
  /** @type {{resolve(reply: ArrayBuffer): void, reject(error: Error): void}[]} */
  const waiting = [];
  let cellsDone = 0;
  /** @type {Worker | null} A crash leaves its memory in any state, so the next request gets a new one. */
  let worker = null;
  const crashed = () => {
    worker?.terminate();
    worker = null;
    waiting.splice(0).forEach(({ reject }) => reject(new Lost(CRASHED)));
  };
  const start = () => {
    const started = new Worker(script);
    started.onmessage = ({ data }) => {
      if (typeof data === "number") cellsDone = data;
      else if (data) waiting.shift()?.resolve(data);
      else crashed();
    };
    started.onerror = crashed;
    started.postMessage({ module, bindings: addressOf("wasm/engine.js") });
    return started;
  };
  worker = start();
  return {
    send: (request) =>
      new Promise((resolve, reject) => {
        waiting.push({ resolve, reject });
        (worker ??= start()).postMessage(request);
      }),
    cellsDone: async () => cellsDone,
    close: () => worker?.terminate(),
  };
}

/** @returns {Promise<{makeEngine: () => Engine, start: Setup["start"], browser: Browser}>} */
export async function connect() {
  if (isInNotebook) {
    const notebook = await joinNotebook();
    return { start: null, browser: notebook.browser, makeEngine: () => new Engine(serverChannel(notebook.fetch)) };
  }
  const load = (/** @type {string} */ path) => fetch(addressOf(path));
  /** @type {Setup} */
  const { engine, start } = await (await load("start.json")).json();
  if (engine === "server") return { start, browser: window, makeEngine: () => new Engine(serverChannel(fetch)) };
  const [script, module] = await Promise.all([
    // A worker whose script is a `data:` address could not be handed the module.
    load("js/work/worker.js").then(async (reply) => URL.createObjectURL(await reply.blob())),
    // Streaming would need the host to know the file's type.
    load("wasm/engine_bg.wasm").then(async (reply) => WebAssembly.compile(await reply.arrayBuffer())),
  ]);
  const startEngine = () => new Engine(workerChannel(script, module));
  // The first picture needs two: one to read the game, and one to play it.
  const started = [startEngine(), startEngine()];
  return { start, browser: window, makeEngine: () => started.shift() ?? startEngine() };
}
