// The address, whose links come late from an engine, or not at all.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startAddress } from "../../crates/caracole-explore/web/js/work/address.js";
import { KNIGHTS, SCREEN, Visit, gameOf } from "./visit.js";

/** As much of a window as the address uses. */
class Browser {
  entries = [];
  location = {};
  history = {
    pushState: (_, __, hash) => this.#show([...this.entries, hash]),
    replaceState: (_, __, hash) => this.#show(this.entries.with(-1, hash)),
  };

  #show(entries) {
    this.entries = entries;
    this.location.href = this.location.hash = entries.at(-1);
  }

  addEventListener(_, listener) {
    this.onPop = listener;
  }

  goBack() {
    this.#show(this.entries.slice(0, -1));
    this.onPop();
  }
}

async function opened(hash) {
  const visit = new Visit();
  const browser = new Browser();
  visit.act.resize(SCREEN);
  browser.history.pushState(null, "", hash);
  startAddress(visit, { spec: gameOf("wazir") }, browser);
  await visit.settle();
  return { visit, browser };
}

const sizesIn = ({ entries }) => entries.map((hash) => new URLSearchParams(hash).get("cells"));
const kindsAsked = (visit) => visit.engines.requests.map(({ kind }) => kind);

test("one request stands between a link and its board, and one more if it names a tour's stop", async () => {
  const game = await opened(KNIGHTS);
  assert.deepEqual(kindsAsked(game.visit).slice(0, 2), ["read_link", "open"]);
  const stop = await opened("#tour=near");
  assert.deepEqual(kindsAsked(stop.visit).slice(0, 3), ["read_link", "tour", "open"]);
});

test("steps that are made before any link is written reach the history in order", async () => {
  const { visit, browser } = await opened(`${KNIGHTS}&cells=9`);
  for (const size of [25n, 49n, 49n, 81n]) visit.act.chooseSize(size);
  await visit.settle();
  assert.deepEqual(sizesIn(browser), ["9", "25", "49", "81"]);
  assert.equal(browser.location.hash, visit.address);
});

test("a link that comes after Back does not replace the address that Back went to", async () => {
  const { visit, browser } = await opened(`${KNIGHTS}&cells=9`);
  visit.act.chooseSize(25n);
  await visit.settle();
  visit.act.chooseSize(49n);
  browser.goBack();
  await visit.settle();
  assert.deepEqual([sizesIn(browser), visit.state.size], [["9"], 9n]);
});

test("many changes ask for few links, and the last is the state's", async (context) => {
  context.mock.method(performance, "now", () => 0);
  const { visit, browser } = await opened(`${KNIGHTS}&cells=10000`);
  visit.engines.requests.length = 0;
  for (let move = 1n; move <= 50n; move++) visit.act.showMove(move);
  await visit.settle();
  assert.equal(kindsAsked(visit).filter((kind) => kind === "write_link").length, 1);
  assert.equal(browser.location.hash, visit.address);
});

test("an address that cannot be written gives no message, and is written once the engine is back", async () => {
  const { visit, browser } = await opened(`${KNIGHTS}&cells=9`);
  const before = browser.location.hash;
  const engines = [...visit.engines.live];
  engines.forEach((engine) => (engine.isLost = true));
  visit.act.drawCircles(true);
  visit.act.inspectMiddle();
  await visit.settle();
  assert.deepEqual([visit.state.message, browser.location.hash], ["", before]);
  engines.forEach((engine) => (engine.isLost = false));
  visit.act.replay();
  await visit.settle();
  assert.match(browser.location.hash, /circles/);
});

test("a link keeps to the page's largest size, and to the range of its zoom", async () => {
  const large = await opened(`${KNIGHTS}&cells=${10n ** 30n}`);
  assert.equal(large.visit.state.size, 10n ** 25n);
  const near = await opened(`${KNIGHTS}&zoom=8`);
  assert.equal(near.visit.state.message, "that link cannot be opened: its zoom is out of range");
  assert.match(near.browser.location.hash, /wazir/);
});
