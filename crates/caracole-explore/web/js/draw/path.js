// A walk's path, coloured by time, with its start and its trap.

import { coalesced } from "../tasks.js";
import { palette } from "./palette.js";
import { caption, strokeEdged, traceCircle } from "./pen.js";

/** @import {Camera} from "../state/camera.js" */
/** @import {Area} from "../protocol.js" */
/** @import {Run} from "../work/run.js" */
/** @import {Pen} from "./pen.js" */
/** @typedef {{low: number[], high: number[], moves: bigint}} Extent */

const FARTHEST = 2 ** 30;

export class Path {
  /** Five numbers to a move: its index and its two ends. */
  #segments = new Int32Array();
  /** @type {Extent | null} */
  #held = null;
  /** @type {Extent | null} */
  #wanted = null;
  /** Whether too many moves are in view to draw one by one, so that tiles should stand in. */
  crowded = false;

  /**
   * @param {Run} run
   * @param {() => void} redraw
   */
  constructor(run, redraw) {
    this.run = run;
    this.redraw = redraw;
  }

  #fetch = coalesced(async () => {
    const [wanted, held] = [this.#wanted, this.#held];
    if (!wanted) return;
    const sizes = wanted.high.map((at, axis) => at - wanted.low[axis]);
    const covers = (/** @type {number} */ axis) =>
      held && held.low[axis] <= wanted.low[axis] && held.high[axis] >= wanted.high[axis];
    const muchCloser = held && held.high[0] - held.low[0] > 1.8 * sizes[0] + 2;
    if (held?.moves === wanted.moves && covers(0) && covers(1) && !muchCloser) return;
    const [low, high] = [
      wanted.low.map((at, axis) => at - (sizes[axis] >> 2)),
      wanted.high.map((at, axis) => at + (sizes[axis] >> 2)),
    ];
    /** @type {Area} */
    const area = { low: [`${low[0]}`, `${low[1]}`], columns: high[0] - low[0], rows: high[1] - low[1] };
    const [{ tooMany }, data] = await this.run.askForData("segments", area);
    [this.#held, this.crowded, this.#segments] = [
      { ...wanted, low, high },
      tooMany,
      new Int32Array(data.slice().buffer),
    ];
    this.redraw();
  });

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const { moves, moment } = this.run;
    const [low, high] = camera
      .bounds()
      .map((cell) => cell.map((at) => Math.max(-FARTHEST / 2, Math.min(Number(at), FARTHEST / 2))));
    this.#wanted = { low, high, moves };
    this.#fetch();
    const [{ scale }, [shear, row], [left, bottom]] = [camera, camera.slant, camera.project(0n, 0n)];
    const [segments, end] = [this.#segments, Number(moment?.move ?? moves)];
    const paths = palette.path.map(() => new Path2D());
    for (let at = 0; at < segments.length && segments[at] < end; at += 5) {
      const path = paths[Math.min(paths.length - 1, Math.floor((paths.length * segments[at]) / Number(moves)))];
      path.moveTo(
        left + scale * (segments[at + 1] + shear * segments[at + 2]),
        bottom - scale * row * segments[at + 2],
      );
      path.lineTo(
        left + scale * (segments[at + 3] + shear * segments[at + 4]),
        bottom - scale * row * segments[at + 4],
      );
    }
    pen.lineWidth = Math.max(0.7, Math.min(0.13 * scale, 1.5 + 0.025 * scale));
    paths.forEach((path, shade) => Object.assign(pen, { strokeStyle: palette.path[shade] }).stroke(path));
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {{text: string, plate: string}} theme
   */
  drawEnds(pen, camera, theme) {
    const { progress, moment } = this.run;
    if (!progress?.walk) return;
    const [{ trapped, start, end, neighbours }, radius] = [progress.walk, Math.max(5, 0.11 * camera.scale)];
    /** @type {(text: string, cell: [string, string], colour: string, lift: number) => void} */
    const mark = (text, cell, colour, lift) => {
      const [dot, [x, y]] = [new Path2D(), camera.middleOf(cell)];
      traceCircle(dot, [x, y], radius);
      strokeEdged(pen, dot, "#fff", 4);
      Object.assign(pen, { fillStyle: colour }).fill(dot);
      if (!moment) caption(pen, text, [x, y - lift - 18]);
    };
    mark("Start", start, palette.start, radius);
    if (moment) return;
    let lift = radius;
    if (trapped) {
      const [spokes, trap] = [new Path2D(), camera.middleOf(end)];
      for (const middle of neighbours.map((cell) => camera.middleOf(cell))) {
        const [length, ring] = [Math.hypot(middle[0] - trap[0], middle[1] - trap[1]), 0.42 * camera.scale];
        spokes.moveTo(...trap);
        spokes.lineTo(
          middle[0] + ((trap[0] - middle[0]) * ring) / length,
          middle[1] + ((trap[1] - middle[1]) * ring) / length,
        );
        traceCircle(spokes, middle, ring);
        if (camera.scale < 26) lift = Math.max(lift, Math.min(trap[1] - middle[1], 60));
      }
      const width = Math.max(1.2, 0.045 * camera.scale);
      Object.assign(pen, { strokeStyle: theme.plate, lineWidth: 2.5 * width }).stroke(spokes);
      Object.assign(pen, { strokeStyle: theme.text, lineWidth: width }).stroke(spokes);
    }
    mark(trapped ? "Trapped" : "So far", end, palette.trap, lift);
  }
}
