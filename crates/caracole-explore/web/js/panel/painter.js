// A dialog for painting a piece's leaps, or typing its name.

import { find, make } from "../dom.js";

/** @import {Figure} from "../protocol.js" */
/** @import {Pair} from "../types.js" */

const REACH = { least: 4, most: 8 };

/** @type {(leap: Pair) => Pair[]} */
const mirrored = ([x, y]) =>
  [1, -1].flatMap((a) =>
    [1, -1].flatMap(
      (b) =>
        /** @type {Pair[]} */ ([
          [a * x, b * y],
          [a * y, b * x],
        ]),
    ),
  );

/**
 * The name that the engine reads: each full set of mirror images as m,n, and any other leap as an offset.
 * @param {Set<string>} leaps
 * @param {boolean} hex
 */
function spelled(leaps, hex) {
  const parts = [...leaps].map((leap) => {
    const [x, y] = leap.split(",").map(Number);
    const whole = !hex && mirrored([x, y]).every((image) => leaps.has(`${image}`));
    return whole ? `${[Math.abs(x), Math.abs(y)].sort((a, b) => a - b)}` : `@${leap}`;
  });
  return [...new Set(parts)].join("+");
}

/**
 * @param {Figure} figure The piece to start from.
 * @param {boolean} hex
 * @param {(piece: string) => Promise<unknown>} use If it fails, the dialog stays open.
 */
export function paint(figure, hex, use) {
  const [dialog, grid] = [find("painter", HTMLDialogElement), find("paint-grid")];
  const [text, mirror] = [find("paint-text", HTMLInputElement), find("mirror", HTMLInputElement)];
  const reach = Math.min(REACH.most, Math.max(REACH.least, ...figure.leaps.flat().map(Math.abs)));
  const [leaps, side] = [new Set(figure.leaps.map(String)), 2 * reach + 1];
  const cells = Array.from({ length: side * side }, (_, index) => {
    /** @type {Pair} */
    const leap = [(index % side) - reach, reach - Math.floor(index / side)];
    if (!leap[0] && !leap[1]) return make("span", {}, figure.glyph);
    const button = make("button", {
      value: `${leap}`,
      ariaLabel: `${leap[0]}, ${leap[1]}`,
      ariaPressed: `${leaps.has(`${leap}`)}`,
    });
    if (hex)
      Object.assign(button.style, {
        translate: `${55 * leap[1]}%`,
        visibility: Math.abs(leap[0] + leap[1]) > reach ? "hidden" : "",
      });
    button.onclick = () => {
      const painting = !leaps.has(button.value);
      (mirror.checked && !hex ? mirrored(leap) : [leap]).forEach((image) =>
        leaps[painting ? "add" : "delete"](`${image}`),
      );
      grid.querySelectorAll("button").forEach((cell) => (cell.ariaPressed = `${leaps.has(cell.value)}`));
      text.value = spelled(leaps, hex);
    };
    return button;
  });
  grid.replaceChildren(...cells);
  grid.style.setProperty("--side", `${side}`);
  grid.classList.toggle("hex", hex);
  find("mirror-field").hidden = hex;
  text.value = figure.name;
  find("paint-form").onsubmit = async (event) => {
    event.preventDefault();
    await use(text.value);
    dialog.close();
  };
  dialog.showModal();
}
