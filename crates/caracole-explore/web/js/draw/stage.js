// The canvas: draws the layers whenever the state has changed, and glides the camera.

import { find } from "../dom.js";
import { cameraOf } from "../state/derived.js";
import { activity } from "../tasks.js";
import { Layers, drawQuestions } from "./layers.js";
import { penOf } from "./pen.js";

/** @import {View} from "../state/camera.js" */
/** @import {App} from "../types.js" */

/** The camera covers all but 1/e of the way in this long. On a tour it goes slowly, to be followed. */
const GLIDE_MILLISECONDS = 110;
const FLIGHT_MILLISECONDS = 260;

const ratioOfScreen = () => Math.min(devicePixelRatio, 2);

export class Stage {
  canvas = find("board", HTMLCanvasElement);
  #pen = penOf(this.canvas);
  #app;
  /** @type {Layers | null} */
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
        it.measuring,
        it.borders,
        it.analysis,
        it.ring,
        it.story,
        it.tour,
        it.box,
      ],
      this.redraw,
    );
    activity.changed.on(() => this.#schedule());
  }

  redraw = () => {
    this.#dirty = true;
    this.#schedule();
  };

  /** Until a new board is first drawn, the layers are still those of the last. */
  get #currentLayers() {
    return this.#layers?.run === this.#app.player.run ? this.#layers : null;
  }

  /** Resolves, with the time, once a frame has been drawn and its tiles have had a turn to catch up with the run. */
  async nextFrame() {
    await new Promise(requestAnimationFrame);
    await this.#currentLayers?.catchUp();
    return performance.now();
  }

  /** @param {View} view It is about to be shown, and must not flicker. */
  async prepare(view) {
    const { state } = this.#app.store;
    await this.#currentLayers?.prepare(cameraOf(state, view), state, { ratio: ratioOfScreen() });
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    find("stage").ariaBusy = "true";
    requestAnimationFrame((time) => {
      const [{ store }, elapsed] = [this.#app, Math.max(8, Math.min(time - this.#lastFrame, 80))];
      [this.#scheduled, this.#lastFrame] = [false, time];
      const { tour, aim } = store.state;
      const isFlying = tour && typeof aim === "object";
      store.act.glide(1 - Math.exp(-elapsed / (isFlying ? FLIGHT_MILLISECONDS : GLIDE_MILLISECONDS)));
      if (this.#dirty) this.#draw();
      find("stage").ariaBusy = `${this.#scheduled || activity.count > 0}`;
    });
  }

  #draw() {
    this.#dirty = false;
    const { state, act } = this.#app.store;
    const { run } = this.#app.player;
    const camera = cameraOf(state);
    const ratio = ratioOfScreen();
    const [width, height] = [camera.width, camera.height].map((pixels) => Math.round(pixels * ratio));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    if (!run?.progress) {
      // The last game stays up until the next has something to show, if it ever will.
      if (state.growth === "lost") this.#pen.reset();
      return;
    }
    if (this.#layers?.run !== run) this.#layers = new Layers(run, this.redraw, act.refuseClosed);
    this.#layers.drawGround(this.#pen, camera, state, { ratio });
    this.#layers.drawMarks(this.#pen, camera, state, ratio);
    drawQuestions(this.#pen, camera, state);
  }
}
