// Small tools for asynchronous work.

export class Signal {
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {() => void} listener */
  on(listener) {
    this.#listeners.push(listener);
  }

  emit() {
    this.#listeners.forEach((listener) => listener());
  }
}

/** What work for a closed engine fails with. Nobody needs telling. */
export class Cancelled extends Error {}

/** A failure that the page expects, with a message for the user. Any other error is a fault of the page's. */
export class Problem extends Error {}

/** An engine has gone, and its board with it. */
export class Lost extends Problem {}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);

/** The work under way, so that the board can say when it is complete. */
export const activity = { count: 0, changed: new Signal() };

/**
 * @template T
 * @param {Promise<T>} work
 */
export async function tracked(work) {
  activity.count += 1;
  activity.changed.emit();
  try {
    return await work;
  } finally {
    activity.count -= 1;
    activity.changed.emit();
  }
}

/**
 * Runs an action once calls have stopped for a while.
 * @param {number} milliseconds
 * @param {() => unknown} action
 */
export function debounced(milliseconds, action) {
  let calls = 0;
  return async () => {
    const mine = ++calls;
    await tracked(new Promise((resolve) => setTimeout(resolve, milliseconds)));
    if (mine === calls) await action();
  };
}

/**
 * Runs one call of an action at a time. Calls that come meanwhile share a single further run, and wait for no later one.
 * @param {() => Promise<unknown>} action
 */
export function coalesced(action) {
  /** @type {Promise<unknown> | null} */
  let running = null;
  /** @type {Promise<unknown> | null} */
  let queued = null;
  const run = () => {
    queued = null;
    return (running = action().finally(() => (running = null)));
  };
  return () => queued ?? (running ? (queued = running.then(run, run)) : run());
}
