// The first screen, and the tours that start from it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GOLD, KNIGHTS, act, distance, field, open, page, played, press, text, useBrowser, useHost } from "./page.js";
import { coloursAt, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

const STILL = { folded: true, reducedMotion: "reduce" };

async function hasGold() {
  const spots = Array.from({ length: 290 * 290 }, (_, index) => [
    2 * (index % 290) - 290,
    2 * Math.floor(index / 290) - 290,
  ]);
  return (await coloursAt(page, spots)).some((colour) => distance(colour, GOLD) < 15);
}

async function takeTour() {
  const stops = new Map();
  while (await page.isVisible("#tour")) {
    stops.set(field("tour"), { words: await text("#tour-text"), address: page.url() });
    assert.ok(await page.isHidden("#message"), field("tour"));
    assert.notDeepEqual(await page.locator("#tour-return:visible").allTextContents(), ["Return"], field("tour"));
    await act(page.click("#tour-next"));
  }
  return stops;
}

test("the first screen is the bare picture, one sentence and three things to do, and measures nothing", async () => {
  await open(host.url, STILL);
  const requests = [];
  page.on("request", (request) => requests.push(request.postData() ?? ""));
  await act(page.reload());
  assert.deepEqual(await page.locator("aside button:visible span").allTextContents(), [
    "Watch it grow",
    "Ask why",
    "Change the game",
  ]);
  assert.match(await text("#rule"), /^[^.]+\.$/);
  assert.doesNotMatch(await text("aside"), /\d/);
  assert.ok(!(await hasGold()) && !requests.some((request) => request.startsWith('{"analyse"')));

  await act(page.click("#measure > summary"));
  assert.match(await text("#legend"), /49\.2%/);
  await act(page.check("#draw-borders"));
  assert.ok(await hasGold());
  await act(page.click("#measure > summary"));
  assert.ok(!(await hasGold()));
});

test("the tour of two knights runs from the spiral to ring 10^100, and its stops have links", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10201`, STILL);
  const start = page.url();
  await act(page.click("#why"));
  const stops = await takeTour();
  assert.equal(
    [...stops.keys()].join(" "),
    "spiral first-moves noise solid spreading race corner border see-saw bands last-change proof far",
  );
  assert.match(stops.get("proof").words, /has just done that/);
  assert.equal(page.url(), start.replace("cells=10201", "cells=10201&proved=1"));

  const { words, address } = stops.get("last-change");
  await page.goto("about:blank");
  await act(page.goto(`${host.url}#tour=last-change`));
  assert.deepEqual([await text("#tour-text"), page.url(), field("x"), field("y")], [words, address, "146", "4112"]);
  await page.focus("#board");
  await press("ArrowLeft", "-");
  assert.deepEqual([await text("#tour-text"), await text("#tour-return")], [words, "Return"]);
  await act(page.click("#tour-return"));
  assert.equal(page.url(), address);
});

test("a stop plays its moves in its own frame, ends where the still tour does, and can be played again", async () => {
  await open(`${host.url}#tour=border`, STILL);
  const end = page.url();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.selectOption("#pace", "16");
  for (const start of [() => page.click("#tour-return"), () => page.goto(`${host.url}#tour=border`)]) {
    await start();
    await page.waitForSelector("#play[aria-label=Pause]");
    await played();
    assert.deepEqual([page.url(), await text("#tour-return")], [end, "Replay"]);
  }
});

test("the flight goes out to ring 10^100, with Red above and Black below in every frame", async () => {
  await open(`${host.url}#tour=proof`, STILL);
  await page.selectOption("#pace", "4");
  await page.click("#tour-return");
  await page.waitForSelector("#play[aria-label=Pause]");
  // Each frame is looked at along a line, since a ring's gold outline may be passing over any one pixel.
  const frames = await page.evaluate(async () => {
    const canvas = document.getElementById("board");
    const isMostly = (y, red) => {
      const { data } = canvas.getContext("2d").getImageData(10, y, 1, 40);
      return data.filter((value, at) => at % 4 === 0 && value === red).length > 30;
    };
    const frames = [];
    while (document.getElementById("play").ariaLabel === "Pause" || !frames.length) {
      await new Promise(requestAnimationFrame);
      const scale = document.getElementById("scale").textContent;
      if (/illion|×/.test(scale)) frames.push([scale, isMostly(50, 0xd7) && isMostly(canvas.height - 90, 0x1b)]);
    }
    return frames;
  });
  await played();
  assert.ok(new Set(frames.map(([scale]) => scale)).size > 2);
  assert.deepEqual(
    frames.filter(([, isRight]) => !isRight),
    [],
  );
  assert.equal(field("radius"), `${10n ** 100n}`);
});

test("a game with no tour says so, offers the three, and comes back afterwards", async () => {
  await open(`${host.url}#v=3&walk=zebra`, STILL);
  const start = page.url();
  for (const [question, count] of [
    ["lone knight", 4],
    ["three knights", 5],
  ]) {
    await act(page.click("#why"));
    assert.match(await text("#tours-note"), /no tour/);
    assert.equal(page.url(), start);
    await act(page.click(`#tour-list >> text=${question}`));
    assert.equal((await takeTour()).size, count);
    assert.equal(page.url(), start);
  }
});

test("a tour of another game plays its first stop", async () => {
  await open(`${host.url}#v=3&piece=zebra&cells=10000`, { folded: true });
  await page.selectOption("#pace", "16");
  await act(page.click("#why"));
  await page.click("#tour-list >> text=three knights");
  await page.waitForFunction(() => /^Move [\d,]{9}/.test(document.getElementById("move").textContent));
});
