// The native build runs the tests of the page's own behaviour, which is the same in both builds, and of files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  BLACK,
  BLUE,
  GOLD,
  KNIGHTS,
  PAPER,
  PHONE,
  RED,
  act,
  close,
  expectCells,
  field,
  open,
  page,
  text,
  useBrowser,
  useHost,
} from "./page.js";
import { caracole, cellsOf, coloursAt, folder, idle, nativeServer } from "./support.js";
import { testTransport } from "./transport.js";

const host = useHost(nativeServer);
useBrowser();
testTransport(host);

test("steps, plays and scrubs", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000`);
  for (let step = 0; step < 5; step++) await act(page.keyboard.press("Space"));
  assert.match(await text("#sentence"), /^Black skips 4, attacked by Red's knight on 1, and takes 5/);
  const scale = 2 ** field("zoom");
  const [x, y] = ["x", "y"].map((name) => scale * field(name));
  assert.deepEqual(
    await coloursAt(page, [
      [-1.47 * scale - x, 0.2 * scale - y],
      [0.42 * scale - x, -2 * scale - y],
    ]),
    [GOLD, GOLD],
  );
  await act(page.keyboard.press("Shift+Space"));
  assert.equal(field("move"), "4");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => /Move [6-9]/.test(document.getElementById("move").textContent));
  await act(page.keyboard.press("Enter"));
  await act(page.fill("#scrub", "5000"));
  assert.ok(field("move") > 60 && field("move") < 100, field("move"));
  await act(page.goto(`${host.url}${KNIGHTS}&cells=10201&zoom=2&move=900`));
  const [[lastX, lastY]] = cellsOf("--radius 50").filter(([, , , move]) => move === 900);
  const clear = cellsOf("--radius 50").filter(([x, y]) => Math.hypot(x - lastX, y - lastY) > 4);
  await expectCells(clear, { scale: 4, move: 900 });
});

test("edits a game, and recolours without replaying", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000`);
  await page.selectOption("#mode", "custom");
  await act(page.click("#add-army"));
  await act(page.selectOption("#piece-2", "zebra"));
  await act(page.click("#up-2"));
  await act(page.click("#attack-0-1"));
  await page.click("#paint-0");
  await page.click('#paint-grid [value="0,3"]');
  await act(page.click("#paint-form button"));
  assert.match(await text("#matrix"), /Blue avoids cells attacked by Red\./);
  await page.focus("#board");
  const [cells, scale] = [cellsOf("knight+0,3 zebra knight --attacks 001,101,110 --radius 50"), 2 ** field("zoom")];
  await expectCells(cells, { scale, colours: [PAPER, BLACK, BLUE, RED] });
  const entries = await page.evaluate(() => history.length);
  await act(page.fill("#colour-0", "#00aa55"));
  await expectCells(cells, { scale, colours: [PAPER, "#00aa55", BLUE, RED] });
  assert.equal(await page.evaluate(() => history.length), entries);
  await act(page.selectOption("#board-kind", "hex"));
  assert.match(await text("#message"), /no meaning on the hex board/);
  assert.equal(await page.inputValue("#board-kind"), "square");
  await act(page.click("#remove-1"));
  assert.deepEqual([field("attacks"), field("cells")], ["others", "10201"]);
});

test("restores a view from its link, and Back returns to it", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1000000`);
  for (const key of ["+", "+", "ArrowLeft", "ArrowUp"]) await act(page.keyboard.press(key));
  const picture = () => page.evaluate(() => document.getElementById("board").toDataURL());
  const [address, before] = [page.url(), await picture()];
  await page.click("#open-gallery");
  await act(page.click("#gallery-body >> text=Knight and zebra"));
  assert.match(page.url(), /piece=zebra/);
  await act(page.click("#random"));
  await act(page.goBack());
  await act(page.goBack());
  assert.equal(page.url(), address);
  await act(page.reload());
  assert.equal(page.url(), address);
  assert.ok((await picture()) === before);
});

test("opens every version 1 link", async () => {
  await open(host.url);
  for (const link of readFileSync(new URL("links-v1.txt", import.meta.url), "utf8")
    .trim()
    .split("\n")) {
    await act(page.goto(host.url + link));
    assert.equal(new URL(page.url()).hash, link);
  }
});

test("gives a message and a working page for a damaged link, and keeps names as text", async () => {
  for (const link of [
    "#v=1&piece=knigt",
    "#v=2&piece=knight",
    `${KNIGHTS}&zoom=NaN`,
    "#%ff",
    `${KNIGHTS}&name=${"x".repeat(3e5)}`,
  ]) {
    await open(host.url + link);
    assert.match(await text("#message"), /This link cannot be opened/);
    assert.deepEqual(await coloursAt(page, [[220, 220]]), [RED]);
    await close();
  }
  await open(`${host.url}${KNIGHTS}&cells=100&move=1&name=${encodeURIComponent("<img src=x id=planted>")}`);
  assert.match(await text("#sentence"), /^<img src=x/);
  assert.equal(await page.locator("#planted").count(), 0);
});

test("works on a phone, in the dark, with reduced motion", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000&zoom=3`, {
    ...PHONE,
    colorScheme: "dark",
    reducedMotion: "reduce",
  });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
  await expectCells(cellsOf("--radius 20"), { scale: 8 });
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  await act(page.touchscreen.tap(x + width / 2 + 8, y + height / 2));
  assert.match(await text("#inspector"), /Cell 1\n[^]*Red’s knight, placed on move 2/);
  const session = await page.context().newCDPSession(page);
  for (const [type, spread] of [["touchStart", 30], ["touchMove", 60], ["touchMove", 120], ["touchEnd"]]) {
    const touchPoints = spread ? [-1, 1].map((side, id) => ({ id, x: 195 + side * spread, y: 250 })) : [];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await idle(page);
  assert.ok(Math.abs(field("zoom") - 5) < 0.05, field("zoom"));
  await page.tap(".chip");
  assert.ok(await page.isVisible(".army"));
});

test("a saved board opens whole, and grows without being changed", async (context) => {
  caracole("place knight zebra --radius 60 -o saved.caracole");
  const [before, host] = [readFileSync(join(folder, "saved.caracole")), await nativeServer("saved.caracole")];
  context.after(host.close);
  await open(host.url);
  assert.equal(field("cells"), "14641");
  await act(page.goto(page.url().replace(/cells=.*/, "cells=22801&zoom=2")));
  await expectCells(cellsOf("knight zebra --radius 75"), { scale: 4 });
  assert.deepEqual(readFileSync(join(folder, "saved.caracole")), before);
});

test("a proof opens proved", async (context) => {
  caracole("prove knight -o courteous.json");
  const host = await nativeServer("courteous.json");
  context.after(host.close);
  await open(host.url);
  assert.match(await text("#result"), /repeats every 6 rings/);
});
