// The static site against the native binary, on 10^13 cells of three knights. `cargo xtask bench web` runs it.

import assert from "node:assert/strict";
import { caracole, idle, launch, staticHost } from "./support.js";

const RADIUS = 1_581_139;
const CELLS = (2 * RADIUS + 1) ** 2;
/** For counting alone, which is of two knights. */
const COUNTED = 1e12;

function timed(line) {
  const start = performance.now();
  const { armies } = JSON.parse(caracole(line));
  return [(performance.now() - start) / 1000, armies.map(({ count }) => count)];
}

const [saving, counts] = timed(`place three-knights --radius ${RADIUS} --json -o board.caracole`);
const [browser, host] = [await launch(), await staticHost()];
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.addInitScript(() => {
  window.longestTask = 0;
  const note = (list) =>
    list.getEntries().forEach(({ duration }) => (window.longestTask = Math.max(window.longestTask, duration)));
  new PerformanceObserver(note).observe({ type: "longtask" });
});

async function opened(hash) {
  await page.goto("about:blank");
  const start = performance.now();
  await page.goto(host.url + hash);
  await idle(page);
  return (performance.now() - start) / 1000;
}

const first = await opened("");
const whole = await opened(`#v=1&piece=knight&piece=knight&piece=knight&cells=${CELLS}`);
const legend = await page.innerText("#legend");
assert.ok(
  counts.every((count) => legend.includes(count.toLocaleString("en"))),
  "the page has other counts",
);
const memoryOf = (worker) =>
  worker.evaluate(
    async (url) => (await (await import(url)).default()).memory.buffer.byteLength,
    `${host.url}wasm/engine.js`,
  );
const megabytes = (await Promise.all(page.workers().map(memoryOf))).reduce((sum, bytes) => sum + bytes / 1e6, 0);
const longest = await page.evaluate(() => window.longestTask);

await opened("#v=1&piece=knight&cells=1");
const countInWorker = () =>
  page.workers()[0].evaluate(
    async ([url, cells]) => {
      const { count_two_knights: count } = await import(url);
      const start = performance.now();
      const counts = [...count(BigInt(cells))].map(Number);
      return [(performance.now() - start) / 1000, counts];
    },
    [`${host.url}wasm/engine.js`, COUNTED],
  );
// The two take turns, so that a noisy machine slows both alike.
const runs = [];
while (runs.length < 3) runs.push([timed(`place --cells ${COUNTED} --json`), await countInWorker()]);
runs.flat().forEach(([, played]) => assert.deepEqual(played, runs[0][0][1]));
const [counting, engine] = [0, 1].map((side) => runs.map((run) => run[side][0]).sort((a, b) => a - b)[1]);

const speed = (native, seconds) =>
  `${seconds.toFixed(1)} s, against ${native.toFixed(1)} s native (${(native / seconds).toFixed(2)} of its speed)`;
console.log(`The first picture: ${first.toFixed(2)} s`);
console.log(`Counting 10^12 cells of two knights in WebAssembly: ${speed(counting, engine)}`);
console.log(`Keeping and drawing 10^13 cells of three knights: ${speed(saving, whole)}`);
console.log(
  `The engines' memory: ${megabytes.toFixed(0)} MB. The page's longest task: ${longest ? `${longest} ms` : "under 50 ms"}`,
);
await browser.close();
host.close();
