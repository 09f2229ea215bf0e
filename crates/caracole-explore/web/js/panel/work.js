// Progress, and a way to stop.

import { find, setText } from "../dom.js";
import { duration, grouped, roughly } from "../format.js";

/** @import {App} from "../app.js" */

/** Work that ends sooner needs no bar. */
const PATIENCE_MILLISECONDS = 250;

/** @param {App} app */
export function startWork(app) {
  const bar = find("work-bar", HTMLProgressElement);
  /** @type {number | null} */
  let since = null;
  const render = () => {
    const { run } = app;
    const working = run && (run.growing || run.search);
    if (working && since === null) setTimeout(render, PATIENCE_MILLISECONDS + 10);
    since = working ? (since ?? performance.now()) : null;
    find("work").hidden = since === null || performance.now() - since < PATIENCE_MILLISECONDS;
    if (!working) return;
    const about = (/** @type {bigint} */ count) => (count ? roughly(Math.log10(Number(count))) : "0");
    const { search, cells, target, description, progress, secondsLeft } = run;
    const left = secondsLeft === null ? "" : `, about ${duration(secondsLeft)} left`;
    const growing = description.walker
      ? `Walking: ${about(cells)} squares`
      : `Playing ${about(cells)} of ${about(target)} cells${left}`;
    setText(find("work-text"), search ? `Looking for a proof: ring ${grouped(search.rings)}` : growing);
    if (description.walker || search) bar.removeAttribute("value");
    else bar.value = progress?.effort ? progress.effort.done / (progress.effort.total || 1) : 0;
  };
  find("stop").onclick = () => app.run?.stop();
  app.changed.on(render);
}
