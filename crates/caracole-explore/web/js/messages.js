// Shows the state's message, and turns any failure into one.

import { find, setText } from "./dom.js";
import { capitalised } from "./format.js";
import { Cancelled, Problem, messageOf } from "./tasks.js";

/** @import {Store} from "./state/store.js" */

const LONGEST = 400;

/** @param {Store} store */
export function startMessages(store) {
  const [box, { tell }] = [find("message"), store.act];
  addEventListener("unhandledrejection", (event) => {
    const { reason } = event;
    if (reason instanceof Cancelled || reason instanceof Problem) event.preventDefault();
    if (!(reason instanceof Cancelled)) tell(messageOf(reason));
  });
  find("dismiss").onclick = () => tell("");
  store.watch(
    ({ message }) => [message],
    ({ message }) => {
      // A modal dialog would cover it.
      const dialog = document.querySelector("dialog[open]");
      if (dialog) dialog.append(box);
      else find("tray").prepend(box);
      box.hidden = !message;
      setText(find("message-text"), capitalised(message.slice(0, LONGEST)));
    },
  );
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => dialog.contains(box) && tell(""));
    dialog.onclick = ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
    };
  }
}

/**
 * A message from before would be stuck behind it.
 * @param {Store} store
 * @param {string} id
 */
export function openDialog(store, id) {
  store.act.tell("");
  find(id, HTMLDialogElement).showModal();
}
