// The explorer in a notebook's cell: a frame for the page, whose requests go through the kernel to `_relay.py`.

/** @import {LinkMessage, PageRequest} from "../../crates/caracole-explore/web/js/work/notebook.js" */
/**
 * @typedef {object} Model What is used of anywidget's.
 * @property {((name: "link") => string) & ((name: "height") => number)} get
 * @property {(name: "link", value: string) => void} set
 * @property {() => void} save_changes
 * @property {(message: object, callbacks: undefined, buffers: ArrayBufferLike[]) => void} send
 * @property {(event: string, listener: (message: KernelMessage, buffers: DataView[]) => void) => void} on
 * @property {(event: string, listener: (message: KernelMessage, buffers: DataView[]) => void) => void} off
 */
/** @typedef {{visit: string, number: number, status: number} | {visit: string, dropped: number[]}} KernelMessage */
/** @typedef {{status: number, body: Uint8Array}} Reply */

/** After this long without a reply the kernel is asked if it is there, and after twice as long again the user is told. */
const PATIENCE_MILLISECONDS = 1000;

const SILENT =
  "Waiting for the kernel. If a cell is running, the explorer goes on when that ends. " +
  "If the kernel has stopped, run this cell again.";
const GONE = "The kernel has stopped or restarted. Run this cell again to bring the explorer back.";
const DROPPED = "The connection to the kernel was broken, and a reply was lost.";

/** Without `allow-same-origin`, nothing that is opened in the explorer can reach the notebook. */
const SANDBOX = "allow-scripts allow-forms allow-downloads allow-popups allow-popups-to-escape-sandbox";

/**
 * @param {string} reason
 * @returns {Reply}
 */
const failure = (reason) => ({ status: 503, body: new TextEncoder().encode(reason) });

/** The requests of one load of the page. Every view of a widget hears every reply, so each visit has a name. */
class Visit {
  #name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #model;
  #tell;
  /** @type {Map<number, (reply: Reply) => void>} */
  #waiting = new Map();
  #lastNumber = 0;
  #isGone = false;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {Model} model
   * @param {(text: string) => void} tell Shows why there is no reply, or nothing once there is one.
   */
  constructor(model, tell) {
    this.#model = model;
    this.#tell = tell;
    model.on("msg:custom", this.#hear);
    // Jupyter's word that the kernel is being restarted.
    model.on("comm_live_update", this.#giveUp);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Uint8Array} [body]
   * @returns {Promise<Reply>}
   */
  request(method, path, body = new Uint8Array()) {
    if (this.#isGone) return Promise.resolve(failure(GONE));
    return new Promise((resolve) => {
      if (!this.#waiting.size) this.#checkAfter(PATIENCE_MILLISECONDS);
      this.#lastNumber += 1;
      this.#waiting.set(this.#lastNumber, resolve);
      this.#send({ kind: "request", number: this.#lastNumber, method, path }, [body.buffer]);
    });
  }

  /** Frees its engines. */
  end() {
    this.#send({ kind: "end" });
    clearTimeout(this.#timer);
    this.#model.off("msg:custom", this.#hear);
    this.#model.off("comm_live_update", this.#giveUp);
  }

  /**
   * @param {object} message
   * @param {ArrayBufferLike[]} buffers
   */
  #send(message, buffers = []) {
    try {
      this.#model.send({ ...message, visit: this.#name }, undefined, buffers);
    } catch {
      // Jupyter refuses a message for a kernel that has been shut down.
      this.#giveUp();
    }
  }

  /**
   * A kernel that is running a cell is as silent as a dead one, so silence alone ends no request. The waits double,
   * since the checks queue up behind the cell.
   * @param {number} milliseconds
   */
  #checkAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#waiting.size) return;
      if (milliseconds > PATIENCE_MILLISECONDS) this.#tell(SILENT);
      this.#checkAfter(2 * milliseconds);
      this.#send({ kind: "check", numbers: [...this.#waiting.keys()] });
    }, milliseconds);
  }

  /** @type {(message: KernelMessage, buffers: DataView[]) => void} */
  #hear = (message, [data]) => {
    if (message.visit !== this.#name) return;
    this.#tell("");
    this.#checkAfter(PATIENCE_MILLISECONDS);
    if ("dropped" in message) {
      message.dropped.forEach((number) => this.#answer(number, failure(DROPPED)));
    } else {
      const body = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
      this.#answer(message.number, { status: message.status, body });
    }
  };

  #giveUp = () => {
    this.#isGone = true;
    this.#tell(GONE);
    [...this.#waiting.keys()].forEach((number) => this.#answer(number, failure(GONE)));
  };

  /**
   * @param {number} number
   * @param {Reply} reply
   */
  #answer(number, reply) {
    this.#waiting.get(number)?.(reply);
    this.#waiting.delete(number);
  }
}

/**
 * @param {MessagePort} port To the page.
 * @param {Visit} visit
 * @param {Model} model It keeps the link, so that the view outlasts a reload.
 */
function serve(port, visit, model) {
  port.onmessage = async (/** @type {MessageEvent<PageRequest | LinkMessage>} */ { data }) => {
    if ("link" in data) {
      model.set("link", data.link);
      model.save_changes();
    } else {
      const reply = await visit.request(data.method, data.path, data.body);
      port.postMessage({ id: data.id, ...reply });
    }
  };
  port.postMessage({ link: model.get("link") });
}

/** @param {number} height */
function makeFrame(height) {
  const frame = document.createElement("iframe");
  frame.title = "Caracole’s explorer";
  frame.setAttribute("sandbox", SANDBOX);
  frame.allow = "clipboard-write *";
  frame.style.cssText = `display: block; box-sizing: border-box; width: 100%; height: ${height}px; border: 1px solid #8886`;
  return frame;
}

function makeBanner() {
  const banner = document.createElement("p");
  banner.role = "status";
  banner.hidden = true;
  banner.style.cssText =
    "position: absolute; inset: 40% 0 auto; width: fit-content; max-width: min(480px, 80%); margin: auto; " +
    "padding: 12px 18px; border: 1px solid #8888; border-radius: 8px; background: #fff3c4; color: #1b1b1f; " +
    "font: 14px/1.4 system-ui, sans-serif";
  return banner;
}

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  const frame = makeFrame(model.get("height"));
  const banner = makeBanner();
  el.style.position = "relative";
  el.append(frame, banner);
  const tell = (/** @type {string} */ text) => {
    banner.textContent = text;
    banner.hidden = !text;
    frame.style.opacity = text ? "0.5" : "";
  };

  let visit = new Visit(model, tell);
  // The page comes as a reply, since a notebook may save whatever is in the widget's state.
  const load = async () => {
    const { status, body } = await visit.request("GET", "internal/notebook.html");
    const text = new TextDecoder().decode(body);
    if (status === 200) frame.srcdoc = text;
    else tell(text);
  };
  // It starts once it is in sight, or a long notebook's explorers would crowd each other out of the server.
  const lookout = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    lookout.disconnect();
    load();
  });
  lookout.observe(frame);

  // A frame loads afresh whenever the notebook moves it, so the page may join many times.
  const join = (/** @type {MessageEvent} */ { source, ports }) => {
    if (source !== frame.contentWindow || !ports.length) return;
    visit.end();
    visit = new Visit(model, tell);
    serve(ports[0], visit, model);
  };
  const leave = () => visit.end();
  addEventListener("message", join);
  addEventListener("pagehide", leave);
  return () => {
    lookout.disconnect();
    removeEventListener("message", join);
    removeEventListener("pagehide", leave);
    leave();
  };
}

export default { render };
