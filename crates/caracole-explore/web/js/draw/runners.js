// Where each army has got to along the spiral: a flag on its newest piece.

import { DETAIL_FROM, caption, strokeEdged, traceCircle } from "./pen.js";

/** @import {Army, Moment} from "../protocol.js" */
/** @import {Camera} from "../state/camera.js" */
/** @import {Pair} from "../types.js" */
/** @import {Pen} from "./pen.js" */

const LONGEST_NAME = 12;
/** The room that a flag needs, in pixels. */
const FLAG = { width: 62, height: 24 };

/**
 * A runner that is out of view has its flag at the edge, with an arrow.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Moment} moment
 * @param {Army[]} armies
 */
export function drawRunners(pen, camera, { runners }, armies) {
  /** @type {Pair[]} */
  const taken = [];
  /** @type {(at: Pair) => Pair} */
  const onScreen = ([x, y]) => [
    Math.max(FLAG.width, Math.min(x, camera.width - FLAG.width)),
    Math.max(FLAG.height / 2 + 2, Math.min(y, camera.height - FLAG.height / 2 - 2)),
  ];
  const isTaken = (/** @type {Pair} */ [x, y]) =>
    taken.some((other) => Math.abs(other[0] - x) < FLAG.width && Math.abs(other[1] - y) < FLAG.height);
  runners.forEach((runner, army) => {
    if (!runner) return;
    const [{ name, colour, ink }, [x, y]] = [armies[army], camera.middleOf(runner)];
    const isInView = x >= 0 && x <= camera.width && y >= 0 && y <= camera.height;
    // Close up, the flag sits on the top edge of its own cell, where it hides no other.
    const isClose = camera.scale >= 3 * FLAG.height;
    let flag = onScreen([x, y - (isClose ? 0.44 * camera.scale : camera.scale / 2 + FLAG.height)]);
    if (isInView && isClose) flag[0] = x;
    const inwards = flag[1] < camera.height / 2 ? FLAG.height : -FLAG.height;
    while (isTaken(flag)) flag = [flag[0], flag[1] + inwards];
    taken.push(flag);

    if (isInView && !isClose) {
      const [pole, dot] = [new Path2D(), new Path2D()];
      pole.moveTo(x, y - (camera.scale < DETAIL_FROM ? 0 : 0.45 * camera.scale));
      pole.lineTo(...flag);
      strokeEdged(pen, pole, "#fff", 1.5);
      if (camera.scale < DETAIL_FROM) traceCircle(dot, [x, y], 4);
      strokeEdged(pen, dot, "#fff", 3);
      Object.assign(pen, { fillStyle: colour }).fill(dot);
    }
    const eighth = Math.round((4 * Math.atan2(camera.height / 2 - y, x - camera.width / 2)) / Math.PI);
    const short = [...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join("")}…` : name;
    caption(pen, isInView ? short : `${short} ${"→↗↑↖←↙↓↘".at(eighth)}`, flag, { colour, ink, edge: "#fff" });
  });
}
