// The page's side of a frame in a notebook's cell. It has no address and no network, so the widget round it, in
// python/caracole/_widget.js, keeps its link and passes its requests to the kernel.

/** @import {Browser} from "./address.js" */
/** @import {Fetch} from "./channels.js" */
/** @typedef {{id: number, method: string, path: string, body?: Uint8Array}} PageRequest */
/** @typedef {{id: number, status: number, body: Uint8Array<ArrayBuffer>}} PageReply */
/** @typedef {{link: string}} LinkMessage The first message to the page, and the page's whenever its view changes. */

export const isInNotebook = document.querySelector("meta[name=in-notebook]") !== null;

/**
 * @param {MessagePort} port
 * @returns {Fetch}
 */
function fetchThrough(port) {
  /** @type {Map<number, (reply: Response) => void>} */
  const waiting = new Map();
  let lastId = 0;
  port.onmessage = (/** @type {MessageEvent<PageReply>} */ { data: { id, status, body } }) => {
    // Some statuses may have no body, not even an empty one.
    waiting.get(id)?.(new Response(body.length ? body : null, { status }));
    waiting.delete(id);
  };
  return (path, { method = "GET", body } = {}) =>
    new Promise((resolve) => {
      lastId += 1;
      waiting.set(lastId, resolve);
      port.postMessage({ id: lastId, method, path, body });
    });
}

/**
 * An address with no history, since a frame's steps would join those of the notebook's own Back button.
 * @param {MessagePort} port
 * @param {string} link
 * @returns {Browser}
 */
function addressKeptBy(port, link) {
  const location = { hash: link, href: link };
  /** @type {Browser["history"]["replaceState"]} */
  const replaceState = (_state, _title, hash) => {
    location.hash = hash;
    location.href = hash;
    port.postMessage({ link: hash });
  };
  return { location, history: { pushState: replaceState, replaceState }, addEventListener() {} };
}

/** @returns {Promise<{fetch: Fetch, browser: Browser}>} */
export async function joinNotebook() {
  const { port1: ours, port2: theirs } = new MessageChannel();
  parent.postMessage("caracole", "*", [theirs]);
  /** @type {MessageEvent<LinkMessage>} */
  const first = await new Promise((resolve) => (ours.onmessage = resolve));
  return { fetch: fetchThrough(ours), browser: addressKeptBy(ours, first.data.link) };
}
