// Edits the game or walk on show. Each change plays it afresh, except that names and colours keep the board.

import { find } from "../dom.js";
import { startArmies } from "./armies.js";
import { dropTyping, showChoice, watchTyping } from "./controls.js";
import { changeBoard } from "./edits.js";
import { startMatrix } from "./matrix.js";
import { startMoreRules } from "./more.js";
import { startWalk } from "./walk.js";

/** @import {App} from "../types.js" */
/** @import {Edit} from "./controls.js" */

/** @type {(board: string) => string} Its name without its width. The number of a spiral's arms is no width. */
const kindOf = (board) => (board.startsWith("arms") ? board : board.split(":")[0]);

/** @param {App} app */
export function startEditor(app) {
  const [{ store, commands, catalogue }, board] = [app, find("board-kind", HTMLSelectElement)];
  /** While edits are on their way, the controls are ahead of the state. */
  let pending = 0;
  /** @type {(edit: Edit) => Edit} If an edit fails, the controls go back to the game that is still on show. */
  const shown = (edit) => async (change) => {
    pending += 1;
    try {
      await edit(change);
    } finally {
      pending -= 1;
      show();
    }
  };
  const editing = { ...app, play: shown((it) => commands.play(it)), restyle: shown((it) => commands.restyle(it)) };
  const parts = [startArmies, startMatrix, startWalk, startMoreRules].map((start) => start(editing));
  function show() {
    const { game } = store.state;
    if (!game || pending) return;
    find("army-editor").hidden = Boolean(game.walker);
    find("walk-editor").hidden = !game.walker;
    const boards = catalogue.boards.map((name) => (kindOf(name) === kindOf(game.board) ? game.board : name));
    showChoice(board, boards, game.board, kindOf);
    parts.forEach((showPart) => showPart(game));
  }

  board.onchange = () => {
    const { value } = board;
    editing.play((game) => changeBoard(game, value));
  };
  watchTyping(find("editor"));
  find("editor").addEventListener("focusout", show);
  store.watch(({ arrivals }) => [arrivals], dropTyping);
  store.watch(({ game }) => [game], show);
}
