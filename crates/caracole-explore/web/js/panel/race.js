// The chart of the race: each army's head start, ring by ring. Picking a ring takes the camera there.

import { find, keepItems, make, setText } from "../dom.js";
import { counted, grouped } from "../format.js";

/** @import {Army, Race} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */

/** In pixels. */
const SIDEWAYS = 16;

/** @param {string} tag */
const shape = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/** @param {number} turns */
const inTurns = (turns) => counted(Math.round(turns), "turn");

/**
 * @param {Race} race
 * @param {number} index
 * @param {Army[]} armies
 */
function standing({ rings, headStarts }, index, armies) {
  const own = headStarts.map((headStart) => headStart[index]);
  const [[best, second], ring] = [[...own].sort((a, b) => b - a), `Ring ${grouped(rings[index])}`];
  if (best === second) return `${ring}: nobody is ahead.`;
  const rest = armies.length > 2 ? " of the others’ average" : "";
  return `${ring}: ${armies[own.indexOf(best)].name} comes in ${inTurns(best)} ahead${rest}.`;
}

/** @param {State} state The ring that was picked, or that a tour's clip has finished. */
function ringOnShow({ ring, tour, moment }) {
  if (ring) return ring.number;
  // A tour's board is a square about its first cell.
  return tour && moment ? Number(moment.corners[1][0]) - 1 : null;
}

/**
 * A slider tells only of a change, and takes any touch for one, so the chart reads the pointer itself.
 * @param {HTMLElement} plot
 * @param {HTMLInputElement} slider It gives the chart its keys and its voice.
 * @param {(index: number) => unknown} pick
 */
function watchPicking(plot, slider, pick) {
  const pickUnder = (/** @type {MouseEvent} */ { clientX }) => {
    if (slider.disabled) return;
    const { left, width } = plot.getBoundingClientRect();
    slider.valueAsNumber = Math.round((Number(slider.max) * (clientX - left)) / width);
    slider.focus({ preventScroll: true });
    pick(slider.valueAsNumber);
  };
  let pressedAt = 0;
  plot.onpointerdown = (event) => {
    pressedAt = event.clientX;
    plot.setPointerCapture(event.pointerId);
  };
  // A finger that goes up or down is scrolling, and the browser takes it over before it has gone this far sideways.
  plot.onpointermove = (event) =>
    plot.hasPointerCapture(event.pointerId) && Math.abs(event.clientX - pressedAt) > SIDEWAYS && pickUnder(event);
  plot.onclick = pickUnder;
  slider.oninput = () => pick(slider.valueAsNumber);
  slider.onkeyup = ({ key }) => ["Home", "End", "Enter"].includes(key) && pick(slider.valueAsNumber);
}

/**
 * Draws the state's race in an element, now and from now on.
 * @param {App} app
 * @param {HTMLElement} holder
 */
export function startChart({ store, commands }, holder) {
  const [svg, level, lines, picked] = ["svg", "line", "g", "line"].map(shape);
  svg.append(lines, level, picked);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.ariaHidden = "true";
  level.classList.add("level");
  picked.classList.add("picked");
  const slider = make("input", { type: "range", min: "0", ariaLabel: "Ring of the race" });
  const [top, first, last] = [make("p", { className: "note" }), make("span"), make("span")];
  const readout = make("p", { className: "readout" });
  const plot = make("div", { className: "plot" }, svg, slider);
  holder.append(top, readout, plot, make("div", { className: "ends note" }, first, last));
  watchPicking(plot, slider, (index) => store.state.race && commands.pickRing(store.state.race.rings[index]));

  /** @type {(line: Element, ends: number[]) => void} */
  const place = (line, ends) => ["x1", "y1", "x2", "y2"].forEach((name, at) => line.setAttribute(name, `${ends[at]}`));
  store.watch(
    (state) => [state.race, state.game, state.ring, ringOnShow(state)],
    (state) => {
      const [{ race }, armies] = [state, state.game?.armies ?? []];
      const isDrawn = race && race.rings.length > 1 && race.headStarts.length === armies.length;
      keepItems(lines, isDrawn ? armies.length : 0, () => shape("polyline"));
      slider.disabled = !isDrawn;
      if (!isDrawn) {
        [top, first, last].forEach((label) => setText(label, ""));
        place(picked, [0, 0, 0, 0]);
        return setText(
          readout,
          race ? "This board has too few rings to chart." : "The chart comes once the board is played.",
        );
      }
      const [most, end] = [Math.max(1, ...race.ranges.flat(2).map(Math.abs)), race.rings.length - 1];
      svg.setAttribute("viewBox", `0 -1 ${end} 2`);
      // One of two armies is behind by as much as the other is ahead, so each has a side of the chart for its leads.
      /** @type {(turns: number, army: number) => number} */
      const heightOf = (turns, army) => (armies.length === 2 ? (army ? 1 : -1) * Math.max(0, turns) : turns) / most;
      place(level, [0, 0, end, 0]);
      race.ranges.forEach((ranges, army) => {
        const points = ranges.flatMap((range, at) => range.map((turns) => `${at},${-heightOf(turns, army)}`));
        lines.children[army].setAttribute("points", points.join(" "));
        lines.children[army].setAttribute("stroke", armies[army].colour);
      });
      setText(top, `Who is ahead at the end of each ring, by up to ${inTurns(most)}`);
      setText(first, `Ring ${grouped(race.rings[0])}`);
      setText(last, grouped(race.rings[end]));

      const ring = ringOnShow(state);
      const chosen = ring === null ? -1 : Math.max(0, race.rings.filter((charted) => charted <= ring).length - 1);
      const index = chosen < 0 ? end : chosen;
      place(picked, chosen < 0 ? [0, 0, 0, 0] : [chosen, -1, chosen, 1]);
      slider.max = `${end}`;
      // While the user is moving it, it is ahead of the ring on show.
      if (document.activeElement !== slider || chosen < 0) slider.valueAsNumber = index;
      slider.ariaValueText = standing(race, index, armies);
      setText(readout, slider.ariaValueText);
    },
  );
}

/** @param {App} app */
export function startRace(app) {
  const [{ store }, section] = [app, find("race", HTMLDetailsElement)];
  section.ontoggle = () => store.act.openRace(section.open);
  store.watch(
    ({ game }) => [game],
    ({ game }) => (section.hidden = !game?.hasRace),
  );
  startChart(app, find("race-chart"));
}
