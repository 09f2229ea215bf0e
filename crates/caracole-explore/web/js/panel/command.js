// The command line that draws what is on show.

import { Camera } from "../state/camera.js";
import { cameraOf, sharedLink } from "../state/derived.js";

/** @import {Size} from "../draw/picture.js" */
/** @import {Catalogue} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {Run} from "../work/run.js" */

/**
 * @param {Run} run
 * @param {string} ending
 */
export function fileName({ description }, ending) {
  const stem = (description.preset ?? description.arguments).replace(/[^a-z0-9]+/g, "-").slice(0, 60);
  return stem.replace(/^-|-$/g, "") + ending;
}

/**
 * The flags that say which cells to draw. There are none for the whole board.
 * @param {State} state
 */
function regionOf(state) {
  const { box, aim, move, extent, progress } = state;
  const screen = cameraOf(state, state.destination ?? state.view);
  if (box && !screen.hex) {
    const halves = [box.width, box.height].map(
      (pixels) => new Camera(box, box, false).toThousandths(pixels / 2) - 500n,
    );
    const corner = (/** @type {bigint} */ sign) => [box.x + sign * halves[0], box.y + sign * halves[1]];
    return ` --window ${[...corner(-1n), ...corner(1n)].map((thousandths) => thousandths / 1000n)}`;
  }
  if (box || aim !== "board") {
    const camera = box ? new Camera(box, box, true) : screen;
    const radius = camera.toThousandths(Math.min(camera.width, camera.height) / 2) / 1000n;
    return ` --center ${camera.middleCell()} --radius ${radius}`;
  }
  // Only the top of a long strip is on show.
  const isPart = move === null && extent && `${extent.corners}` !== `${progress?.corners}`;
  return isPart && extent.cells === progress?.cells ? ` --window ${extent.corners.flat()}` : "";
}

/**
 * @param {State} state
 * @param {Run} run
 * @param {Catalogue} catalogue
 * @param {Size | null} size If one has been chosen.
 * @returns {{line: string, needs: string | null}} With the file that has to be saved first, if any.
 */
export function commandOf(state, run, catalogue, size) {
  const { walker, armies, arguments: words, spec } = run.description;
  const region = regionOf(state);
  const { move } = sharedLink(state);
  const isRestyled = armies.some(
    (army, index) => army.name !== catalogue.armies[index].name || army.colour !== catalogue.armies[index].colour,
  );
  const needs = run.theorem && region ? "proof" : isRestyled ? "game file" : null;
  const game = needs ? fileName(run, needs === "proof" ? "-proof.json" : ".toml") : words;
  const look = [
    !walker && state.circles && " --circles",
    !walker && state.grain && " --view grain",
    !walker && state.closed && " --attacked",
    size && ` --size ${size.width}x${size.height}`,
    walker ? " -o walk.png" : " -o board.png",
  ];
  const ending = look.filter(Boolean).join("");
  if (region || move !== undefined) {
    const when = move === undefined ? "" : ` --move ${move}`;
    return { needs, line: `caracole render ${walker ? "--walk " : ""}${game}${region}${when}${ending}` };
  }
  const cells = spec.game?.more?.blocking ? "" : ` --cells ${run.cells}`;
  return { needs, line: walker ? `caracole walk ${game}${ending}` : `caracole place ${game}${cells}${ending}` };
}
