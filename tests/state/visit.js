// A visit to the page with no page: its state, its work, and a clock that the test winds.

import { mock } from "node:test";
import { setImmediate } from "node:timers/promises";
import { linkOf } from "../../crates/caracole-explore/web/js/state/derived.js";
import { viewOfLink } from "../../crates/caracole-explore/web/js/state/link.js";
import { Store } from "../../crates/caracole-explore/web/js/state/store.js";
import { Cancelled, Problem, activity } from "../../crates/caracole-explore/web/js/tasks.js";
import { Commands } from "../../crates/caracole-explore/web/js/work/commands.js";
import { Player } from "../../crates/caracole-explore/web/js/work/player.js";
import { Engines, writeLink } from "./engines.js";

export const KNIGHTS = "#v=1&piece=knight&piece=knight";
export const SCREEN = { width: 800, height: 600, still: false };
const MOST_TURNS = 5000;

mock.timers.enable({ apis: ["setTimeout", "setInterval"] });

export const gameOf = (...pieces) => ({ game: { army: pieces.map((piece) => ({ piece })) } });

export class Visit {
  store = new Store();
  engines = new Engines();
  player = new Player(this.store, this.engines.make);
  commands = new Commands(this.store, this.player, this.engines.make);
  act = this.store.act;

  static async to(hash, { settled = true, screen = SCREEN } = {}) {
    const visit = new Visit();
    visit.act.resize(screen);
    visit.start(visit.commands.followAddress(hash));
    await (settled ? visit.settle() : visit.until(({ progress }) => progress));
    return visit;
  }

  get state() {
    return this.store.state;
  }

  get address() {
    const link = linkOf(this.state);
    return writeLink({ spec: link.spec, view: viewOfLink(link) });
  }

  /** Treats a command's failure as the page does. Any other error fails the test. */
  start(command) {
    command.catch((error) => {
      if (error instanceof Problem) this.act.tell(error.message);
      else if (!(error instanceof Cancelled)) throw error;
    });
  }

  /** Lets one thing happen: a reply, if `pick` finds one, or else a tenth of a second. */
  async turn(pick = (busy) => busy[0]) {
    const engine = pick(this.engines.busy);
    if (engine) {
      this.engines.reply(engine);
    } else {
      mock.timers.tick(100);
      this.act.glide(0.6);
    }
    await setImmediate();
  }

  async until(isReached) {
    await setImmediate();
    for (let turns = 0; !isReached(this.state); turns++) {
      if (turns > MOST_TURNS) throw new Error(`it never got there, and is at ${this.address}`);
      await this.turn();
    }
  }

  settle() {
    return this.until(({ destination }) => !activity.count && !destination);
  }
}
