// Keeps the address as a link to the state, and follows it when the user changes it.

import { linkOf } from "./state/derived.js";
import { writeLink } from "./state/link.js";
import { debounced, messageOf } from "./tasks.js";

/** @import {Link} from "./state/link.js" */
/** @import {App} from "./types.js" */

/** Browsers refuse a page that changes its address too often. */
const REST_MILLISECONDS = 200;
/** While a board plays, the link never rests. */
const STALEST_MILLISECONDS = 1000;

/**
 * @param {App} app
 * @param {Link} home What to show if the address names nothing.
 */
export function startAddress({ store, commands, catalogue }, home) {
  /** While an address is being followed, the state is not yet what it says. */
  let following = 0;
  /** The state's link, once it has a game. */
  let link = "";
  let { trail } = store.state;
  let writtenAt = 0;
  const write = () => {
    writtenAt = performance.now();
    if (!following && link && location.hash !== link) history.replaceState(null, "", link);
  };
  const writeSoon = debounced(REST_MILLISECONDS, write);
  store.watch(
    (state) => [state],
    (state) => {
      const next = state.game ? writeLink(linkOf(state), catalogue) : "";
      const isStepForBack = state.trail !== trail;
      trail = state.trail;
      if (next === link) return;
      if (isStepForBack && link) {
        write();
        history.pushState(null, "", next);
      }
      link = next;
      if (performance.now() - writtenAt > STALEST_MILLISECONDS) write();
      writeSoon();
    },
  );

  const follow = async () => {
    following += 1;
    try {
      await (location.hash.length > 1 ? commands.followAddress(location.hash, true) : commands.follow(home, true));
    } catch (error) {
      if (!store.state.game) await commands.follow(home, true);
      store.act.tell(messageOf(error));
    } finally {
      following -= 1;
      writeSoon();
    }
  };
  addEventListener("popstate", follow);
  addEventListener("beforeunload", write);
  return follow();
}
