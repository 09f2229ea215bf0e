// The mode menu, the board's size, the shape of pieces, Generate and the random game.

import { find, make, onSubmit } from "../dom.js";
import { roughly } from "../format.js";
import { whenChanged } from "../tasks.js";
import { modeOf, modes } from "./modes.js";

/** @import {App} from "../app.js" */
/** @import {Catalogue, GameSpec} from "../protocol.js" */

const SIZES = Array.from({ length: 13 }, (_, index) => `${10 ** (index + 2)}`);

/**
 * @param {Catalogue} catalogue
 * @returns {GameSpec}
 */
function randomGame({ pieces }) {
  const pick = (/** @type {string[]} */ choices) => choices[Math.floor(Math.random() * choices.length)];
  const leapers = pieces.filter(({ rider }) => !rider).map(({ name }) => name);
  const army = Array.from({ length: Number(pick(["2", "2", "3", "3", "4"])) }, () => ({ piece: pick(leapers) }));
  return { army, attacks: army.length > 2 ? pick(["others", "others", "previous"]) : "others" };
}

/** @param {App} app */
export function startSettings(app) {
  const [mode, size, circles] = [
    find("mode", HTMLSelectElement),
    find("size", HTMLSelectElement),
    find("circles", HTMLInputElement),
  ];
  const all = modes(app.catalogue);
  for (const label of new Set(all.map(({ group }) => group))) {
    const options = all.filter(({ group }) => group === label).map(({ name, title }) => new Option(title, name));
    mode.append(make("optgroup", { label }, ...options));
  }
  mode.append(new Option("Custom…", "custom"));
  const other = make("option", { hidden: true });
  size.append(...SIZES.map((cells) => new Option(`${roughly(Math.log10(+cells))} cells`, cells)), other);

  const generate = () => app.run && app.start(app.run.description.spec, size.value || app.size);
  mode.onchange = () => {
    const chosen = all.find(({ name }) => name === mode.value);
    if (chosen) return app.start(chosen.spec);
    find("editor", HTMLDetailsElement).open = true;
    find("editor").scrollIntoView({ block: "start" });
  };
  size.onchange = () => {
    app.size = size.value;
    generate();
  };
  onSubmit("settings", generate);
  find("shape").onchange = () => {
    app.circles = circles.checked;
    app.changed.emit();
  };
  find("random").onclick = () => app.start({ game: randomGame(app.catalogue) });

  const render = () => {
    if (!app.run) return;
    const { description, target } = app.run;
    mode.value = modeOf(description, app.catalogue)?.name ?? "custom";
    find("size-field").hidden = find("shape").hidden = Boolean(description.walker);
    find(app.circles ? "circles" : "squares", HTMLInputElement).checked = true;
    if (description.walker || !target) return;
    // A board is whole rings, so it has a few more cells than were asked for.
    const asked = SIZES.find((cells) => target >= +cells && target <= +cells + 6 * Math.sqrt(+cells));
    Object.assign(other, { value: `${target}`, text: `${roughly(Math.log10(Number(target)))} cells` });
    size.value = asked ?? other.value;
  };
  app.changed.on(whenChanged(() => [app.run?.description, app.run?.target, app.circles], render));
}
