// Play shows the moves that land in the view, at the pace that is chosen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KNIGHTS, act, field, fromMiddle, open, page, played, press, text, useBrowser, useHost } from "./page.js";
import { caracole, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

const SMALL = { viewport: { width: 900, height: 520 }, folded: true };
const place = () => ["x", "y", "zoom"].map(field);

/** Presses Play, and lists the sentences that are shown until there are so many. */
async function sentencesPlayed(count) {
  await page.evaluate(() => {
    const sentence = document.getElementById("sentence");
    window.told = [];
    new MutationObserver(() => window.told.push(sentence.textContent)).observe(sentence, { childList: true });
  });
  await page.click("#play");
  await page.waitForFunction((count) => window.told.length >= count, count);
  await act(page.click("#play"));
  return page.evaluate((count) => window.told.slice(0, count), count);
}

function cellTaken(sentence) {
  const label = /takes ([\d,]+)/.exec(sentence)[1].replaceAll(",", "");
  return JSON.parse(caracole(`cell --label ${label} --json`));
}

test("at the last change, Play stays put, and passes from one ring in view to the next", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1e8&x=146&y=4112&zoom=5.8&move=67183100`, SMALL);
  const before = place();
  const cells = (await sentencesPlayed(10)).map(cellTaken);
  assert.deepEqual(place(), before);
  assert.ok(
    cells.every(({ x, y }) => Math.abs(x - 146) <= 5 && Math.abs(y - 4112) <= 4),
    JSON.stringify(cells),
  );
  assert.deepEqual([...new Set(cells.map(({ y }) => y))].slice(0, 2), [4112, 4113]);
  assert.ok(cells.some(({ move }) => move === 67_183_107));
});

test("a zoom outlasts Pause and Play, and a full view ends as the whole board", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000`, SMALL);
  await page.click("#watch");
  await page.waitForFunction(() => /^Move 2 /.test(document.getElementById("move").textContent));
  await act(page.click("#play"));
  await page.mouse.move(...(await fromMiddle(30, 20)));
  await act(page.mouse.wheel(0, -150));
  const before = place();
  await page.selectOption("#pace", "16");
  await page.click("#play");
  await played();
  assert.deepEqual([place(), await text("#move")], [before, "The whole board"]);
});

test("Play fills a view at any zoom and any distance, in a game or a walk", async () => {
  for (const link of [
    `${KNIGHTS}&cells=1e7&x=900&y=-700&zoom=-1`,
    `${KNIGHTS}&cells=1e6&x=0&y=0&zoom=-300&proved=1`,
    `${KNIGHTS}&cells=1e6&x=146&y=1e100&zoom=6&proved=1`,
    "#v=3&piece=knight&piece=zebra&board=hex&cells=1e5&x=40&y=9&zoom=6",
    "#v=3&piece=knight&piece=knight&spirals=east,west-cw&cells=1e5&x=40&y=9&zoom=1",
    "#v=3&walk=knight&x=10&y=20&zoom=6",
  ]) {
    await open(host.url + link, SMALL);
    const before = place();
    await press("]", "]", "]");
    await page.click("#play");
    await page.waitForFunction(() => /^Move /.test(document.getElementById("move").textContent));
    await played();
    assert.deepEqual([place(), field("move"), await page.isVisible("#message")], [before, null, false], link);
    await page.context().close();
  }
});

test("a move that is reached at 10^100 has a link, and can be stepped from", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1e6&x=146&y=1e100&zoom=6&proved=1`, SMALL);
  await sentencesPlayed(3);
  const move = BigInt(field("move"));
  assert.ok(move > 10n ** 200n);
  await act(page.reload());
  await act(page.click("#step"));
  assert.ok(BigInt(field("move")) > move);
});

test("Play says so if no move lands in the view", async () => {
  await open(`${host.url}${KNIGHTS}&within=5&x=90&y=0&zoom=6`, SMALL);
  await page.click("#play");
  await page.waitForSelector("#message");
  assert.match(await text("#message"), /No move lands in this view/);
  await played();
});

test("a step shows the next move in a placed view, and from the whole board its first or its last", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1e6&x=300&y=400&zoom=6`, SMALL);
  const before = place();
  const rows = [];
  for (const button of ["#step", "#back"]) {
    await act(page.click(button));
    rows.push(cellTaken(await text("#sentence")).y);
    assert.deepEqual(place(), before);
    await press("End");
  }
  assert.ok(rows[0] < 400 && rows[0] + rows[1] === 800 && rows[1] < 405, `${rows}`);
  const cells = [];
  while (cells.length < 12) {
    await act(page.click("#step"));
    cells.push(cellTaken(await text("#sentence")));
  }
  assert.ok(cells.every(({ x }) => Math.abs(x - 300) <= 5) && cells[11].y === cells[0].y + 1, JSON.stringify(cells));
});
