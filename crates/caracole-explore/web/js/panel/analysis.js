// What a game that has no proof is doing, as measured.

import { find, setParagraphs } from "../dom.js";
import { findingsOf } from "../state/derived.js";
import { showLines } from "./lines.js";

/** @import {App} from "../types.js" */

/** @param {App} app */
export function startAnalysis({ store }) {
  const tick = find("draw-borders", HTMLInputElement);
  tick.onchange = () => store.act.drawBorders(tick.checked);
  store.watch(
    (state) => [findingsOf(state), state.borders],
    (state) => {
      const findings = findingsOf(state);
      find("analysis").hidden = !findings;
      if (!findings) return;
      setParagraphs(find("analysis-text"), findings.statement);
      showLines("regions", "The rim", findings.regionLines);
      showLines("borders", "Borders", findings.borderLines);
      showLines("conjectures", "Conjectures, not proved", findings.conjectureLines);
      find("draw-borders-field").hidden = !findings.trails.length;
      tick.checked = state.borders;
    },
  );
}
