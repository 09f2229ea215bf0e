// The size of the picture that Share saves: of the box if there is one, and otherwise of the view.

import { find, setText } from "../dom.js";
import { cameraOf } from "../state/derived.js";

/** @import {Size} from "../draw/picture.js" */
/** @import {Box} from "../state/camera.js" */
/** @import {State} from "../state/state.js" */

/** A box's picture starts with about this many pixels along its longer side. */
const USUAL_SIDE = 2400;
const SHORTEST_SIDE = 16;

/** @type {(state: State) => Box} */
export const subjectOf = (state) => state.box ?? { ...(state.destination ?? state.view), ...state.screen };

/**
 * A box gets whole pixels to a cell if it can, so that its cells are sharp.
 * @param {State} state
 */
function usualWidth(state) {
  const { box, screen } = state;
  if (!box) return screen.width * Math.min(devicePixelRatio, 2);
  const longest = Math.max(box.width, box.height);
  const cells = longest / 2 ** box.zoom;
  const isCrisp = cells <= 2 * USUAL_SIDE && !cameraOf(state).hex;
  return ((isCrisp ? cells * Math.ceil(USUAL_SIDE / 2 / cells) : USUAL_SIDE) * box.width) / longest;
}

export class PictureSize {
  #width = find("picture-width", HTMLInputElement);
  #height = find("picture-height", HTMLInputElement);
  /** Its width over its height. */
  #shape = 1;
  /** Whether it is anything but the size of the screen. */
  isChosen = false;

  /** @param {() => void} changed */
  constructor(changed) {
    /** @type {(typed: HTMLInputElement, other: HTMLInputElement, times: number) => void} */
    const follow = (typed, other, times) => {
      if (typed.value) other.valueAsNumber = Math.max(1, Math.round(typed.valueAsNumber * times));
      this.isChosen = true;
      changed();
    };
    this.#width.oninput = () => follow(this.#width, this.#height, 1 / this.#shape);
    this.#height.oninput = () => follow(this.#height, this.#width, this.#shape);
  }

  /** @param {State} state */
  reset(state) {
    const { width, height } = subjectOf(state);
    this.#shape = width / height;
    this.isChosen = state.box !== null;
    const pixels = Math.max(usualWidth(state), SHORTEST_SIDE, SHORTEST_SIDE * this.#shape);
    this.#width.valueAsNumber = Math.round(pixels);
    this.#height.valueAsNumber = Math.round(pixels / this.#shape);
    setText(find("picture-note"), `Width of the ${state.box ? "box" : "view"}, in pixels`);
  }

  /** @returns {Size | null} Null while a field is blank or wrong. */
  get value() {
    const isValid = this.#width.validity.valid && this.#height.validity.valid;
    return isValid ? { width: this.#width.valueAsNumber, height: this.#height.valueAsNumber } : null;
  }
}
