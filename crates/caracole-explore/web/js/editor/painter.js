// A dialog for painting a piece's leaps, or typing its name.

import { find, make, setText } from "../dom.js";
import { listed } from "../format.js";
import { openDialog } from "../messages.js";
import { coalesced, messageOf } from "../tasks.js";

/** @import {Description, Figure, Spec} from "../protocol.js" */
/** @import {Pair} from "../types.js" */
/** @import {Editing} from "./controls.js" */

const REACH = { least: 4, most: 16 };
const MOST_NAMED_LEAPS = 6;
/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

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
  return [...new Set(parts)];
}

/** @param {Pair} leap */
const reachOf = ([x, y]) => Math.max(Math.abs(x), Math.abs(y));

/**
 * @param {number} reach
 * @param {boolean} hex
 */
function layGrid(reach, hex) {
  const [grid, side] = [find("paint-grid"), 2 * reach + 1];
  const cells = Array.from({ length: side * side }, (_, index) => {
    const [x, y] = [(index % side) - reach, reach - Math.floor(index / side)];
    if (!x && !y) return make("span", { id: "paint-piece", ariaHidden: "true" });
    const button = make("button", { value: `${x},${y}`, ariaLabel: `${x}, ${y}`, tabIndex: x === 1 && !y ? 0 : -1 });
    const shift = { translate: `${55 * y}%`, visibility: Math.abs(x + y) > reach ? "hidden" : "" };
    if (hex) Object.assign(button.style, shift);
    return button;
  });
  grid.replaceChildren(...cells);
  grid.style.setProperty("--side", `${side}`);
  grid.classList.toggle("hex", hex);
  const window = find("paint-window");
  window.scrollTo((window.scrollWidth - window.clientWidth) / 2, (window.scrollHeight - window.clientHeight) / 2);
}

/**
 * @param {Figure} figure
 * @param {boolean} hex
 * @param {boolean} resize Whether the grid may change size. Under a finger that is painting, it must not.
 */
function show({ name, glyph, leaps, rides, riders }, hex, resize) {
  const reachIn = (/** @type {Pair} */ [x, y]) => Math.max(reachOf([x, y]), hex ? Math.abs(x + y) : 0);
  if (resize) layGrid(Math.max(REACH.least, ...leaps.map(reachIn).filter((it) => it <= REACH.most)), hex);
  const along = (/** @type {Pair} */ [x, y]) =>
    Array.from({ length: REACH.most }, (_, at) => `${x * (at + 1)},${y * (at + 1)}`);
  const [painted, ridden] = [new Set(leaps.map(String)), new Set(rides.flatMap(along))];
  for (const cell of find("paint-grid").querySelectorAll("button")) {
    cell.ariaPressed = `${painted.has(cell.value)}`;
    cell.classList.toggle("ridden", ridden.has(cell.value));
  }
  setText(find("paint-piece"), glyph);
  const far = spelled(new Set(leaps.filter((leap) => reachIn(leap) > REACH.most).map(String)), hex);
  const beyond = far.length > MOST_NAMED_LEAPS ? `${far.length} leaps` : listed(far);
  const notes = [
    name.includes("/")
      ? "These are the moves of all the pieces of its sequence. Painting makes one piece of them."
      : "",
    leaps.length || rides.length ? "" : "It attacks nothing.",
    riders.length ? `It also rides as a ${listed(riders)}, along the dots.` : "",
    far.length ? `Beyond the grid it has ${beyond}.` : "",
  ];
  setText(find("paint-note"), notes.join(" ").trim());
}

/** @param {KeyboardEvent} event The grid is one stop for Tab, and the arrows move within it. */
function moveFocus(event) {
  const [step, from] = [ARROWS[event.key], event.target];
  if (!step || !(from instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const [x, y] = from.value.split(",").map((at, axis) => Number(at) + step[axis]);
  const to = find("paint-grid").querySelector(`[value="${x || y ? [x, y] : step}"]`);
  if (!(to instanceof HTMLElement) || to.style.visibility) return;
  [from.tabIndex, to.tabIndex] = [-1, 0];
  to.focus();
}

/**
 * @param {Editing} editing
 * @param {(piece: string) => (game: Description) => Spec} withPiece
 * @param {(game: Description) => Figure | null} figureIn
 */
export function paint({ store, commands, play }, withPiece, figureIn) {
  const [{ game }, grid] = [store.state, find("paint-grid")];
  const [text, mirror] = [find("paint-text", HTMLInputElement), find("mirror", HTMLInputElement)];
  const [first, hex] = [game && figureIn(game), game?.board === "hex"];
  if (!game || !first) return;
  let figure = first;

  grid.onkeydown = moveFocus;
  grid.onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const leap = /** @type {Pair} */ (target.value.split(",").map(Number));
    const images = mirror.checked && !hex ? mirrored(leap) : [leap];
    const others = figure.leaps.filter((other) => !images.some((image) => `${image}` === `${other}`));
    figure = { ...figure, name: "", leaps: target.ariaPressed === "true" ? others : [...others, ...images] };
    text.value = [...figure.riders, ...spelled(new Set(figure.leaps.map(String)), hex)].join("+") || "blank";
    show(figure, hex, false);
  };
  text.oninput = coalesced(async () => {
    const typed = text.value;
    try {
      const described = figureIn(await commands.boardless.ask("describe", withPiece(typed)(game)));
      if (described && typed === text.value) show((figure = described), hex, true);
    } catch (error) {
      if (typed === text.value) setText(find("paint-note"), `Not a piece yet: ${messageOf(error)}`);
    }
  });
  find("paint-form").onsubmit = async (event) => {
    event.preventDefault();
    // If that fails, the dialog stays open.
    await play(withPiece(text.value));
    find("painter", HTMLDialogElement).close();
  };
  find("mirror-field").hidden = hex;
  text.value = figure.name;
  openDialog(store, "painter");
  show(figure, hex, true);
}
