// The picture that Share saves, and its size. It is of the box if there is one, and otherwise of the view.

import { find, setText } from "../dom.js";
import { drawPicture } from "../draw/picture.js";
import { cameraOf, sharedLink } from "../state/derived.js";
import { Cancelled, tracked } from "../tasks.js";
import { withText } from "./png.js";

/** @import {Size} from "../draw/picture.js" */
/** @import {Box} from "../state/camera.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */
/** @import {Run} from "../work/run.js" */

/** A box's picture starts with about this many pixels along its longer side. */
const USUAL_SIDE = 2400;
const SHORTEST_SIDE = 16;

/** @type {(state: State) => Box} */
const subjectOf = (state) => state.box ?? { ...(state.destination ?? state.view), ...state.screen };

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

export class PictureForm {
  #app;
  #button = find("save-picture");
  #width = find("picture-width", HTMLInputElement);
  #height = find("picture-height", HTMLInputElement);
  /** Its width over its height. */
  #shape = 1;
  /** Whether it is anything but the size of the screen. */
  #isChosen = false;

  /**
   * @param {App} app
   * @param {() => void} changed
   */
  constructor(app, changed) {
    this.#app = app;
    /** @type {(typed: HTMLInputElement, other: HTMLInputElement, times: number) => void} */
    const follow = (typed, other, times) => {
      if (typed.value) other.valueAsNumber = Math.max(1, Math.round(typed.valueAsNumber * times));
      this.#isChosen = true;
      changed();
    };
    this.#width.oninput = () => follow(this.#width, this.#height, 1 / this.#shape);
    this.#height.oninput = () => follow(this.#height, this.#width, this.#shape);
  }

  reset() {
    const { state } = this.#app.store;
    const { width, height } = subjectOf(state);
    this.#shape = width / height;
    this.#isChosen = state.box !== null;
    const pixels = Math.max(usualWidth(state), SHORTEST_SIDE, SHORTEST_SIDE * this.#shape);
    this.#width.valueAsNumber = Math.round(pixels);
    this.#height.valueAsNumber = Math.round(pixels / this.#shape);
    setText(find("picture-note"), `Width of the ${state.box ? "box" : "view"}, in pixels`);
  }

  get #size() {
    return { width: this.#width.valueAsNumber, height: this.#height.valueAsNumber };
  }

  /** @returns {Size | null} Null for the screen's own, and for any that the command line would refuse. */
  get chosenSize() {
    const isValid = Object.values(this.#size).every((side) => Number.isInteger(side) && side >= SHORTEST_SIDE);
    return this.#isChosen && isValid ? this.#size : null;
  }

  /**
   * A PNG that carries its game and its view. Closing the dialog ends the work.
   * @param {Run} run
   */
  async draw(run) {
    if (this.#button.ariaDisabled) throw new Cancelled();
    this.#button.ariaDisabled = "true";
    this.#app.store.act.tell("");
    try {
      return await tracked(this.#draw(run, this.#size));
    } finally {
      Object.assign(this.#button, { ariaDisabled: null, textContent: "Save picture" });
    }
  }

  /**
   * @param {Run} run
   * @param {Size} size
   */
  async #draw(run, size) {
    const { store, commands } = this.#app;
    const { walker, file } = run.description;
    await run.fetchMoment();
    const { state } = store;
    const view = await commands.writeLink({ ...sharedLink(state), spec: undefined, tour: undefined });
    const png = await drawPicture(state, run, subjectOf(state), size, (share) => {
      if (!find("share", HTMLDialogElement).open) throw new Cancelled();
      this.#button.textContent = `Drawing: ${Math.floor(100 * share)}%`;
    });
    const withView = withText(png, "caracole:view", view.slice("#".length));
    return withText(withView, walker ? "caracole:walk" : "caracole:game", file);
  }
}
