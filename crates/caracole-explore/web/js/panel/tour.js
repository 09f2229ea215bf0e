// "Why?": the tour's card. The engine has the stops and their words.

import { find, setParagraphs, setText } from "../dom.js";
import { hasWandered, stopOf, theoremOf } from "../state/derived.js";
import { startChart } from "./race.js";

/** @import {TourStop} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */

/**
 * A stop that asks for a proof ends with what the proof says.
 * @param {State} state
 * @param {TourStop} stop
 */
function sentencesOf(state, { sentences, proved }) {
  const statement = theoremOf(state)?.statement;
  if (!proved) return sentences;
  // The theorem's first sentence is left out: it counts rings as the checker does, and the other stops do not.
  if (statement) return [...sentences, "Proved just now: nothing changes again.", statement[statement.length - 1]];
  return [
    ...sentences,
    state.proof === "sought" ? "That is happening now, on this page…" : "Press Prove to see it done.",
  ];
}

/** @param {App} app */
export function startTour(app) {
  const [{ store, commands }, card, next] = [app, find("tour"), find("tour-next")];
  const leave = () => {
    store.act.leaveTour();
    find("why").focus();
  };
  const go = (/** @type {number} */ by) => {
    const { tour } = store.state;
    const stop = tour?.stops[tour.index + by];
    return stop ? commands.follow({ tour: stop.name }) : by > 0 && leave();
  };
  find("why").onclick = async () => {
    await commands.follow({ tour: store.state.game?.walker ? "trapped-choice" : "first-moves" });
    find("tour-title").focus({ preventScroll: true });
    [window, card.parentElement].forEach((scroller) => scroller?.scrollTo(0, 0));
  };
  find("tour-back").onclick = () => go(-1);
  next.onclick = () => go(1);
  find("tour-return").onclick = () => {
    next.focus();
    return go(0);
  };
  find("tour-close").onclick = leave;
  startChart(app, find("tour-chart"));

  store.watch(
    (state) => [state.tour, state.proof, theoremOf(state), hasWandered(state)],
    (state) => {
      const [{ tour }, stop] = [state, stopOf(state)];
      card.hidden = !stop;
      document.body.classList.toggle("touring", Boolean(stop));
      if (!tour || !stop) return;
      setText(find("tour-title"), stop.title);
      setText(find("tour-place"), `${tour.index + 1} of ${tour.stops.length}`);
      setParagraphs(find("tour-text"), sentencesOf(state, stop));
      find("tour-back").ariaDisabled = `${tour.index === 0}`;
      setText(next, tour.index === tour.stops.length - 1 ? "Done" : "Next");
      find("tour-return").hidden = !hasWandered(state);
      find("tour-chart").hidden = !stop.chart;
    },
  );
}
