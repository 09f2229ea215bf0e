// What the page is showing, and the actions that change it.

import { Camera, FARTHEST_ZOOM, NEAREST_ZOOM, cellOf } from "./camera.js";
import { tell } from "./dom.js";
import { readLink, writeLink } from "./link.js";
import { Run } from "./run.js";
import { Cancelled, Problem, Signal, debounced, whenChanged } from "./tasks.js";

/** @import {Engine} from "./engine.js" */
/** @import {Link} from "./link.js" */
/** @import {View} from "./camera.js" */
/** @import {Catalogue, Description, Spec, Story} from "./protocol.js" */
/** @import {Cell} from "./types.js" */

/** Enough to show two knights splitting the plane. */
const DEFAULT_CELLS = "10000000";
/** A board from a link or a file that is larger than this does not set the size for the next game. */
const MOST_INHERITED_CELLS = 1e8;
/** Without a proof, a wider view would hold more cells than can be played. */
const FARTHEST_PLAYED_ZOOM = -16;
const FARTHEST_PLAYED_CELL = 10_000_000n;

/** @param {Description} description */
const rulesOf = ({ walker, arguments: words }) => `${Boolean(walker)} ${words}`;

export class App {
  camera = new Camera();
  /** @type {Run | null} */
  run = null;
  circles = false;
  /** The cells for the next game. */
  size = DEFAULT_CELLS;
  /** Whether the camera keeps the board, or the move on show, in view. */
  following = true;
  /** @type {View | null} Where the camera is gliding to. */
  destination = null;
  /** @type {{cell: Cell, story: Story} | null} */
  inspected = null;
  /** The run or a setting has changed. */
  changed = new Signal();
  /** The camera has moved. */
  moved = new Signal();
  #openings = 0;
  /** @type {WeakSet<Run>} A run's first framing is not animated. */
  #framed = new WeakSet();
  /** While a link is being restored, the page is not yet what the address says. */
  #restoring = false;

  /**
   * @param {() => Engine} makeEngine
   * @param {Engine} desk Answers what needs no board.
   * @param {Catalogue} catalogue
   * @param {Link} home What to show if the address names nothing.
   */
  constructor(makeEngine, desk, catalogue, home) {
    this.makeEngine = makeEngine;
    this.desk = desk;
    this.catalogue = catalogue;
    this.home = home;
    const remember = debounced(200, () => this.#remember());
    this.changed.on(remember);
    this.moved.on(remember);
    const sayIfFull = () => this.#sayIfFull();
    this.changed.on(whenChanged(() => [this.run?.progress?.full], sayIfFull));
  }

  /** The part of the address that restores this view. */
  get hash() {
    const { run, circles } = this;
    if (!run) return "";
    const [spec, move] = [run.description.spec, run.wantedMove ?? undefined];
    // Until a run has been framed, the camera is still the last one's.
    const view = this.following && !this.#framed.has(run) ? undefined : (this.destination ?? this.camera);
    const cells = run.target ? `${run.target}` : this.size;
    return writeLink({ spec, cells, view, move, circles, proved: Boolean(run.theorem) }, this.catalogue);
  }

  #remember() {
    if (!this.#restoring && this.run) history.replaceState(null, "", this.hash);
  }

  /** Lets Back return to the present view. */
  #leaveTrail() {
    this.#remember();
    history.pushState(null, "", location.href);
  }

  async followAddress() {
    try {
      await this.#show(location.hash.length > 1 ? readLink(location.hash) : this.home, { fromAddress: true });
    } catch (error) {
      if (error instanceof Cancelled) return;
      const shown = this.run ? null : this.#show(this.home, { fromAddress: true, quietly: true });
      tell(`This link cannot be opened: ${error instanceof Error ? error.message : error}.`);
      await shown;
    }
  }

  /**
   * Starts a game or a walk from nothing.
   * @param {Spec} spec
   * @param {string} [cells]
   */
  async start(spec, cells = this.size) {
    // Only a bad game fails here. The playing goes on afterwards, and reports its own failures.
    await this.desk.ask("describe", spec);
    this.#show({ spec, cells, circles: this.circles }, {});
  }

  /**
   * @param {Link} link
   * @param {{fromAddress?: boolean, quietly?: boolean}} how
   */
  async #show(link, { fromAddress, quietly }) {
    const opening = ++this.#openings;
    if (fromAddress) this.#restoring = true;
    try {
      const description = await this.desk.ask("describe", link.spec);
      if (opening !== this.#openings) return;
      if (!quietly) tell("");
      if (!fromAddress) this.#leaveTrail();
      this.#restoring = Boolean(fromAddress);
      if (fromAddress && link.cells && +link.cells <= 1.01 * MOST_INHERITED_CELLS) this.size = link.cells;
      let { run } = this;
      const same =
        run && rulesOf(run.description) === rulesOf(description) && Boolean(run.theorem) === Boolean(link.proved);
      if (!run || !same || !fromAddress || (!description.walker && link.cells !== `${run.cells}`)) {
        run?.close();
        run = this.run = new Run(this.makeEngine, description, () => this.#runChanged());
      } else if (!description.walker) {
        await run.restyle(description);
      }
      Object.assign(this, {
        circles: Boolean(link.circles),
        following: !link.view,
        destination: null,
        inspected: null,
      });
      this.camera.hex = description.board === "hex";
      if (link.view) this.camera.set(link.view);
      this.changed.emit();
      await this.#play(run, link);
    } finally {
      if (opening === this.#openings) this.#restoring = false;
      this.changed.emit();
    }
  }

  /**
   * @param {Run} run
   * @param {Link} link
   */
  async #play(run, link) {
    await run.opened;
    let cells = 0n;
    if (!run.description.walker) {
      const size = await run.engine.ask("size", link.cells ?? DEFAULT_CELLS);
      if (this.following) this.camera.set(this.camera.fitting(size.corners));
      cells = BigInt(size.cells);
    }
    // A proof that arrives first cancels the growing, and Stop cancels the search.
    await Promise.all(
      [
        run.growTo(cells),
        link.proved && !run.description.unprovable && !run.description.walker ? run.prove() : null,
      ].map((work) => work?.catch(ignoreIfCancelled)),
    );
    if (run === this.run && (link.move !== undefined || this.#restoring)) await run.showMove(link.move ?? null);
  }

  #runChanged() {
    const { run } = this;
    // A growing board was framed at its full size, but a walk's size is not known beforehand.
    if (this.following && run?.progress && (run.moment || run.description.walker || !run.growing)) {
      this.fit(Boolean(run.description.walker && run.growing) || !this.#framed.has(run));
      this.#framed.add(run);
    }
    this.changed.emit();
  }

  /** @param {Spec} spec The same game, with other names or colours. */
  async restyle(spec) {
    const { run } = this;
    await run?.restyle(await this.desk.ask("describe", spec));
  }

  /** Frames the board, or the pieces placed so far. */
  fit(atOnce = false) {
    const shown = this.run?.moment ?? this.run?.progress;
    if (!shown) return;
    const view = this.camera.fitting(shown.corners, Boolean(this.run?.moment));
    // Without motion, the view changes in a few large steps.
    if (this.run?.moment && matchMedia("(prefers-reduced-motion: reduce)").matches) view.zoom = Math.floor(view.zoom);
    if (atOnce) this.camera.set(view);
    [this.following, this.destination] = [true, atOnce ? null : view];
    this.moved.emit();
  }

  get farthestZoom() {
    return this.run?.theorem ? FARTHEST_ZOOM : FARTHEST_PLAYED_ZOOM;
  }

  /** Far out on a proved board, single doublings would take all day. */
  get zoomPace() {
    return Math.max(1, -this.camera.zoom / 16);
  }

  #growIntoView = debounced(250, async () => {
    const { run, camera, destination, following } = this;
    if (!run || run.moment || following) return;
    await run.cover(Object.assign(new Camera(), camera, destination).corners());
    this.#sayIfFull();
  });

  /** A walk's result box says it for itself. */
  #sayIfFull() {
    if (this.run?.progress?.full && !this.run.description.walker) tell(this.run.progress.full);
  }

  /**
   * Call it after the user has moved the camera.
   * @param {boolean} revealing Whether new ground may have come into view.
   * @param {View | null} destination
   */
  steered(revealing, destination = null) {
    [this.following, this.destination] = [false, destination];
    this.moved.emit();
    if (revealing) this.#growIntoView();
  }

  /** @param {number} doublings */
  zoomBy(doublings) {
    const { x, y, zoom } = this.destination ?? this.camera;
    const change = doublings * this.zoomPace;
    this.steered(change < 0, { x, y, zoom: Math.max(this.farthestZoom, Math.min(zoom + change, NEAREST_ZOOM)) });
  }

  /**
   * @param {string} text A label, or X,Y.
   * @returns {Promise<Cell | undefined>}
   */
  async goTo(text) {
    const { run } = this;
    if (!run) return;
    const cell = cellOf(await run.engine.ask("locate", text));
    if (!run.theorem && cell.some((at) => at > FARTHEST_PLAYED_CELL || at < -FARTHEST_PLAYED_CELL)) {
      const advice =
        run.description.walker || run.description.unprovable ? "" : " Press Prove: a proof reaches any cell.";
      throw new Problem(`That cell is too far out to play to.${advice}`);
    }
    const alsoLabel = /^\d{1,3},[1-9]\d\d$/.test(text.trim());
    tell(alsoLabel ? `This is x = ${cell[0]}, y = ${cell[1]}. For the label, type ${cell[0]}${cell[1]}.` : "");
    this.#leaveTrail();
    this.camera.set({ x: 1000n * cell[0], y: 1000n * cell[1], zoom: Math.max(this.camera.zoom, 5.8) });
    this.steered(true);
    // The cell may lie beyond the move on show.
    await run.showMove(null);
    return cell;
  }
}

/** @param {unknown} error */
function ignoreIfCancelled(error) {
  if (!(error instanceof Cancelled)) throw error;
}
