// A walk's path, coloured by time, with its start and its trap.

import { coalesced } from "../tasks.js";
import { palette } from "./palette.js";
import { caption, strokeEdged, traceBarredCircle, traceCircle } from "./pen.js";

/** @import {Camera} from "../state/camera.js" */
/** @import {Area, WalkResult} from "../protocol.js" */
/** @import {Run} from "../work/run.js" */
/** @import {Pen} from "./pen.js" */
/** @typedef {{low: number[], high: number[], moves: bigint}} Extent */

/** No walk goes beyond this coordinate. */
const FARTHEST = 1.6e9;
/** From this many pixels to a cell, a caption fits between a trap and the cells around it. */
const ROOMY_SCALE = 26;

/** @param {number} coordinate */
const limited = (coordinate) => Math.max(-FARTHEST, Math.min(coordinate, FARTHEST));

/**
 * A spoke from the trap to each cell in reach. It ends in a ring if the cell is visited. If the move is forbidden, it is
 * dashed, and the ring is barred.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {WalkResult} walk
 * @param {{text: string, plate: string}} theme
 */
function drawSpokes(pen, camera, { end, neighbours }, theme) {
  const trap = camera.middleOf(end);
  const radius = 0.42 * camera.scale;
  const width = Math.max(1.2, 0.045 * camera.scale);
  /** @type {(path: Path2D, colour: string, dashes?: number[]) => void} */
  const stroke = (path, colour, dashes = []) => {
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: theme.plate, lineWidth: 2.5 * width }).stroke(path);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke(path);
    pen.setLineDash([]);
  };
  const visited = new Path2D();
  const dashed = new Path2D();
  const barred = new Path2D();
  for (const { cell, forbidden } of neighbours) {
    const [x, y] = camera.middleOf(cell);
    const share = radius / Math.hypot(x - trap[0], y - trap[1]);
    const spokes = forbidden ? dashed : visited;
    spokes.moveTo(...trap);
    spokes.lineTo(x + share * (trap[0] - x), y + share * (trap[1] - y));
    if (forbidden) traceBarredCircle(barred, [x, y], radius);
    else traceCircle(visited, [x, y], radius);
  }
  stroke(visited, theme.text);
  stroke(dashed, palette.forbidden, [2 * width, 3 * width]);
  stroke(barred, palette.forbidden);
}

export class Path {
  /** Five numbers to a move: its index and its two ends. */
  #segments = new Int32Array();
  /** @type {Extent | null} */
  #held = null;
  /** @type {Extent | null} */
  #wanted = null;
  /** All the moves in view are among the segments, up to this one. */
  #wholeUntil = Infinity;

  /**
   * @param {Run} run
   * @param {() => void} redraw
   */
  constructor(run, redraw) {
    this.run = run;
    this.redraw = redraw;
  }

  /** Whether too many moves are in view to draw one by one, so that tiles should stand in. */
  get crowded() {
    return Number(this.run.moment?.move ?? this.run.moves) > this.#wholeUntil;
  }

  #fetch = coalesced(async () => {
    const [wanted, held] = [this.#wanted, this.#held];
    if (!wanted) return;
    const sizes = wanted.high.map((at, axis) => at - wanted.low[axis]);
    const covers = (/** @type {number} */ axis) =>
      held && held.low[axis] <= wanted.low[axis] && held.high[axis] >= wanted.high[axis];
    const muchCloser = held && held.high[0] - held.low[0] > 1.8 * sizes[0] + 2;
    if (held?.moves === wanted.moves && covers(0) && covers(1) && !muchCloser) return;
    const low = wanted.low.map((at, axis) => limited(at - Math.floor(sizes[axis] / 4)));
    const high = wanted.high.map((at, axis) => limited(at + Math.floor(sizes[axis] / 4)));
    /** @type {Area} */
    const area = { low: [`${low[0]}`, `${low[1]}`], columns: high[0] - low[0], rows: high[1] - low[1] };
    const [{ tooMany }, data] = await this.run.askForData("segments", area);
    this.#held = { ...wanted, low, high };
    this.#segments = new Int32Array(data.slice().buffer);
    this.#wholeUntil = tooMany ? this.#segments[this.#segments.length - 5] : Infinity;
    this.redraw();
  });

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const { moves, moment } = this.run;
    const [low, high] = camera.bounds().map((cell) => cell.map((at) => limited(Number(at))));
    this.#wanted = { low, high, moves };
    this.#fetch();
    if (this.crowded) return;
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
    const { trapped, toured, start, end, neighbours } = progress.walk;
    const radius = Math.max(5, 0.11 * camera.scale);
    /** @type {(text: string, cell: [string, string], colour: string, lift: number) => void} */
    const mark = (text, cell, colour, lift) => {
      const [dot, [x, y]] = [new Path2D(), camera.middleOf(cell)];
      traceCircle(dot, [x, y], radius);
      strokeEdged(pen, dot, "#fff", 4);
      Object.assign(pen, { fillStyle: colour }).fill(dot);
      if (!moment) caption(pen, text, [x, y - lift - 18], { about: [x, y] });
    };
    // A piece that steps back ends where it started, and one caption would hide the other.
    const endsAtStart = `${start}` === `${end}`;
    if (moment || !endsAtStart) mark("Start", start, palette.start, radius);
    if (moment) return;
    let lift = radius;
    if (trapped && !toured) {
      drawSpokes(pen, camera, progress.walk, theme);
      const rises = neighbours.map(({ cell }) => camera.middleOf(end)[1] - camera.middleOf(cell)[1]);
      if (camera.scale < ROOMY_SCALE) lift = rises.reduce((most, rise) => Math.max(most, Math.min(rise, 60)), lift);
    }
    const ending = toured ? "End of the tour" : trapped ? "Trapped" : "So far";
    mark(endsAtStart ? `Start · ${ending}` : ending, end, palette.trap, lift);
  }
}
