// The link, the command line, and files to save.

import { find, make, onSubmit, tell } from "../dom.js";
import { withText } from "./png.js";

/** @import {App} from "../app.js" */
/** @import {Stage} from "../draw/stage.js" */
/** @import {Run} from "../run.js" */

/** @param {Run} run */
function commandOf({ description: { walker, arguments: words }, cells, moment }) {
  if (moment) return `caracole render ${walker ? "--walk " : ""}${words} --move ${moment.move} -o move.png`;
  return walker ? `caracole walk ${words} -o walk.png` : `caracole place ${words} --cells ${cells} -o board.png`;
}

/**
 * @param {Run} run
 * @param {string} ending
 * @param {BlobPart} contents
 */
function save({ description }, ending, contents) {
  const name = (description.preset ?? description.arguments)
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: `${name}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {App} app
 * @param {Stage} stage
 */
export function startShare(app, stage) {
  const views = find("terms-view", HTMLSelectElement);
  const withRun = (/** @type {(run: Run) => unknown} */ action) => () => app.run && action(app.run);

  find("open-share").onclick = withRun((run) => {
    const { armies, walker } = run.description;
    find("link", HTMLInputElement).value = new URL(app.hash, location.href).href;
    find("command", HTMLInputElement).value = commandOf(run);
    const ofArmies = armies.map(({ name }, index) => new Option(`${name}’s cells`, `army:${index + 1}`));
    const ofGame = [...ofArmies, new Option("Empty cells", "empty"), new Option("Cells in order of play", "turns")];
    views.replaceChildren(...(walker ? [new Option("The squares visited", "path")] : ofGame));
    find("save-game").hidden = Boolean(walker);
    find("save-proof").hidden = !run.theorem;
    find("share", HTMLDialogElement).showModal();
  });
  for (const name of ["link", "command"]) {
    const [field, button] = [find(name, HTMLInputElement), find(`copy-${name}`)];
    button.onclick = async () => {
      field.select();
      // Browsers offer the clipboard only to secure pages.
      if (!navigator.clipboard) return tell("Press Ctrl+C to copy it.");
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    };
  }
  onSubmit(
    "terms",
    withRun(async (run) => {
      const count = find("terms-count", HTMLInputElement).valueAsNumber;
      const terms = await run.engine.ask("terms", { view: views.value, count });
      save(run, `-${views.value.replace(":", "-")}.txt`, terms.map((term, index) => `${index + 1} ${term}\n`).join(""));
      if (terms.length < count) tell(`This board holds ${terms.length} of those terms, and all are saved.`);
    }),
  );
  find("save-game").onclick = withRun((run) => save(run, ".toml", run.description.file));
  find("save-proof").onclick = withRun(async (run) =>
    save(run, "-proof.json", (await run.engine.ask("proof_file")) ?? ""),
  );
  find("save-picture").onclick = withRun((run) => {
    const { walker, file } = run.description;
    stage.draw(false);
    stage.canvas.toBlob(
      (png) => png && save(run, ".png", withText(png, walker ? "caracole:walk" : "caracole:game", file)),
    );
  });
}
