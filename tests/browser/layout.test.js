// Screens of every size, and an audit of accessibility in both themes.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { KNIGHTS, act, goTo, open, page, press, useBrowser, useHost } from "./page.js";
import { layoutFaults } from "./overlaps.js";
import { idle, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

const WIDTHS = [320, 360, 390, 540, 600, 700, 768, 844, 1024, 1280, 1920];
const SIDEWAYS_PHONES = [
  [568, 320],
  [667, 375],
  [844, 390],
];
const SCREENS = [...WIDTHS.map((width) => [width, width < 400 ? 640 : 900]), ...SIDEWAYS_PHONES];

const show = (link) => act(page.goto(host.url + link));
const click = async (...selectors) => {
  for (const selector of selectors) await act(page.click(selector));
};

/** Each follows on from the last. */
const SCENES = {
  "the first screen": () => show(`${KNIGHTS}&cells=10000`),
  "a move, a cell's card and a message": async () => {
    await show(`${KNIGHTS}&cells=10000&move=5&name=The+knights+of+the+long+name`);
    await goTo("nowhere");
    await press("i");
  },
  "the advice to try the grain": async () => {
    await show("#v=1&piece=knight&piece=knight&piece=knight&attacks=previous&cells=4000000");
    assert.ok(await page.isVisible("#advice"));
  },
  "the key to the grain": () => click("#take-advice"),
  "the editor, the race and a proof": async () => {
    await show("#v=1&piece=wazir&piece=ferz&cells=10000&proved=1");
    await click("#editor summary", "#race summary");
  },
  "the painter": () => click("#paint-0"),
  "the gallery": () => press("Escape").then(() => click("#open-gallery")),
  "Open": () => press("Escape").then(() => click("#open-file")),
  "Share": () => press("Escape").then(() => click("#open-share")),
  "the keys": () => press("Escape").then(() => click("#open-help")),
  "a walk's editor, and a notice": () => press("Escape").then(() => show("#v=1&walk=knight&x=0&y=0&zoom=1&move=3")),
  "a tour's stop with a chart": async () => {
    await show("#tour=last-change");
    await click("#zoom-in");
  },
  "the choice of a tour": () => show("#v=1&piece=zebra&cells=100").then(() => click("#why")),
  "a box": async () => {
    await press("Escape", "b");
    await page.dragAndDrop("#board", "#board", { sourcePosition: { x: 20, y: 20 } });
  },
};

test("no control hides another, is cut off or is too small, on any screen", async () => {
  await open(`${host.url}${KNIGHTS}&cells=100`, { reducedMotion: "reduce" });
  const faults = [];
  for (const [scene, enter] of Object.entries(SCENES)) {
    await enter();
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => new Promise(requestAnimationFrame));
      faults.push(...(await page.evaluate(layoutFaults)).map((fault) => `${scene}, ${width} by ${height}: ${fault}`));
    }
  }
  assert.equal(faults.join("\n"), "");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no violation in the ${colorScheme} theme`, async () => {
    await open(`${host.url}${KNIGHTS}&cells=100`, { colorScheme, reducedMotion: "reduce" });
    await page.evaluate(axe.source);
    const found = [];
    for (const [scene, enter] of Object.entries(SCENES)) {
      await enter();
      await idle(page);
      const { violations, passes } = await page.evaluate(() => window.axe.run({ preload: false }));
      assert.ok(passes.some(({ id }) => id === "color-contrast"));
      found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${scene}: ${id} at ${target}`)));
    }
    assert.deepEqual(found, []);
  });
}
