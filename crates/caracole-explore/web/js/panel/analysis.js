// What a game that has no proof is doing, as measured.

import { find, setParagraphs } from "../dom.js";
import { cellsOf, findingsOf, isAnalysisDue } from "../state/derived.js";
import { showLines } from "./lines.js";

/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */

/** @param {State} state */
const isUnderWay = (state) => isAnalysisDue(state) && state.analysis?.cells !== cellsOf(state);

/** @param {App} app */
export function startAnalysis({ store }) {
  const tick = find("draw-borders", HTMLInputElement);
  tick.onchange = () => store.act.drawBorders(tick.checked);
  store.watch(
    (state) => [findingsOf(state), isUnderWay(state), state.borders],
    (state) => {
      const findings = findingsOf(state);
      find("analysis").hidden = !findings && !isUnderWay(state);
      setParagraphs(find("analysis-text"), findings?.statement ?? ["Measuring…"]);
      showLines("regions", "Along the edge", findings?.regionLines);
      showLines("borders", "Borders", findings?.borderLines);
      showLines("conjectures", "Guesses, not proved", findings?.conjectureLines);
      find("draw-borders-field").hidden = !findings?.trails.length;
      tick.checked = state.borders;
    },
  );
}
