// Where each army has got to along the spiral: a flag on its newest piece.

import { LABELS_FROM } from "./cells.js";
import { DETAIL_FROM, caption, strokeEdged, traceCircle } from "./pen.js";

/** @import {Army, Moment} from "../protocol.js" */
/** @import {Camera} from "../state/camera.js" */
/** @import {Pair} from "../types.js" */
/** @import {Pen} from "./pen.js" */

const LONGEST_NAME = 12;
/** The room that a flag needs, in pixels. */
const FLAG = { width: 62, height: 24 };
/** Its pole and its cloth, in cell widths from the middle of its cell. */
const PENNANT = [
  [-0.37, 0],
  [-0.37, -0.37],
  [-0.2, -0.29],
  [-0.37, -0.21],
];

/**
 * From a runner to its flag, in pixels. Close up it goes outwards, to leave the cells just skipped in sight.
 * @param {Camera} camera
 * @param {Pair} runner
 * @returns {Pair}
 */
function poleOf(camera, [x, y]) {
  const [[centreX, centreY], half] = [camera.middleOf([0n, 0n]), camera.scale / 2];
  const [right, down] = camera.scale < DETAIL_FROM ? [0, 0] : [x - centreX, y - centreY];
  if (Math.abs(right) > Math.abs(down) + half) return [Math.sign(right) * (half + FLAG.width / 2), 0];
  return [0, (down > 0 ? 1 : -1) * (half + 0.75 * FLAG.height)];
}

/**
 * A board that fills the screen has room for a long flag only on its inside.
 * @param {Camera} camera
 * @param {Pair} runner
 * @returns {Pair}
 */
function inwardPoleOf({ width, height }, [x, y]) {
  return [0.55 * (width / 2 - x), 0.35 * (height / 2 - y)];
}

/**
 * A flag would hide the labels of the next cells, so this stands in the corner of the runner's own.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Pair} middle
 * @param {string} ink
 */
function drawPennant(pen, { scale }, [x, y], ink) {
  const pennant = new Path2D();
  for (const [right, down] of PENNANT) pennant.lineTo(x + right * scale, y + down * scale);
  Object.assign(pen, { fillStyle: ink, strokeStyle: ink, lineWidth: 0.03 * scale }).fill(pennant);
  pen.stroke(pennant);
}

/**
 * A runner that is out of view has its flag at the edge, with an arrow.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Moment} moment
 * @param {Army[]} armies
 * @param {boolean} tellsRings Whether each flag has its ring of the square spiral.
 */
export function drawRunners(pen, camera, { runners }, armies, tellsRings) {
  /** @type {Pair[]} */
  const taken = [];
  /** @type {(at: Pair, margin: number) => Pair} */
  const onScreen = ([x, y], margin) => [
    Math.max(margin, Math.min(x, camera.width - margin)),
    Math.max(FLAG.height / 2 + 2, Math.min(y, camera.height - FLAG.height / 2 - 2)),
  ];
  const isTaken = (/** @type {Pair} */ [x, y]) =>
    taken.some(
      (other) => Math.abs(other[0] - x) < (tellsRings ? 2 : 1) * FLAG.width && Math.abs(other[1] - y) < FLAG.height,
    );
  runners.forEach((runner, army) => {
    if (!runner) return;
    const [{ name, colour, ink }, [x, y]] = [armies[army], camera.middleOf(runner)];
    const isInView = x >= 0 && x <= camera.width && y >= 0 && y <= camera.height;
    if (isInView && camera.scale >= LABELS_FROM) return drawPennant(pen, camera, [x, y], ink);
    const eighth = Math.round((4 * Math.atan2(camera.height / 2 - y, x - camera.width / 2)) / Math.PI);
    const short = [...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join("")}…` : name;
    const ring = Math.max(...runner.map((at) => Math.abs(Number(at))));
    const label = tellsRings ? `${short}, ring ${ring}` : isInView ? short : `${short} ${"→↗↑↖←↙↓↘".at(eighth)}`;
    const [right, down] = tellsRings ? inwardPoleOf(camera, [x, y]) : poleOf(camera, [x, y]);
    let flag = onScreen([x + right, y + down], 4 * [...label].length + 12);
    const inwards = flag[1] < camera.height / 2 ? FLAG.height : -FLAG.height;
    while (isTaken(flag)) flag = [flag[0], flag[1] + inwards];
    taken.push(flag);

    if (isInView) {
      const [pole, dot] = [new Path2D(), new Path2D()];
      const foot = camera.scale < DETAIL_FROM ? 0 : 0.4 * camera.scale;
      pole.moveTo(x + foot * Math.sign(right), y + foot * Math.sign(down));
      pole.lineTo(...flag);
      strokeEdged(pen, pole, "#fff", 1.5);
      if (camera.scale < DETAIL_FROM) traceCircle(dot, [x, y], 4);
      strokeEdged(pen, dot, "#fff", 3);
      Object.assign(pen, { fillStyle: colour }).fill(dot);
    }
    caption(pen, label, flag, { colour, ink, edge: "#fff" });
  });
}
