// How a walk ended, or what can be proved about a game.

import { find, make } from "../dom.js";
import { grouped } from "../format.js";
import { whenChanged } from "../tasks.js";
import { oeisLinks } from "./about.js";

/** @import {App} from "../app.js" */
/** @import {Run} from "../run.js" */
/** @import {Theorem, WalkResult} from "../protocol.js" */

/**
 * @param {Run} run
 * @param {WalkResult} walk
 */
function walkResult(
  { cells, moves, growing, progress, description: { oeis, spec } },
  { trapped, last, highest, terms },
) {
  /** @type {[string, ...(string | Node)[]][]} */
  const rows = [
    [spec.walk?.step_back || spec.walk?.visits !== 1 ? "Squares, with repeats" : "Squares", grouped(cells)],
    ["Moves", grouped(moves)],
    ["Final square", grouped(last)],
    ["Highest square", grouped(highest)],
    ["First terms", `${terms.join(", ")}${cells > terms.length ? ", …" : ""}`],
  ];
  if (oeis.length) rows.push(["OEIS", ...oeisLinks(oeis)]);
  return [
    make("h2", {}, trapped ? `Trapped on square ${grouped(last)}` : growing ? "Walking…" : "Not trapped so far"),
    make("dl", {}, ...rows.flatMap(([name, ...value]) => [make("dt", {}, name), make("dd", {}, ...value)])),
    !trapped && make("p", { className: "note" }, progress?.full ?? ""),
  ];
}

/** @param {Theorem} theorem */
function statement({ statement: sentences, sectorLines, bandLines }) {
  /** @type {(title: string, lines: string[]) => HTMLElement | false} */
  const list = (title, lines) =>
    lines.length > 0 &&
    make(
      "details",
      {},
      make("summary", {}, `${title} (${lines.length})`),
      make("ul", {}, ...lines.map((line) => make("li", {}, line))),
    );
  return [
    make("h2", { tabIndex: -1 }, "Proved, for the whole infinite board"),
    ...sentences.map((sentence) => make("p", {}, sentence)),
    list("Sectors", sectorLines),
    list("Bands", bandLines),
    make("p", { className: "note" }, "The zoom now has no end. Try going to 10^100."),
  ];
}

/** @param {Run} run */
function invitation(run) {
  const {
    description: { unprovable },
    searchedInVain: rings,
    search,
  } = run;
  const heading = make("h2", { tabIndex: -1 }, "Does it go on like this for ever?");
  if (unprovable) return [heading, make("p", { className: "note" }, `Caracole cannot say: ${unprovable}.`)];
  if (rings !== null) {
    const further = "That shows nothing either way. On the command line, caracole prove --max-cells looks further.";
    return [heading, make("p", {}, `No proof was found within ${grouped(rings)} rings. ${further}`)];
  }
  const button = make("button", { id: "prove", onclick: () => run.prove() }, search ? "Proving…" : "Prove");
  return [
    heading,
    make("p", { className: "note" }, "No picture can show that. If the pattern settles, a proof can."),
    button,
  ];
}

/** @param {App} app */
export function startResult(app) {
  const result = find("result");
  const render = () => {
    const { run } = app;
    const walk = run?.progress?.walk;
    if (!run || (run.description.walker && !walk)) return result.replaceChildren();
    const focused = result.contains(document.activeElement);
    const parts = walk ? walkResult(run, walk) : run.theorem ? statement(run.theorem) : invitation(run);
    result.replaceChildren(make("div", { className: "box" }, ...parts));
    if (focused) result.querySelector("h2")?.focus();
  };
  const basis = (/** @type {Run | null} */ run) => [
    run,
    run?.progress?.walk && `${run.moves} ${run.growing}`,
    run?.theorem?.statement.join(),
    run?.search,
  ];
  app.changed.on(whenChanged(() => basis(app.run), render));
}
