// How a walk ended, or what can be proved about a game.

import { find, keepItems, make, setParagraphs, setText } from "../dom.js";
import { grouped } from "../format.js";
import { canSeekProof, theoremOf } from "../state/derived.js";
import { showLines } from "./lines.js";

/** @import {Progress, WalkResult} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */
/** @typedef {{title: string, figures?: string[][], sentences?: string[], note?: string | null}} Report */

const ENDLESS_ZOOM = "The zoom now has no end. Try going to 10^100.";
const KEY_TO_TRAP = "On the board, a plain ring is a visited cell, and a barred ring is a forbidden move.";

/**
 * @param {State} state
 * @param {Progress} progress
 * @param {WalkResult} walk
 * @returns {Report}
 */
function walkReport({ game, growth }, { cells, moves, full }, walk) {
  const { trapped, toured, ending, last, highest, neighbours, terms } = walk;
  const rules = game?.spec.walk;
  const figures = [
    [rules?.step_back || rules?.visits !== 1 ? "Cells, with repeats" : "Cells", grouped(cells)],
    ["Moves", grouped(moves)],
    ["Final cell", grouped(last)],
    ["Highest cell", grouped(highest)],
    ["First terms", `${terms.join(", ")}${Number(cells) > terms.length ? ", …" : ""}`],
  ];
  if (toured) return { title: `A whole tour, ending on cell ${grouped(last)}`, figures, sentences: ending };
  if (trapped) {
    const note = neighbours.some(({ forbidden }) => forbidden) ? KEY_TO_TRAP : null;
    return { title: `Trapped on cell ${grouped(last)}`, figures, sentences: ending, note };
  }
  return { title: growth === "growing" ? "Walking…" : "Not trapped so far", figures, note: full };
}

/**
 * @param {State} state
 * @returns {Report | null}
 */
function reportOf(state) {
  const [{ game, progress, proof, searchedRings }, theorem] = [state, theoremOf(state)];
  if (!game || game.walker) return progress?.walk ? walkReport(state, progress, progress.walk) : null;
  if (theorem) {
    return { title: "Proved, for the whole infinite board", sentences: theorem.statement, note: ENDLESS_ZOOM };
  }
  if (progress?.endless) {
    const check = canSeekProof(state) ? " Prove has an independent checker confirm it." : "";
    const sentences = [`Its rings have come into a cycle that nothing can break.${check}`];
    return { title: "It has settled for ever", sentences, note: ENDLESS_ZOOM };
  }
  const title = "Does it go on like this for ever?";
  if (game.unprovable) return { title, note: `Caracole cannot say: ${game.unprovable}.` };
  if (proof !== "unfound") return { title, note: "No picture can show that. If the pattern settles, a proof can." };
  const further =
    "That shows nothing either way. The command caracole prove looks further, and also proves games whose borders " +
    "swing, such as three knights.";
  return { title, sentences: [`No proof was found within ${grouped(searchedRings)} rings. ${further}`] };
}

/** @param {App} app */
export function startResult({ store }) {
  const [figures, prove] = [find("walk-figures"), find("prove")];
  prove.onclick = () => store.act.seekProof();
  store.watch(
    ({ game, progress, proof, growth }) => [game, progress, proof, growth],
    (state) => {
      const [report, theorem] = [reportOf(state), theoremOf(state)];
      find("result").hidden = !report;
      if (!report) return;
      setText(find("result-title"), report.title);
      const entries = report.figures?.flat() ?? [];
      keepItems(figures, entries.length, (index) => make(index % 2 ? "dd" : "dt"));
      entries.forEach((entry, index) => (figures.children[index].textContent = entry));
      setParagraphs(find("result-text"), report.sentences ?? []);
      showLines("sectors", "Sectors", theorem?.sectorLines);
      showLines("bands", "Bands", theorem?.bandLines);
      showLines("stages", "Earlier stages", theorem?.stageLines);
      setText(find("result-note"), report.note ?? "");

      const isOffered = canSeekProof(state) || state.proof === "sought";
      if (!isOffered && document.activeElement === prove) find("result-title").focus();
      prove.hidden = !isOffered;
      setText(prove, state.proof === "sought" ? "Proving…" : "Prove");
    },
  );
}
