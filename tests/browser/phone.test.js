// On a phone, the words, the board, a cell's card and Stop are all on the screen together.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KNIGHTS, PHONE, act, close, field, fromMiddle, open, page, swipe, text, useBrowser, useHost } from "./page.js";
import { nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

const SCREENS = [PHONE.viewport, { width: 320, height: 568 }, { width: 667, height: 375 }];
const phone = (viewport) => ({ ...PHONE, viewport, folded: true, reducedMotion: "reduce" });

/** Those of some parts that are not wholly on the screen, or that a finger would not reach. */
function outOfReach(...ids) {
  const isOutOfReach = (id) => {
    const part = document.getElementById(id);
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5;
    const isCovered =
      part.matches("button") && !part.contains(document.elementFromPoint((left + right) / 2, bottom - 4));
    return !part.checkVisibility() || !isOnScreen || isCovered;
  };
  return page.evaluate(`${JSON.stringify(ids)}.filter(${isOutOfReach})`);
}

test("the first screen has the board, the rule and the three things to do, and Go to's hint fits", async () => {
  for (const viewport of SCREENS) {
    await open(`${host.url}${KNIGHTS}&cells=10000`, phone(viewport));
    assert.deepEqual(await outOfReach("board", "rule", "watch", "why", "open-change", "play", "scale"), []);
    const spare = await page.locator("#go-text").evaluate((input) => {
      input.value = input.placeholder;
      return input.clientWidth - input.scrollWidth;
    });
    assert.ok(spare >= 0, `at ${viewport.width}`);
    await close();
  }
});

test("on a tour, a tapped cell's card, the words, Return and Next are in reach with the board", async () => {
  for (const viewport of SCREENS) {
    await open(`${host.url}#tour=border`, phone(viewport));
    await swipe(await Promise.all([0, 20, 40].map((right) => fromMiddle(right, 0))));
    await act(page.touchscreen.tap(...(await fromMiddle(0, 0))));
    const parts = ["board", "inspector", "close-inspector", "tour-words", "tour-return", "tour-next"];
    assert.deepEqual(await outOfReach(...parts), [], `at ${viewport.width}`);
    await act(page.tap("#tour-return"));
    assert.equal(await text("#tour-return"), "Replay");
    await close();
  }
});

test("Stop is in reach of Prove, and gives the focus to the board", async () => {
  for (const viewport of SCREENS) {
    await open(`${host.url}#v=1&piece=alfil&piece=antelope&cells=10000`, phone(viewport));
    await page.tap("#ending > summary");
    await page.tap("#prove");
    await page.waitForSelector("#stop");
    assert.deepEqual(await outOfReach("board", "prove", "stop"), []);
    await page.focus("#stop");
    await act(page.keyboard.press("Enter"));
    assert.equal(await page.evaluate(() => document.activeElement.id), "board");
    await close();
  }
});

test("a swipe that starts on a chart scrolls the panel, and a tap picks a ring", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000`, phone(PHONE.viewport));
  await act(page.tap("#measure > summary"));
  await act(page.tap("#race summary"));
  const plot = page.locator("#race-chart .plot");
  await plot.scrollIntoViewIfNeeded();
  const { x, y, height } = await plot.boundingBox();
  await swipe([0, 1, 2, 3, 4].map((step) => [x + 100 + 2 * step, y + height / 2 + 15 * step]));
  assert.ok((await plot.boundingBox()).y > y && field("radius") === null);
  await act(plot.tap());
  assert.deepEqual([field("radius"), await outOfReach("board")], ["26", []]);
});

test("a cell's card leaves Play and the board in reach", async () => {
  for (const viewport of SCREENS) {
    await open(`${host.url}${KNIGHTS}&cells=10000&x=0&y=0&zoom=5&move=40`, phone(viewport));
    const before = await page.locator("#board").boundingBox();
    await act(page.touchscreen.tap(...(await fromMiddle(0, -32))));
    assert.deepEqual(await outOfReach("inspector", "close-inspector", "play", "step"), []);
    assert.deepEqual(await page.locator("#board").boundingBox(), before);
    await close();
  }
});
