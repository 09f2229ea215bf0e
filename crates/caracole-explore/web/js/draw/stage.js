// The canvas: draws the layers whenever the state has changed, and glides the camera.

import { find } from "../dom.js";
import { cameraOf, findingsOf, stopOf } from "../state/derived.js";
import { activity } from "../tasks.js";
import { drawBorders } from "./borders.js";
import { Cells } from "./cells.js";
import { Closures } from "./closures.js";
import { drawInspected, drawLandmark, drawMove, drawRing } from "./marks.js";
import { Path } from "./path.js";
import { penOf } from "./pen.js";
import { drawRunners } from "./runners.js";
import { drawTheorem } from "./theorem.js";
import { Tiles } from "./tiles.js";
import { drawWalker } from "./walker.js";

/** @import {App} from "../types.js" */
/** @import {Run} from "../work/run.js" */

/** The camera covers all but 1/e of the way in this long. On a tour it goes slowly, to be followed. */
const GLIDE_MILLISECONDS = 110;
const FLIGHT_MILLISECONDS = 330;

export class Stage {
  canvas = find("board", HTMLCanvasElement);
  #pen = penOf(this.canvas);
  #app;
  /** @type {{run: Run, tiles: Tiles, cells: Cells, closures: Closures, path: Path} | null} */
  #layers = null;
  #scheduled = false;
  #dirty = false;
  #lastFrame = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
    const measure = () => {
      const { width, height } = this.canvas.getBoundingClientRect();
      app.store.act.resize({ width: Math.max(width, 1), height: Math.max(height, 1), still: lessMotion.matches });
    };
    measure();
    new ResizeObserver(measure).observe(this.canvas);
    lessMotion.addEventListener("change", measure);
    app.store.watch(
      (it) => [
        it.game,
        it.growth,
        it.progress,
        it.moment,
        it.screen,
        it.view,
        it.destination,
        it.circles,
        it.grain,
        it.closed,
        it.borders,
        it.analysis,
        it.ring,
        it.story,
        it.tour,
      ],
      this.redraw,
    );
    activity.changed.on(() => this.#schedule());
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
      const [{ store }, elapsed] = [this.#app, Math.max(8, Math.min(time - this.#lastFrame, 80))];
      [this.#scheduled, this.#lastFrame] = [false, time];
      const { tour, aim, playing } = store.state;
      const isFlying = tour && aim !== "free" && !playing;
      store.act.glide(1 - Math.exp(-elapsed / (isFlying ? FLIGHT_MILLISECONDS : GLIDE_MILLISECONDS)));
      if (this.#dirty) this.draw();
      find("stage").ariaBusy = `${this.#scheduled || activity.count > 0}`;
    });
  }

  /** @param {Run} run */
  #layersOf(run) {
    if (this.#layers?.run === run) return this.#layers;
    const tiles = new Tiles(run, this.redraw);
    const closures = new Closures(run, this.redraw, this.#app.store.act.refuseClosed);
    const [cells, path] = [new Cells(run, tiles, this.redraw), new Path(run, this.redraw)];
    return (this.#layers = { run, tiles, cells, closures, path });
  }

  /** @param {boolean} pointing Whether to mark the measured borders, and the cell being pointed at. */
  draw(pointing = true) {
    this.#dirty = false;
    const [{ state }, { run }] = [this.#app.store, this.#app.player];
    const [camera, pen, ratio] = [cameraOf(state), this.#pen, Math.min(devicePixelRatio, 2)];
    const [width, height] = [Math.round(camera.width * ratio), Math.round(camera.height * ratio)];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    if (!run?.progress) {
      // The last game stays up until the next has something to show, if it ever will.
      if (state.growth === "lost") pen.reset();
      return;
    }
    const [{ tiles, cells, closures, path }, { armies, walker }] = [this.#layersOf(run), run.description];
    const [{ circles, moment, ring, story }, grain] = [state, state.grain && !walker];
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    pen.clearRect(0, 0, camera.width + 1, camera.height + 1);

    if (!walker || path.crowded) tiles.draw(pen, camera, { ratio, grain });
    // Reading a style may lay the page out, so the tiles are asked for first.
    const style = getComputedStyle(this.canvas);
    const [text, plate] = ["--text", walker ? "--surface" : "--stage"].map((name) => style.getPropertyValue(name));
    const shown = cells.inView(camera);
    cells.drawShapes(pen, camera, shown, { circles, grain, ratio });
    if (state.closed && !walker) closures.draw(pen, camera);
    if (walker) path.draw(pen, camera);
    cells.drawText(pen, camera, shown, { text, plate });
    if (walker) path.drawEnds(pen, camera, { text, plate });
    if (moment && walker) {
      drawWalker(pen, camera, moment, walker.glyph);
    } else if (moment) {
      drawMove(pen, camera, moment);
      drawRunners(pen, camera, moment, armies);
    } else if (run.theorem) {
      drawTheorem(pen, camera, run.theorem, armies);
    } else if (state.borders && pointing && !state.tour) {
      drawBorders(pen, camera, findingsOf(state)?.trails ?? []);
    }
    const landmark = stopOf(state)?.landmark;
    if (landmark) drawLandmark(pen, camera, landmark);
    if (ring) drawRing(pen, camera, ring);
    if (story && pointing) drawInspected(pen, camera, story, !moment);

    Object.assign(pen, { globalCompositeOperation: "destination-over", fillStyle: plate });
    pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
    pen.globalCompositeOperation = "source-over";
  }
}
