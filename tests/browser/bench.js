// The static site against the native binary, on 10^18 cells of three knights. `cargo xtask bench web` runs it.

import assert from "node:assert/strict";
import { caracole, idle, launch, staticHost } from "./support.js";

const RADIUS = 500_000_000n;
const CELLS = (2n * RADIUS + 1n) ** 2n;

/** The seconds of the native picture, and its counts, which are too large for numbers. */
function nativePicture() {
  const start = performance.now();
  const json = caracole(`place three-knights --radius ${RADIUS} --json -o board.png`);
  return [(performance.now() - start) / 1000, [...json.matchAll(/"count":(\d+)/g)].map((match) => BigInt(match[1]))];
}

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
// The two take turns, so that a noisy machine slows both alike.
const runs = [];
while (runs.length < 3) {
  runs.push([...nativePicture(), await opened(`#v=1&piece=knight&piece=knight&piece=knight&cells=${CELLS}`)]);
}
const [native, site] = [0, 2].map((side) => runs.map((run) => run[side]).sort((a, b) => a - b)[1]);
const legend = await page.textContent("#legend");
assert.ok(
  runs[0][1].every((count) => legend.includes(count.toLocaleString("en"))),
  "the page has other counts",
);
const memoryOf = (worker) =>
  worker.evaluate(
    async (url) => (await (await import(url)).default()).memory.buffer.byteLength,
    `${host.url}wasm/engine.js`,
  );
const megabytes = (await Promise.all(page.workers().map(memoryOf))).reduce((sum, bytes) => sum + bytes / 1e6, 0);
const longest = await page.evaluate(() => window.longestTask);

console.log(`The first picture: ${first.toFixed(2)} s`);
console.log(`Counting and drawing 10^18 cells of three knights: ${site.toFixed(1)} s`);
console.log(`The native picture: ${native.toFixed(1)} s. The ratio is ${(site / native).toFixed(2)}, of at most 4.`);
console.log(
  `The engines' memory: ${megabytes.toFixed(0)} MB. The page's longest task: ${longest ? `${longest} ms` : "under 50 ms"}`,
);
await browser.close();
host.close();
