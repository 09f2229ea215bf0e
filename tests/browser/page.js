// Drives the explorer in Chromium, and compares what it draws with the command line's cells.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { coloursAt, folder, idle, launch } from "./support.js";

export const [PAPER, BLACK, RED, BLUE, GOLD] = ["#f7f3e8", "#1b1b1f", "#d7263d", "#1e74d8", "#f2b200"];
export const KNIGHTS = "#v=1&piece=knight&piece=knight";
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** The page that was last opened. */
export let page;
let browser, faults;

/** Gives the tests of a file a browser. Any uncaught error, logged error or outside request fails a test. */
export function useBrowser() {
  before(async () => (browser = await launch()));
  after(() => browser.close());
  afterEach(close);
}

/** A page from a disk may load nothing but itself. */
const isLocal = (url, address) =>
  /^(blob|data):/.test(url) ||
  url.startsWith(address.startsWith("file:") ? address.split("#")[0] : "http://127.0.0.1:");

/** Opens a page, and then the parts of its panel that are folded away, unless it is to stay `folded`. */
export async function open(address, { folded = false, ...options } = {}) {
  faults = [];
  page = await (await browser.newContext({ viewport: { width: 1200, height: 760 }, ...options })).newPage();
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (sent) => isLocal(sent.url(), address) || faults.push(sent.url()));
  await page.goto(address);
  await idle(page);
  if (!folded) await unfold();
}

export async function unfold() {
  await page.evaluate(() => {
    document.querySelector("#open-change[aria-expanded=false]")?.click();
    document.querySelectorAll("aside > details").forEach((part) => (part.open = true));
  });
  await idle(page);
}

/** Real touches, through a list of the places that each finger passes. */
export async function swipe(...paths) {
  const session = await page.context().newCDPSession(page);
  for (const step of paths[0].keys()) {
    const touchPoints = paths.map((path, id) => ({ id, x: path[step][0], y: path[step][1] }));
    await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
  }
  // The fingers rest before they lift. Otherwise it is a fling, and the next tap would only stop that.
  await page.waitForTimeout(150);
  await act(session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }));
}

/** The pixel of the page that is some way right of the middle of the board, and up. */
export async function fromMiddle(right, up) {
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  return [x + width / 2 + right, y + height / 2 - up];
}

/** Waits for Play to end by itself. */
export async function played() {
  await page.waitForSelector("#play[aria-label=Play]", { timeout: 120_000 });
  await idle(page);
}

export async function close() {
  await page.context().close();
  assert.deepEqual(faults, []);
}

export async function act(action) {
  await action;
  await idle(page);
}

export async function press(...keys) {
  for (const key of keys) await act(page.keyboard.press(key));
}

export async function goTo(place) {
  await page.fill("#go-text", place);
  await press("Enter");
}

export const picture = () => page.evaluate(() => document.getElementById("board").toDataURL());
export const focused = () => page.evaluate(() => document.activeElement.id);
export const text = (selector) => page.innerText(selector);
export const field = (name) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);
/** Pixels to a cell. The address has no zoom while the board is fitted, so this steps nearer to read it, and back. */
export async function scaleOnShow() {
  await page.focus("#board");
  await press("+");
  const scale = 2 ** (field("zoom") - 1);
  await press("f");
  return scale;
}

export const distance = (one, other) =>
  Math.max(...[1, 3, 5].map((at) => Math.abs(parseInt(one.substr(at, 2), 16) - parseInt(other.substr(at, 2), 16))));

/** Requires the cells, of rows from `cellsOf`, to be drawn in their armies' colours. */
export async function expectCells(
  cells,
  { scale, hex, colours = [PAPER, BLACK, RED, BLUE], move = Infinity, aside = 0 },
) {
  const points = cells.map(([x, y]) => [
    scale * (x + (hex ? y / 2 : 0) + aside),
    scale * (y * (hex ? 0.866 : 1) + aside),
  ]);
  const drawn = await coloursAt(page, points);
  const wrong = cells.filter(([, , army, on], index) => distance(drawn[index], colours[on <= move ? army : 0]) > 2);
  assert.deepEqual(wrong.slice(0, 5), []);
}

export async function download(selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return file.suggestedFilename();
}

/** Starts a build for the tests of a file. Its `url` is set by the time that they run. */
export function useHost(start) {
  const host = {};
  before(async () => Object.assign(host, await start()));
  after(() => host.close());
  return host;
}
