// The canvas: draws the layers whenever something has changed, and glides the camera.

import { find, setText } from "../dom.js";
import { roughly } from "../format.js";
import { activity } from "../tasks.js";
import { Cells } from "./cells.js";
import { drawInspected, drawMove } from "./marks.js";
import { Path } from "./path.js";
import { penOf } from "./pen.js";
import { drawTheorem } from "./theorem.js";
import { Tiles } from "./tiles.js";

/** @import {App} from "../app.js" */
/** @import {Run} from "../run.js" */

/** The camera covers all but 1/e of the way in this long. */
const GLIDE_MILLISECONDS = 110;

export class Stage {
  canvas = find("board", HTMLCanvasElement);
  #pen = penOf(this.canvas);
  /** @type {{run: Run, tiles: Tiles, cells: Cells, path: Path} | null} */
  #layers = null;
  #scheduled = false;
  #dirty = false;
  #lastFrame = 0;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      if (app.following && !app.run?.growing) app.fit(true);
      this.redraw();
    }).observe(this.canvas);
    app.changed.on(this.redraw);
    app.moved.on(this.redraw);
    activity.changed.on(() => this.#schedule());
  }

  #measure() {
    const { width, height } = this.canvas.getBoundingClientRect();
    Object.assign(this.app.camera, { width: Math.max(width, 1), height: Math.max(height, 1) });
  }

  redraw = () => {
    this.#dirty = true;
    this.#schedule();
  };

  /** Resolves once the tiles have had a turn to catch up with the run. */
  async catchUp() {
    await new Promise(requestAnimationFrame);
    await this.#layers?.tiles.fetch();
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    find("stage").ariaBusy = "true";
    requestAnimationFrame((time) => {
      const [{ app }, elapsed] = [this, Math.min(time - this.#lastFrame, 100)];
      [this.#scheduled, this.#lastFrame] = [false, time];
      if (app.destination) {
        const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
        const share = still ? 1 : 1 - Math.exp(-Math.max(8, Math.min(elapsed, 50)) / GLIDE_MILLISECONDS);
        if (app.camera.approach(app.destination, share)) app.destination = null;
        app.moved.emit();
      }
      if (this.#dirty) this.draw();
      if (app.destination) this.redraw();
      find("stage").ariaBusy = `${this.#scheduled || activity.count > 0}`;
    });
  }

  /** @param {boolean} pointing Whether to mark the cell being pointed at. */
  draw(pointing = true) {
    this.#dirty = false;
    const [{ camera, run, circles, inspected }, pen, ratio] = [this.app, this.#pen, Math.min(devicePixelRatio, 2)];
    const [width, height] = [Math.round(camera.width * ratio), Math.round(camera.height * ratio)];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    // The last game stays up until the next has something to show.
    if (!run?.progress) return;
    if (this.#layers?.run !== run) {
      const tiles = new Tiles(run, this.redraw);
      this.#layers = { run, tiles, cells: new Cells(run, tiles, this.redraw), path: new Path(run, this.redraw) };
    }
    const [{ tiles, cells, path }, { armies, walker }] = [this.#layers, run.description];
    const style = getComputedStyle(this.canvas);
    const [text, plate] = ["--text", walker ? "--surface" : "--stage"].map((name) => style.getPropertyValue(name));
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    pen.clearRect(0, 0, camera.width + 1, camera.height + 1);

    if (!walker || path.crowded) tiles.draw(pen, camera, ratio);
    const shown = cells.inView(camera);
    cells.drawShapes(pen, camera, shown, { circles, ratio });
    if (walker) path.draw(pen, camera);
    cells.drawText(pen, camera, shown, { text, plate });
    if (walker) path.drawEnds(pen, camera, { text, plate });
    if (run.moment) drawMove(pen, camera, run.moment, walker?.glyph);
    else if (run.theorem) drawTheorem(pen, camera, run.theorem, armies);
    if (inspected && pointing) drawInspected(pen, camera, inspected, !run.moment);

    Object.assign(pen, { globalCompositeOperation: "destination-over", fillStyle: plate });
    pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
    pen.globalCompositeOperation = "source-over";
    setText(find("scale"), `${roughly((Math.log2(camera.width) - camera.zoom) * Math.log10(2))} cells across`);
  }
}
