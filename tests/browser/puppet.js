// Drives a browser with Puppeteer, which works with a stock Firefox and leaves the back/forward cache on.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import puppeteer from "puppeteer-core";
import { idle } from "./support.js";

/** The page that was last opened. */
export let page;
let browser, faults;

/** Gives the tests of a file a browser. Any uncaught error fails a test. */
export function usePuppet(options) {
  before(async () => (browser = await puppeteer.launch({ ...options, defaultViewport: { width: 1200, height: 760 } })));
  after(() => browser.close());
  afterEach(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
}

export async function act(action) {
  await action;
  await idle(page);
}

export async function open(address) {
  [faults, page] = [[], await browser.newPage()];
  page.on("pageerror", (error) => faults.push(error.message));
  await act(page.goto(address));
}

export const text = (selector) => page.$eval(selector, (element) => element.innerText);
export const field = (name) => page.evaluate((name) => new URLSearchParams(location.hash.slice(1)).get(name), name);

/** Follows a link to another page, and comes Back. It requires the page to have been kept, and not loaded again. */
export async function leaveAndReturn(elsewhere) {
  await page.evaluate(() => addEventListener("pageshow", ({ persisted }) => (window.wasKept = persisted)));
  await Promise.all([page.waitForNavigation(), page.evaluate((address) => location.assign(address), elsewhere)]);
  await page.evaluate(() => history.back());
  await page.waitForFunction((elsewhere) => location.href !== elsewhere, {}, elsewhere);
  await page.waitForFunction(() => window.wasKept);
}
