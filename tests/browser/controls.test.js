// Go to, the keys, the inspector and the dialogs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  KNIGHTS,
  PHONE,
  act,
  download,
  field,
  focused,
  goTo,
  open,
  page,
  press,
  text,
  useBrowser,
  useHost,
} from "./page.js";
import { caracole, folder, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

test("Go to replaces its old text, is left with Esc, and reads what the page prints", async () => {
  await open(`${host.url}${KNIGHTS}&cells=40000`);
  await press("g", "7", "Enter", "g", "1", "2", "Enter");
  assert.match(await text("#inspector"), /^Cell 12\b/);
  await press("g", "Escape");
  assert.equal(await focused(), "board");
  for (const [typed, wanted] of [
    ["12,345", /^Cell 12,345\b/],
    ["12, 45", /x = 12, y = 45/],
    ["x = 3, y = -4", /x = 3, y = -4/],
    ["Cell 2,084", /^Cell 2,084\b/],
  ]) {
    await goTo(typed);
    assert.match(await text("#inspector"), wanted);
  }
});

test("the keys do the same whatever was last clicked, and leave the panel its own", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000&move=8`);
  await act(page.click("#step"));
  await press("Shift+Space");
  assert.equal(field("move"), "8");
  await press("PageUp", "PageUp", "PageDown");
  assert.equal(field("move"), "16");
  await page.focus("#scrub");
  await press("Home", "ArrowRight");
  assert.equal(field("move"), "2");
  const address = page.url();
  await page.click("#rule");
  await press("ArrowDown", "ArrowLeft");
  assert.equal(page.url(), address);
  await press("?");
  assert.match(await text("#keys"), /PageUp\s+PageDown/);
});

test("a screen reader is told each move, and the cell that is asked about", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000`);
  const spoken = () => page.getByRole("status").allTextContents();
  for (let move = 1; move <= 5; move++) {
    await press("Space");
    assert.ok((await spoken()).includes(`Move ${move}. ${await text("#sentence")}`));
  }
  await goTo("1");
  assert.match((await spoken()).join(), /Cell 1\. x = 1, y = 0\. Red’s knight, placed on move 2\./);
});

test("on a phone, a cell's card leaves the board clear, and goes when closed or left behind", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000&move=9`, PHONE);
  await act(page.tap("#board"));
  const [board, card] = await Promise.all(["#board", "#inspector"].map((id) => page.locator(id).boundingBox()));
  assert.ok(card.y >= board.y + board.height);
  await act(page.tap("#close-inspector"));
  assert.ok(await page.isHidden("#inspector"));
  await act(page.tap("#board"));
  await press("ArrowLeft", "ArrowLeft", "ArrowLeft");
  assert.ok(await page.isHidden("#inspector"));
});

test("on a phone, a message about the editor is shown where the user is", async () => {
  await open(`${host.url}#v=1&piece=40,41&cells=100`, PHONE);
  await page.tap("#editor summary");
  await page.locator("#board-kind").evaluate((menu) => menu.scrollIntoView());
  await act(page.selectOption("#board-kind", "hex"));
  const { y, height } = await page.locator("#message").boundingBox();
  assert.ok(y > 0 && y + height < PHONE.viewport.height);
});

test("a board with fewer terms than were asked for saves those that it has", async () => {
  await open(`${host.url}${KNIGHTS}&cells=121`);
  await page.click("#open-share");
  await page.selectOption("#terms-view", "turns");
  const terms = readFileSync(join(folder, await download("#terms button")), "utf8");
  const count = /holds (\d+) of those terms/.exec(await text("#message"))[1];
  assert.ok(count > 50);
  assert.equal(terms, caracole(`terms --of turns -n ${count} --format bfile`));
  await press("Escape");
  await page.click("#open-share");
  assert.ok(await page.isHidden("#message"));
});

test("Circles says when it is too far out to show", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1000000`);
  await act(page.check("#circles"));
  assert.equal(await text("#look-note"), "Zoom in to see the circles.");
  await goTo("0");
  assert.equal(await text("#look-note"), "");
});

test("Stop outlasts Back and Forward", async () => {
  await open(`${host.url}#v=3&piece=knight&piece=zebra&piece=antelope&attacks=previous&cells=10000`, { folded: true });
  await page.click("#open-change");
  await page.selectOption("#size", "100000000000");
  await act(page.click("#stop"));
  const cells = field("cells");
  await act(page.goBack());
  await act(page.goForward());
  assert.deepEqual([field("cells"), await text("#remedy")], [cells, "Go on"]);
});

test("a place that is typed before the page has loaded is gone to", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000`, { folded: true });
  let resolve;
  const isTyped = new Promise((done) => (resolve = done));
  await page.route("**/start.json", (route) => isTyped.then(() => route.continue()));
  await page.reload();
  await page.fill("#go-text", "2084");
  await page.keyboard.press("Enter");
  resolve();
  await page.waitForSelector("#inspector");
  assert.match(await text("#inspector"), /^Cell 2,084/);
});

test("with the server stopped, the menu goes back to the game on show", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1`);
  assert.equal(await text("#legend-title"), "The first cell");
  // A refused connection would be logged as an error of the page's.
  await page.route("**/internal/engine/*", (route) => route.fulfill({ status: 204 }));
  const shown = await page.inputValue("#mode");
  await act(page.selectOption("#mode", "three-knights"));
  assert.deepEqual([await page.inputValue("#mode"), await page.isVisible("#message")], [shown, true]);
});

test("a view that takes long to work out says so until it is drawn", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1e6`, { folded: true });
  let resolve;
  const isSeen = new Promise((done) => (resolve = done));
  await page.route("**/internal/engine/*", (route) => isSeen.then(() => route.continue()));
  await page.dblclick("#board");
  await page.waitForSelector("#work");
  assert.match(await text("#work"), /^Working out what is in view…$/);
  await act(resolve());
  assert.ok(await page.isHidden("#work"));
});
