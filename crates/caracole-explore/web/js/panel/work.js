// What the page is busy with, and a way to stop it; or why it is not, and a way to go on.

import { find, setText } from "../dom.js";
import { duration, grouped, roughly } from "../format.js";
import { cellsOf, goalOf } from "../state/derived.js";
import { noticeOf } from "../state/notice.js";

/** @import {Effort} from "../protocol.js" */
/** @import {State} from "../state/state.js" */
/** @import {App} from "../types.js" */

/** Work that ends sooner needs no bar. */
const PATIENCE_MILLISECONDS = 250;
/** The pace of growth is not judged on less than this. */
const PACE_MILLISECONDS = 1000;

/** @param {bigint} count */
const about = (count) => (count ? roughly(Math.log10(Number(count))) : "0");

/** @param {State} state */
function jobOf({ reading, proof, growth, overdue }) {
  if (reading !== null) return "reading";
  if (proof === "sought" && growth !== "lost") return "proving";
  if (growth === "growing") return "growing";
  return overdue ? "drawing" : null;
}

/**
 * @param {State} state
 * @param {number} elapsed In milliseconds, since the job began.
 * @param {Effort | null | undefined} first The effort when it did.
 */
function wordsFor(state, elapsed, first) {
  const [job, effort] = [jobOf(state), state.progress?.effort];
  const place = state.cellsRead ? `: at cell ${grouped(state.cellsRead)}` : "";
  if (job === "reading") return `${place ? "Checking" : "Reading"} ${state.reading}${place}`;
  if (job === "drawing") return "Working out what is in view…";
  if (job === "proving") return `Looking for a proof (${Math.round(elapsed / 1000)} s)${place}`;
  if (state.game?.walker) return `Walking: ${about(cellsOf(state))} cells`;
  const spent = effort && first && elapsed > PACE_MILLISECONDS ? effort.done - first.done : 0;
  const left =
    effort && spent ? `, about ${duration((elapsed / 1000 / spent) * (effort.total - effort.done))} left` : "";
  return `Playing ${about(effort ? BigInt(effort.cells) : cellsOf(state))} of ${about(goalOf(state))} cells${left}`;
}

/** @param {App} app */
export function startWork({ store }) {
  const [{ act }, bar] = [store, find("work-bar", HTMLProgressElement)];
  let since = 0;
  /** @type {Effort | null | undefined} */
  let firstEffort;
  const render = () => {
    const { state } = store;
    const [job, elapsed] = [jobOf(state), performance.now() - since];
    const effort = job === "growing" ? state.progress?.effort : null;
    const canStop = job !== null && job !== "drawing";
    if (!canStop && document.activeElement === find("stop")) find("board").focus({ preventScroll: true });
    find("stop").hidden = !canStop;
    // A bar that is up stays up for the next job.
    find("work").hidden = !job || (find("work").hidden === true && elapsed < PATIENCE_MILLISECONDS);
    if (!job) return;
    firstEffort ??= effort;
    setText(find("work-text"), wordsFor(state, elapsed, firstEffort));
    if (effort) bar.value = effort.done / (effort.total || 1);
    else bar.removeAttribute("value");
  };
  /** @type {number | undefined} */
  let ticking;
  store.watch(
    (state) => [jobOf(state), state.edition],
    (state) => {
      [since, firstEffort] = [performance.now(), null];
      clearInterval(ticking);
      if (jobOf(state)) ticking = setInterval(render, PATIENCE_MILLISECONDS + 10);
      render();
    },
  );
  store.watch(({ progress }) => [progress], render);
  find("stop").onclick = () => act.stop();

  const remedies = { replay: act.replay, goOn: act.goOn, fit: act.fit, showWhole: () => act.showMove(null) };
  store.watch(
    (state) => [noticeOf(state)?.text],
    (state) => {
      const notice = noticeOf(state);
      find("notice").hidden = !notice;
      setText(find("notice-text"), notice?.text ?? "");
      setText(find("remedy"), notice?.button ?? "");
      find("remedy").onclick = () => {
        find("board").focus({ preventScroll: true });
        if (notice) remedies[notice.remedy]();
      };
    },
  );
}
