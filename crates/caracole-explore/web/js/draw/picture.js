// Draws a box of the board as a picture of any size, from the engine's cells and not from the screen's pixels.

import { make } from "../dom.js";
import { grouped } from "../format.js";
import { Camera } from "../state/camera.js";
import { cameraOf } from "../state/derived.js";
import { Problem } from "../tasks.js";
import { Layers } from "./layers.js";
import { penOf } from "./pen.js";

/** @import {Box} from "../state/camera.js" */
/** @import {State} from "../state/state.js" */
/** @import {Run} from "../work/run.js" */
/** @typedef {{width: number, height: number}} Size In pixels. */

/** No browser makes a larger canvas. */
const LONGEST_SIDE = 32_767;
const MOST_PIXELS = 2 ** 28;
/** The ground is drawn in parts of this many pixels a side, whose tiles are then let go. */
const PART = 2048;
/** The screen draws hexagons one by one from this many pixels to a cell. A picture wants them from far fewer. */
const HEXAGONS_FROM = 11.01;
const SMALLEST_HEXAGON = 4;

const LARGER = "The command line can make a larger one.";

/**
 * The picture is the box as the screen would show it, but with finer pixels.
 * @param {State} state
 * @param {Box} box
 * @param {Size} size
 */
function cameraFor(state, box, { width, height }) {
  const screen = cameraOf(state);
  const filled = screen.filledBy(box);
  const pixelZoom = filled.zoom + Math.log2(width / filled.width);
  const showsHexagons = screen.hex && 2 ** pixelZoom >= SMALLEST_HEXAGON;
  const zoom = showsHexagons ? Math.max(filled.zoom, Math.log2(HEXAGONS_FROM)) : filled.zoom;
  const ratio = 2 ** (pixelZoom - zoom);
  const camera = new Camera({ ...filled, zoom }, { width: width / ratio, height: height / ratio }, screen.hex);
  const cellPixels = 2 ** pixelZoom;
  return { camera, ratio, isAligned: cellPixels > 0.5 && Math.abs(cellPixels - Math.round(cellPixels)) < 1e-6 };
}

/**
 * @param {State} state
 * @param {Run} run
 * @param {Box} box
 * @param {Size} size
 * @param {(share: number) => void} report Told how much is done. It may throw, to end the work.
 * @returns {Promise<Blob>}
 */
export async function drawPicture(state, run, box, size, report) {
  const { width, height } = size;
  if (Math.max(width, height) > LONGEST_SIDE || width * height > MOST_PIXELS) {
    const limit = `${grouped(LONGEST_SIDE)} pixels a side, and ${grouped(MOST_PIXELS)} in all`;
    throw new Problem(`A browser’s picture has at most ${limit}. ${LARGER}`);
  }
  const { camera, ...pixels } = cameraFor(state, box, size);
  const pen = penOf(make("canvas", size));
  let isIncomplete = false;
  const refuse = (/** @type {string} */ reason) => (refusal = reason);
  let refusal = "";
  const layers = new Layers(run, () => (isIncomplete = true), refuse);

  for (let top = 0; top < height; top += PART) {
    for (let left = 0; left < width; left += PART) {
      const partSize = { width: Math.min(PART, width - left), height: Math.min(PART, height - top) };
      report((top + (partSize.height * left) / width) / height);
      const part = partOf(camera, pixels.ratio, { left, top, ...partSize });
      const partPen = penOf(make("canvas", partSize));
      await layers.prepare(part, state, pixels);
      do {
        isIncomplete = false;
        layers.drawGround(partPen, part, state, pixels);
        await run.answered();
      } while (isIncomplete);
      if (refusal) throw new Problem(refusal);
      pen.drawImage(partPen.canvas, left, top);
    }
  }
  layers.drawMarks(pen, camera, state, pixels.ratio);
  report(1);
  // A phone that has no room for the canvas leaves it blank, and says nothing.
  const isDrawn = pen.getImageData(0, 0, 1, 1).data[3] > 0;
  const png = isDrawn && (await new Promise((resolve) => pen.canvas.toBlob(resolve)));
  if (!png) throw new Problem(`This browser has no room for a picture that large. ${LARGER}`);
  return png;
}

/**
 * @param {Camera} camera
 * @param {number} ratio
 * @param {Size & {left: number, top: number}} part
 */
function partOf(camera, ratio, { left, top, width, height }) {
  const [x, y] = camera.pointAt([(left + width / 2) / ratio, (top + height / 2) / ratio]);
  return new Camera({ x, y, zoom: camera.zoom }, { width: width / ratio, height: height / ratio }, camera.hex);
}
