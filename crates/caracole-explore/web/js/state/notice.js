// Why the board is not showing what the user might expect, and the one thing to do about it.

import { grouped } from "../format.js";
import { cameraOf, goalOf, isEndless } from "./derived.js";

/** @import {Place} from "../protocol.js" */
/** @import {State} from "./state.js" */
/** @typedef {{text: string, button: string, remedy: "replay" | "goOn" | "showWhole" | "fit"}} Notice */

/** Pieces that span less of the screen than this leave the user looking for the rest. */
const SMALL_SHARE = 0.3;
const SPECK_PIXELS = 4;

/**
 * The pixels that the part in view of a rectangle of cells spans, along its longer side.
 * @param {State} state
 * @param {Place[]} corners
 */
function pixelsInView(state, corners) {
  const camera = cameraOf(state, state.destination ?? state.view);
  const [low, high] = corners.map((corner) => camera.middleOf(corner));
  const across = Math.min(high[0] + camera.scale, camera.width) - Math.max(low[0] - camera.scale, 0);
  const down = Math.min(low[1] + camera.scale, camera.height) - Math.max(high[1] - camera.scale, 0);
  return across < 0 || down < 0 ? 0 : Math.max(across, down);
}

/**
 * @param {State} state
 * @returns {Notice | null}
 */
export function noticeOf(state) {
  const { game, growth, progress, moment, aim, screen } = state;
  if (growth === "lost") return { text: state.loss, button: "Play it again", remedy: "replay" };
  if (!progress || growth === "growing" || state.revealed) return null;
  const isPlaced = aim === "free" || aim === "given";
  if (moment && isPlaced && !state.playing && moment.move !== progress.moves) {
    const isSmall = pixelsInView(state, moment.corners) < SMALL_SHARE * Math.min(screen.width, screen.height);
    const text = `Paused at move ${grouped(moment.move)}, so nothing later is shown.`;
    if (isSmall) return { text, button: "Show it all", remedy: "showWhole" };
  }
  if (isEndless(state)) return null;
  if (growth === "stopped" && (game?.walker || aim === "free" || state.stoppedShortOf > goalOf(state))) {
    return { text: "Stopped.", button: "Go on", remedy: "goOn" };
  }
  const isOutOfSight = aim !== "board" && pixelsInView(state, progress.corners) < SPECK_PIXELS;
  return isOutOfSight ? { text: "The played board is out of sight.", button: "Show it", remedy: "fit" } : null;
}
