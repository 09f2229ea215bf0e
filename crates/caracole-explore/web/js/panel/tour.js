// "Ask why": the choice of a tour, and its card. The engine has the stops and their words.

import { find, make, setParagraphs, setText } from "../dom.js";
import { openDialog } from "../messages.js";
import { rulesOf, stopOf, theoremOf } from "../state/derived.js";
import { hasWandered } from "../state/touring.js";
import { startChart } from "./race.js";

/** @import {TourEntry, TourStop} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */

/**
 * @param {State} state
 * @param {TourStop} stop
 */
function sentencesOf(state, { sentences, onceProved }) {
  if (!onceProved.length || theoremOf(state)) return [...sentences, ...onceProved];
  const isProving = state.proof === "sought";
  return [...sentences, isProving ? "The proof is being made now, on this page…" : "Press Return to have it proved."];
}

/** @param {App} app */
function startChoice({ store, commands }) {
  const dialog = find("tours", HTMLDialogElement);
  const take = async (/** @type {TourEntry} */ { firstStop }) => {
    dialog.close();
    await commands.follow({ tour: firstStop });
    find("tour-title").focus({ preventScroll: true });
  };
  /** @type {(tours: TourEntry[], note: string) => void} */
  const offer = (tours, note) => {
    const button = (/** @type {TourEntry} */ tour) =>
      make("button", { onclick: () => take(tour) }, make("span", {}, tour.question));
    find("tour-list").replaceChildren(...tours.map(button));
    setText(find("tours-note"), note);
    find("tours-note").hidden = !note;
    openDialog(store, "tours");
  };
  find("why").onclick = async () => {
    const tours = await commands.boardless.ask("tours", {});
    const { game } = store.state;
    const own = tours.find(({ description }) => game && rulesOf(description) === rulesOf(game));
    if (own) await take(own);
    else offer(tours, "This game has no tour. Each of these shows a game of its own, and then brings yours back.");
  };
  find("other-tours").onclick = async () => {
    const tours = await commands.boardless.ask("tours", {});
    const others = tours.filter(({ firstStop }) => firstStop !== store.state.tour?.stops[0].name);
    offer(others, "");
  };
}

/** @param {App} app */
export function startTour(app) {
  const { store, commands } = app;
  const next = find("tour-next");
  const again = find("tour-return");
  const leave = async () => {
    await commands.leaveTour();
    find("why").focus();
  };
  const go = (/** @type {number} */ by) => {
    const { tour } = store.state;
    const stop = tour?.stops[tour.index + by];
    return stop ? commands.follow({ tour: stop.name }) : by > 0 && leave();
  };
  find("tour-back").onclick = () => go(-1);
  next.onclick = () => go(1);
  again.onclick = () => {
    const stop = stopOf(store.state);
    if (!stop?.clip && !stop?.flight) next.focus();
    return commands.follow({ tour: stop?.name }, { playing: hasWandered(store.state) ? undefined : true });
  };
  find("tour-close").onclick = leave;
  startChoice(app);
  startChart(app, find("tour-chart"));

  store.watch(
    (state) => [stopOf(state)],
    () => find("tour-words").scrollTo(0, 0),
  );
  store.watch(
    (state) => [state.tour, state.proof, theoremOf(state), hasWandered(state)],
    (state) => {
      const { tour } = state;
      const stop = stopOf(state);
      find("tour").hidden = !stop;
      document.body.classList.toggle("touring", Boolean(stop));
      if (!tour || !stop) return;
      const isLast = tour.index === tour.stops.length - 1;
      setText(find("tour-title"), stop.title);
      setText(find("tour-place"), `${tour.index + 1} of ${tour.stops.length}`);
      setParagraphs(find("tour-text"), sentencesOf(state, stop));
      find("tour-back").ariaDisabled = `${tour.index === 0}`;
      setText(next, isLast ? "Done" : "Next");
      setText(again, hasWandered(state) ? "Return" : "Replay");
      again.hidden = !hasWandered(state) && !stop.clip && !stop.flight;
      find("tour-chart").hidden = !stop.chart;
      find("other-tours").hidden = !isLast;
    },
  );
}
