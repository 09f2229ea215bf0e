// A walk's piece and its variant.

import { find } from "../dom.js";
import { showChoice, showPiece, showValue } from "./controls.js";
import { changeWalk } from "./edits.js";
import { paint } from "./painter.js";

/** @import {Description, Spec, WalkSpec} from "../protocol.js" */
/** @import {Editing} from "./controls.js" */

/** @type {Record<string, string>} Any other list of keys can be typed under More rules. */
const PREFERENCES = {
  "label": "lowest label",
  "euclidean": "nearest the centre",
  "taxicab": "least |x| + |y|",
  "sup": "least max(|x|, |y|)",
  "prime": "primes first",
  "divisors": "fewest divisors",
  "max:divisors": "most divisors",
  "digit-sum": "least sum of digits",
  "gap": "nearest label",
};

/** @type {(changes: Partial<WalkSpec>) => (game: Description) => Spec} */
const withNew = (changes) => (game) => changeWalk(game, changes);

/**
 * @param {Editing} editing
 * @returns {(game: Description) => void} Shows a walk.
 */
export function startWalk(editing) {
  const [piece, prefer] = ["piece-walker", "prefer"].map((id) => find(id, HTMLSelectElement));
  const [start, visits, stepBack] = ["start", "visits", "step-back"].map((id) => find(id, HTMLInputElement));
  const { play } = editing;
  piece.onchange = () => play(withNew({ piece: piece.value }));
  prefer.onchange = () => play(withNew({ prefer: prefer.value }));
  start.onchange = () => play(withNew({ start: start.value }));
  visits.onchange = () => visits.reportValidity() && play(withNew({ visits: visits.valueAsNumber }));
  stepBack.onchange = () => play(withNew({ step_back: stepBack.checked }));
  find("paint-walker").onclick = () =>
    paint(
      editing,
      (it) => withNew({ piece: it }),
      (it) => it.walker,
    );

  return (game) => {
    const { walk } = game.spec;
    if (!walk) return;
    showPiece(piece, editing, walk.piece);
    showChoice(prefer, Object.keys(PREFERENCES), walk.prefer ?? "label", (keys) => PREFERENCES[keys] ?? keys);
    showValue(start, walk.start ?? "1");
    showValue(visits, `${walk.visits}`);
    stepBack.checked = Boolean(walk.step_back);
  };
}
