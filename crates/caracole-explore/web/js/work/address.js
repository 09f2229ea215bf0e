// Keeps the address as a link to the state, and follows it when the user changes it.

import { linkOf } from "../state/derived.js";
import { partsOf } from "../state/link.js";
import { debounced, messageOf } from "../tasks.js";

/** @import {Link} from "../state/link.js" */
/** @import {App} from "../types.js" */
/**
 * @typedef {object} Browser What is used of `window`, for which a notebook has a stand-in.
 * @property {Pick<Location, "hash" | "href">} location
 * @property {Record<"pushState" | "replaceState", (state: true, title: string, hash: string) => void> & {state?: unknown}}
 *   history Each entry that the page has shown is marked with a state, which a link that was just typed lacks.
 * @property {(type: "popstate", listener: () => void) => void} addEventListener
 */

/** Browsers refuse a page that changes its address too often. */
const REST_MILLISECONDS = 200;
/** While a board plays, the link never rests. */
const STALEST_MILLISECONDS = 1000;

/**
 * @param {Pick<App, "store" | "commands">} app
 * @param {Link} home What to show if the address names nothing.
 * @param {Browser} browser
 */
export function startAddress({ store, commands }, home, browser) {
  const { location, history } = browser;
  /** While an address is being followed, the state is not yet what it says. */
  let following = 0;
  /** Rises when the user changes the address. A link that was asked for before then must not replace theirs. */
  let visits = 0;
  /** @type {Link | null} The state's, once it has a game. */
  let link = null;
  let { backSteps } = store.state;
  let writtenAt = 0;
  /** Each write waits for the last, so they reach the address in order. */
  let writes = Promise.resolve();

  /** @type {(next: Link, method: "pushState" | "replaceState") => void} */
  const write = (next, method) => {
    const visit = visits;
    const askAndWrite = async () => {
      const hash = await commands.writeLink(next);
      if (visit !== visits) return;
      if (hash !== location.hash) history[method](true, "", hash);
      else if (history.state === null) history.replaceState(true, "", hash);
    };
    // Nobody asked for the address, so nobody is told if the engine has gone.
    writes = writes.then(askAndWrite).catch(() => {});
  };
  const refresh = () => {
    writtenAt = performance.now();
    if (link && !following) write(link, "replaceState");
  };
  const refreshSoon = debounced(REST_MILLISECONDS, refresh);

  store.watch(
    // A board that is played again has an engine again, so a write that failed can be made.
    (state) => [state.backSteps, state.growth, ...partsOf(linkOf(state))],
    (state) => {
      if (!state.game) return;
      const next = linkOf(state);
      if (link && state.backSteps !== backSteps) {
        refresh();
        write(next, "pushState");
      }
      backSteps = state.backSteps;
      link = next;
      if (performance.now() - writtenAt > STALEST_MILLISECONDS) refresh();
      refreshSoon();
    },
  );

  const follow = async () => {
    visits += 1;
    following += 1;
    try {
      await (location.hash.length > 1
        ? commands.followAddress(location.href, Boolean(history.state))
        : commands.follow(home, { fromAddress: true }));
    } catch (error) {
      if (!store.state.game) await commands.follow(home, { fromAddress: true });
      store.act.tell(messageOf(error));
    } finally {
      following -= 1;
      refreshSoon();
    }
  };
  browser.addEventListener("popstate", follow);
  return follow();
}
