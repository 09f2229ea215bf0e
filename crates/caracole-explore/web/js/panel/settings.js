// The mode menu, the board's size, how it is drawn, Generate and the random game.

import { find, make, onSubmit, setText } from "../dom.js";
import { showsCircles } from "../draw/cells.js";
import { CLOSURES_FROM } from "../draw/closures.js";
import { roughly } from "../format.js";
import { cameraOf } from "../state/derived.js";
import { modeOf, modes } from "./modes.js";

/** @import {Catalogue, GameSpec} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */

const SIZES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 18, 20, 22, 24].map((power) => `1${"0".repeat(power)}`);

/**
 * @param {Catalogue} catalogue
 * @returns {GameSpec}
 */
function randomGame({ pieces }) {
  const pick = (/** @type {string[]} */ choices) => choices[Math.floor(Math.random() * choices.length)];
  const leapers = pieces.filter(({ rider }) => !rider).map(({ spelling }) => spelling);
  const army = Array.from({ length: Number(pick(["2", "2", "3", "3", "4"])) }, () => ({ piece: pick(leapers) }));
  return { army, attacks: army.length > 2 ? pick(["others", "others", "previous"]) : "others" };
}

/** @param {State} state */
function lookNote(state) {
  const [{ circles, grain, closed }, camera] = [state, cameraOf(state, state.destination ?? state.view)];
  const unseen = [
    circles && !showsCircles(camera, grain) && "the circles",
    closed && camera.scale < CLOSURES_FROM && "the marks",
  ].filter(Boolean);
  if (unseen.length) return `Zoom in to see ${unseen.join(" and ")}.`;
  return closed ? "A cross in an army’s colour means that the cell is closed to that army." : "";
}

/** @param {App} app */
export function startSettings({ store, commands, catalogue }) {
  const [mode, size] = ["mode", "size"].map((id) => find(id, HTMLSelectElement));
  const [circles, closed] = ["circles", "closed"].map((id) => find(id, HTMLInputElement));
  const all = modes(catalogue);
  for (const label of new Set(all.map(({ group }) => group))) {
    const options = all.filter(({ group }) => group === label).map(({ name, title }) => new Option(title, name));
    mode.append(make("optgroup", { label }, ...options));
  }
  mode.append(new Option("Custom…", "custom"));
  const nameOf = (/** @type {string | bigint} */ cells) => roughly(Math.log10(Number(cells)));
  const other = make("option", { hidden: true });
  size.append(...SIZES.map((cells) => new Option(nameOf(cells), cells)), other);

  const showMode = () => {
    const { game } = store.state;
    if (game) mode.value = modeOf(game, catalogue)?.name ?? "custom";
  };
  mode.onchange = () => {
    const chosen = all.find(({ name }) => name === mode.value);
    // If it cannot be played, the menu goes back to the game that is still on show.
    if (chosen) return commands.play(() => chosen.spec).finally(showMode);
    find("editor", HTMLDetailsElement).open = true;
    find("editor").scrollIntoView({ block: "nearest" });
  };
  size.onchange = () => store.act.chooseSize(BigInt(size.value));
  onSubmit("settings", () => commands.play(({ spec }) => spec));
  find("random").onclick = () => commands.play(() => ({ game: randomGame(catalogue) }));
  find("shape").onchange = () => store.act.drawCircles(circles.checked);
  closed.onchange = () => store.act.markClosed(closed.checked);

  store.watch(
    ({ game }) => [game],
    ({ game }) => {
      showMode();
      const isPlayedWhole = game?.walker || game?.spec.game?.more?.blocking || game?.board.startsWith("inward");
      find("size-field").hidden = Boolean(isPlayedWhole);
    },
  );
  store.watch(
    (state) => [state.size],
    (state) => {
      // A link gives whole rings, which have a few more cells than were asked for.
      const cells = Number(state.size);
      const asked = SIZES.find((round) => cells >= +round && cells <= +round + 6 * Math.sqrt(+round));
      Object.assign(other, { value: asked ? "" : `${state.size}`, text: nameOf(state.size) });
      size.value = asked ?? other.value;
    },
  );
  store.watch(
    (state) => [state.circles, state.closed, lookNote(state)],
    (state) => {
      find(state.circles ? "circles" : "squares", HTMLInputElement).checked = true;
      closed.checked = state.closed;
      setText(find("look-note"), lookNote(state));
    },
  );
}
