// The link, the command line, and files to save.

import { find, make, onSubmit } from "../dom.js";
import { grouped } from "../format.js";
import { openDialog } from "../messages.js";
import { cameraOf, linkOf, movesOf } from "../state/derived.js";
import { partsOf } from "../state/link.js";
import { coalesced } from "../tasks.js";
import { withText } from "./png.js";

/** @import {Stage} from "../draw/stage.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */
/** @import {Run} from "../work/run.js" */

/**
 * @param {Run} run
 * @param {string} ending
 */
function fileName({ description }, ending) {
  const stem = (description.preset ?? description.arguments).replace(/[^a-z0-9]+/g, "-").slice(0, 60);
  return stem.replace(/^-|-$/g, "") + ending;
}

/**
 * The link to what is on show. A walk that was stopped would otherwise be played to its end.
 * @param {State} state
 */
function sharedLink(state) {
  const link = linkOf(state);
  const isCutShort = state.progress?.walk && !state.progress.walk.trapped;
  return isCutShort ? { ...link, move: link.move ?? movesOf(state) } : link;
}

/** @param {string} hash A file's address has the names of its owner's folders, and is of no use to anyone else. */
const addressOf = (hash) => (location.protocol === "file:" ? hash : location.origin + location.pathname + hash);

/**
 * The command that draws this view, and the file that it needs saved first, if any.
 * @param {App} app
 * @param {Run} run
 */
function commandOf({ store: { state }, catalogue }, run) {
  const [camera, following] = [cameraOf(state, state.destination ?? state.view), state.aim === "board"];
  const { walker, armies, arguments: words } = run.description;
  const restyled = armies.some(
    (army, index) => army.name !== catalogue.armies[index].name || army.colour !== catalogue.armies[index].colour,
  );
  const needs = run.theorem && !following ? "proof" : restyled ? "game file" : null;
  const game = needs ? fileName(run, needs === "proof" ? "-proof.json" : ".toml") : words;
  const options = `${state.circles ? " --circles" : ""}${state.grain ? " --view grain" : ""}`;
  const look = walker ? " -o walk.png" : `${options} -o board.png`;
  const size = run.description.spec.game?.more?.blocking ? "" : ` --cells ${run.cells}`;
  const { move } = sharedLink(state);
  if (following && move === undefined)
    return {
      needs,
      line: walker ? `caracole walk ${game}${look}` : `caracole place ${game}${size}${look}`,
    };
  const radius = camera.toThousandths(Math.min(camera.width, camera.height) / 2) / 1000n;
  const window = following ? "" : ` --center ${camera.middleCell()} --radius ${radius}`;
  return {
    needs,
    line: `caracole render ${walker ? "--walk " : ""}${game}${window}${move === undefined ? "" : ` --move ${move}`}${look}`,
  };
}

/**
 * @param {Run} run
 * @param {string} ending
 * @param {BlobPart} contents
 */
function save(run, ending, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: fileName(run, ending) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {App} app
 * @param {Stage} stage
 */
export function startShare(app, stage) {
  const { store, player, commands } = app;
  const views = find("terms-view", HTMLSelectElement);
  const linkField = find("link", HTMLInputElement);
  const withRun = (/** @type {(run: Run) => unknown} */ action) => () => player.run?.progress && action(player.run);

  const dialog = find("share", HTMLDialogElement);
  if (location.protocol === "file:")
    find("link-note").textContent = "This view, to paste into any copy of the explorer";

  const showLink = coalesced(async () => {
    linkField.value = addressOf(await commands.writeLink(sharedLink(store.state)));
  });
  const show = withRun((run) => {
    const { line, needs } = commandOf(app, run);
    find("command", HTMLInputElement).value = line;
    find("command-note").textContent =
      `The same on the command line${needs ? `, once you have saved the ${needs}` : ""}`;
    find("save-proof").hidden = !run.theorem;
  });
  // The engine's last replies may come after the board is held.
  store.watch(
    (state) => [state],
    () => dialog.open && show(),
  );
  store.watch(
    (state) => partsOf(sharedLink(state)),
    () => dialog.open && showLink(),
  );
  // Back, or a link, has put another board behind it.
  store.watch(
    ({ arrivals }) => [arrivals],
    () => dialog.close(),
  );

  find("open-share").onclick = withRun((run) => {
    const { armies, walker } = run.description;
    const wasStopped = store.state.growth === "stopped";
    store.act.hold();
    dialog.onclose = () => wasStopped || store.act.goOn();
    show();
    // The last link must not be copied while this one is on its way.
    linkField.value = "";
    showLink();
    const ofArmies = armies.map(({ name }, index) => new Option(`${name}’s cells`, `army:${index + 1}`));
    const ofGame = [...ofArmies, new Option("Empty cells", "empty"), new Option("Cells in order of play", "turns")];
    views.replaceChildren(...(walker ? [new Option("The cells visited", "path")] : ofGame));
    find("save-game").hidden = Boolean(walker);
    openDialog(store, "share");
  });
  for (const name of ["link", "command"]) {
    const [field, button] = [find(name, HTMLInputElement), find(`copy-${name}`)];
    button.onclick = async () => {
      field.select();
      // Browsers offer the clipboard only to secure pages.
      if (!navigator.clipboard) return store.act.tell("Press Ctrl+C to copy it.");
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    };
  }
  onSubmit(
    "terms",
    withRun(async (run) => {
      const count = find("terms-count", HTMLInputElement).valueAsNumber;
      const order = { view: views.value, count, moves: sharedLink(store.state).move };
      const [found, bFile] = await run.askForData("terms", order);
      save(run, `-${views.value.replace(":", "-")}.txt`, bFile.slice());
      store.act.tell(found < count ? `This board holds ${grouped(found)} of those terms, and all are saved.` : "");
    }),
  );
  find("save-game").onclick = withRun((run) => save(run, ".toml", run.description.file));
  find("save-proof").onclick = withRun(async (run) =>
    save(run, "-proof.json", (await run.ask("proof_file", {})) ?? ""),
  );
  find("save-picture").onclick = withRun(async (run) => {
    await stage.catchUp();
    const { walker, file } = run.description;
    const view = await commands.writeLink({ ...sharedLink(store.state), spec: undefined, tour: undefined });
    stage.draw(false);
    stage.canvas.toBlob((png) => {
      if (!png) return;
      const withView = withText(png, "caracole:view", view.slice("#".length));
      save(run, ".png", withText(withView, walker ? "caracole:walk" : "caracole:game", file));
    });
  });
}
