// All that is drawn of a board, on any canvas: first its ground, which can be drawn a part at a time, and then its marks.

import { findingsOf, stopOf, storyOnShow, theoremOf } from "../state/derived.js";
import { drawBorders } from "./borders.js";
import { Cells } from "./cells.js";
import { Closures } from "./closures.js";
import { drawBox, drawInspected, drawMove, drawRing } from "./marks.js";
import { Path } from "./path.js";
import { drawRunners } from "./runners.js";
import { drawTheorem } from "./theorem.js";
import { Tiles } from "./tiles.js";
import { drawTourMarks } from "./tour.js";
import { drawWalker } from "./walker.js";

/** @import {Camera} from "../state/camera.js" */
/** @import {State} from "../state/state.js" */
/** @import {Run} from "../work/run.js" */
/** @import {Pen} from "./pen.js" */
/** @typedef {{ratio: number, isAligned?: boolean}} Pixels Device pixels to a pixel, and whether cells end where they do. */

/**
 * @param {Pen} pen
 * @param {number} ratio
 */
function ready(pen, ratio) {
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
}

export class Layers {
  #cells;
  #closures;
  #path;
  #tiles;

  /**
   * @param {Run} run
   * @param {() => void} redraw Something that was missing has arrived.
   * @param {(reason: string) => void} refuseClosed
   */
  constructor(run, redraw, refuseClosed) {
    this.run = run;
    this.#tiles = new Tiles(run, redraw);
    this.#cells = new Cells(run, this.#tiles, redraw);
    this.#closures = new Closures(run, redraw, refuseClosed);
    this.#path = new Path(run, redraw);
  }

  get #hasTiles() {
    return !this.run.description.walker || this.#path.crowded;
  }

  /** Reading a style may lay the page out, so it is left until the tiles have been asked for. */
  #theme() {
    const style = getComputedStyle(document.documentElement);
    const plate = style.getPropertyValue(this.run.description.walker ? "--surface" : "--stage");
    return { text: style.getPropertyValue("--text"), plate };
  }

  /** Gives the tiles that were last drawn a turn to catch up with the run. */
  catchUp() {
    return this.#tiles.fetch();
  }

  /**
   * Fetches all the tiles of a view that is about to be drawn.
   * @param {Camera} camera
   * @param {State} state
   * @param {Pixels} pixels
   */
  async prepare(camera, { grain }, pixels) {
    if (this.#hasTiles) await this.#tiles.prepare(camera, { ...pixels, grain: grain && !this.run.description.walker });
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {State} state
   * @param {Pixels} pixels
   */
  drawGround(pen, camera, state, pixels) {
    const { walker } = this.run.description;
    const grain = state.grain && !walker;
    ready(pen, pixels.ratio);
    pen.clearRect(0, 0, camera.width + 1, camera.height + 1);
    if (this.#hasTiles) this.#tiles.draw(pen, camera, { ...pixels, grain });
    const theme = this.#theme();
    const shown = this.#cells.inView(camera);
    this.#cells.drawShapes(pen, camera, shown, { circles: state.circles, grain, ratio: pixels.ratio });
    if (state.closed && !walker) this.#closures.draw(pen, camera);
    if (walker) this.#path.draw(pen, camera);
    this.#cells.drawText(pen, camera, shown, theme);

    Object.assign(pen, { globalCompositeOperation: "destination-over", fillStyle: theme.plate });
    pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
    pen.globalCompositeOperation = "source-over";
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {State} state
   * @param {number} ratio
   */
  drawMarks(pen, camera, state, ratio) {
    const { armies, walker } = this.run.description;
    const { moment, ring } = state;
    // A tour marks only what its words are about.
    const stop = stopOf(state);
    ready(pen, ratio);
    if (walker) this.#path.drawEnds(pen, camera, this.#theme());
    if (walker && moment) drawWalker(pen, camera, moment, walker.glyph);
    if (!walker && moment && !stop) drawMove(pen, camera, moment);
    if (!walker && moment && (!stop || stop.runners)) drawRunners(pen, camera, moment, armies, Boolean(stop));
    if (stop) drawTourMarks(pen, camera, stop, moment);
    if (ring) drawRing(pen, camera, ring);
  }
}

/**
 * What the user is asking about, which a saved picture leaves out.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {State} state
 */
export function drawQuestions(pen, camera, state) {
  const { game, measuring, borders, moment, tour, box } = state;
  const theorem = theoremOf(state);
  const story = storyOnShow(state);
  if (measuring && borders && !moment && !tour) drawBorders(pen, camera, findingsOf(state)?.trails ?? []);
  if (game && theorem && !moment && !tour) drawTheorem(pen, camera, theorem, game.armies);
  if (story) drawInspected(pen, camera, story, !moment);
  if (box) drawBox(pen, camera, box);
}
