// The link, the command line, and files to save.

import { find, make, onSubmit } from "../dom.js";
import { grouped } from "../format.js";
import { openDialog } from "../messages.js";
import { sharedLink } from "../state/derived.js";
import { partsOf } from "../state/link.js";
import { coalesced } from "../tasks.js";
import { hasWebAddress } from "../work/channels.js";
import { commandOf, fileName } from "./command.js";
import { PictureForm } from "./picture.js";

/** @import {App} from "../types.js" */
/** @import {Run} from "../work/run.js" */

/** @param {string} hash */
const addressOf = (hash) => (hasWebAddress ? location.origin + location.pathname + hash : hash);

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

/** @param {App} app */
export function startShare(app) {
  const { store, player, commands, catalogue } = app;
  const views = find("terms-view", HTMLSelectElement);
  const linkField = find("link", HTMLInputElement);
  const withRun = (/** @type {(run: Run) => unknown} */ action) => () => player.run?.progress && action(player.run);

  const dialog = find("share", HTMLDialogElement);
  if (!hasWebAddress) find("link-note").textContent = "This view, to paste into any copy of the explorer";

  const showLink = coalesced(async () => {
    linkField.value = addressOf(await commands.writeLink(sharedLink(store.state)));
  });
  const show = withRun((run) => {
    const { line, needs } = commandOf(store.state, run, catalogue, picture.chosenSize);
    find("command", HTMLInputElement).value = line;
    find("command-note").textContent =
      `These cells on the command line${needs ? `, once you have saved the ${needs}` : ""}`;
    find("save-proof").hidden = !run.theorem;
  });
  const picture = new PictureForm(app, show);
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

  const open = withRun((run) => {
    const { armies, walker } = run.description;
    const wasStopped = store.state.growth === "stopped";
    store.act.hold();
    dialog.onclose = () => wasStopped || store.act.goOn();
    picture.reset();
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
  find("open-share").onclick = () => {
    store.act.readyBox(false);
    open();
  };
  find("save-box").onclick = open;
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
  onSubmit(
    "picture",
    withRun(async (run) => save(run, ".png", await picture.draw(run))),
  );
}
