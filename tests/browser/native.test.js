// The native build runs the tests of the page's own behaviour, which is the same in both builds, and of files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  GOLD,
  KNIGHTS,
  PHONE,
  RED,
  act,
  close,
  expectCells,
  field,
  open,
  page,
  picture,
  press,
  scaleOnShow,
  text,
  useBrowser,
  useHost,
} from "./page.js";
import { caracole, cellsOf, coloursAt, folder, idle, nativeServer } from "./support.js";
import { testOpening } from "./opening.js";
import { testTransport } from "./transport.js";

const host = useHost(nativeServer);
useBrowser();
testTransport(host);
testOpening(host);

test("steps, plays and scrubs", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000`);
  for (let step = 0; step < 5; step++) await act(page.keyboard.press("Space"));
  assert.match(await text("#sentence"), /^Black skips 4, attacked by Red's knight on 1, and takes 5/);
  const scale = await scaleOnShow();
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
  const cells = cellsOf("--radius 50");
  const runners = cells.filter(([, , , move]) => move === 899 || move === 900);
  const isUnderFlag = (x, y) => runners.some(([a, b]) => Math.abs(x - a) < 9 && y > b - 5 && y < b + 10);
  const clear = cells.filter(([x, y]) => !isUnderFlag(x, y));
  await expectCells(clear, { scale: 4, move: 900 });
});

test("restores a view from its link, and Back returns to it", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1000000`);
  for (const key of ["+", "+", "ArrowLeft", "ArrowUp"]) await act(page.keyboard.press(key));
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

test("opens links of every version", async () => {
  await open(host.url);
  const linksIn = (name) =>
    readFileSync(new URL(name, import.meta.url), "utf8")
      .trim()
      .split("\n");
  for (const link of ["links-v1.txt", "links-v2.txt", "links-v3.txt"].flatMap(linksIn)) {
    await act(page.goto(host.url + link));
    // It is written again as the newest version, which leaves out the usual attacks.
    const fields = (hash) => hash.split("&").sort();
    const newest = link
      .replace(/v=\d/, "v=3")
      .replace("stepback=1", "step-back=true")
      .replace(/&attacks=(others|all)/, "");
    assert.deepEqual(fields(new URL(page.url()).hash), fields(newest));
  }
});

test("gives a message and a working page for a damaged link, and keeps names as text", async () => {
  for (const link of [
    "#v=1&piece=knigt",
    "#v=4&piece=knight",
    `${KNIGHTS}&zoom=NaN`,
    "#%ff",
    `${KNIGHTS}&name=${"x".repeat(3e5)}`,
  ]) {
    await open(host.url + link);
    assert.match(await text("#message"), /That link cannot be opened/);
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
    folded: true,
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
  await page.tap("#measure > summary");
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

test("a saved board that ends inside a ring has the command line's counts", async (context) => {
  const { armies } = JSON.parse(caracole("place --cells 1e6 --json -o million.caracole"));
  const host = await nativeServer("million.caracole");
  context.after(host.close);
  await open(host.url);
  assert.equal(await text("#legend-title"), "The first 1,000,000 cells");
  for (const { count } of armies) assert.ok((await text("#legend")).includes(count.toLocaleString("en")));
});

test("after the server is started again, the page says so and plays its board again", async (context) => {
  const first = await nativeServer();
  await open(`${first.url}${KNIGHTS}&cells=10000&x=0&y=0&zoom=3`);
  const before = await picture();
  await first.close();
  const second = await nativeServer("--port", new URL(first.url).port);
  context.after(second.close);
  await press("i");
  assert.match(await text("#notice"), /restarted/);
  await act(page.click("#remedy"));
  await press("Escape");
  assert.ok((await picture()) === before);
});

test("a proof opens proved", async (context) => {
  caracole("prove knight -o courteous.json");
  const host = await nativeServer("courteous.json");
  context.after(host.close);
  await open(host.url);
  assert.match(await text("#result"), /repeats every 6 rings/);
});
