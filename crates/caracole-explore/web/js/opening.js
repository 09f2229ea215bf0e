// The Open button, a drop and a paste. Each ends in a file, which the engine reads.

import { find, onSubmit } from "./dom.js";
import { openDialog } from "./messages.js";

/** @import {App} from "./types.js" */

const FOLDER_ADVICE =
  "Open a file from inside it: a game file, a proof or a PNG. The command caracole explore opens a survey’s folder.";

/** @param {string} text */
const asFile = (text) => new File([text], "the pasted text");

/** @param {EventTarget | null} target */
const takesText = (target) =>
  target instanceof Element && target.matches("textarea, input:not([type=range], [type=radio], [type=checkbox])");

/** @param {App} app */
export function startOpening({ store, commands }) {
  const [chooser, pasted] = [find("file", HTMLInputElement), find("pasted", HTMLTextAreaElement)];
  const open = async (/** @type {File} */ file) => {
    // Checking a proof takes a while, and the way to stop it is behind any dialog.
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    await commands.open(file);
  };
  /** @type {(event: Event, data: DataTransfer | null) => unknown} */
  const take = (event, data) => {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain") ?? ""];
    // Text that is put into a field is for that field, except that Go to has no use for a link, which has a # or a /.
    const isForField = takesText(event.target) && !(event.target === find("go-text") && /[#/]/.test(text));
    if (!files.length && (isForField || !text.trim())) return;
    event.preventDefault();
    if (files.length > 1) return store.act.tell("Open one file at a time.");
    const isFolder = [...(data?.items ?? [])].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (isFolder) return store.act.tell(`“${files[0].name}” is a folder. ${FOLDER_ADVICE}`);
    return open(files[0] ?? asFile(text));
  };

  find("open-file").onclick = () => openDialog(store, "opener");
  find("choose-file").onclick = () => chooser.click();
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    // Otherwise the same file could not be chosen again.
    chooser.value = "";
    return file && open(file);
  };
  onSubmit("open-text", async () => {
    await open(asFile(pasted.value));
    pasted.value = "";
  });
  addEventListener("paste", (event) => take(event, event.clipboardData));

  const showTarget = (/** @type {boolean} */ shown) => document.body.classList.toggle("dropping", shown);
  // A browser allows the drop only if the latest of these two was cancelled.
  for (const name of ["dragenter", "dragover"]) {
    addEventListener(name, (event) => {
      event.preventDefault();
      showTarget(true);
    });
  }
  // It also comes on the way from one element to the next.
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget ?? showTarget(false));
  addEventListener("drop", (event) => {
    showTarget(false);
    take(event, event.dataTransfer);
  });
}
