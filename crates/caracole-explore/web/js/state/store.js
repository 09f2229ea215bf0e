// Holds the one state. It changes only through `act`, and everything else watches it.

import * as actions from "./actions/all.js";
import { FIRST_STATE } from "./state.js";

/** @import {State} from "./state.js" */
/**
 * @typedef {{[Name in keyof typeof actions]:
 *   (typeof actions)[Name] extends (state: State, ...details: infer Details) => State
 *     ? (...details: Details) => void : never}} Acts
 */

export class Store {
  #state = FIRST_STATE;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** Each action by its name, without its first argument. */
  act = /** @type {Acts} */ (
    Object.fromEntries(Object.entries(actions).map(([name, action]) => [name, this.#apply.bind(this, action)]))
  );

  get state() {
    return this.#state;
  }

  /**
   * @param {(state: State, ...details: any[]) => State} action
   * @param {unknown[]} details
   */
  #apply(action, ...details) {
    const next = action(this.#state, ...details);
    if (next === this.#state) return;
    this.#state = Object.freeze(next);
    this.#watchers.forEach((watcher) => watcher());
  }

  /**
   * Calls `react` now, and again whenever one of the things that it depends on is no longer the same.
   * @param {(state: State) => unknown[]} basis
   * @param {(state: State) => unknown} react
   */
  watch(basis, react) {
    /** @type {unknown[] | null} */
    let last = null;
    const watcher = () => {
      const before = last;
      last = basis(this.#state);
      if (!before || last.some((part, index) => part !== before[index])) react(this.#state);
    };
    this.#watchers.push(watcher);
    watcher();
  }

  /**
   * @param {(state: State) => boolean} isReached
   * @returns {Promise<void>}
   */
  until(isReached) {
    return new Promise((resolve) => {
      const watcher = () => {
        if (!isReached(this.#state)) return;
        this.#watchers = this.#watchers.filter((other) => other !== watcher);
        resolve();
      };
      this.#watchers.push(watcher);
      watcher();
    });
  }
}
