// Walks: their steps, their forbidden moves, their ends and their captions.

import assert from "node:assert/strict";
import { test } from "node:test";
import { act, distance, open, page, text, useBrowser, useHost } from "./page.js";
import { caracole, coloursAt, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

const [VISITED, FORBIDDEN] = ["#e0162b", "#3fa0ff"];

/** @type {(colour: string, point: number[]) => Promise<boolean>} In pixels from the middle of the board. */
const isDrawnAt = async (colour, point) => distance((await coloursAt(page, [point]))[0], colour) < 40;

/** Notes the plate of each caption in the latest frame. */
function watchCaptions() {
  const { clearRect, roundRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...area) {
      if (this.canvas.id === "board") window.plates = [];
      clearRect.apply(this, area);
    },
    roundRect(...plate) {
      window.plates.push(plate);
      roundRect.apply(this, plate);
    },
  });
}

test("a rider steps back through the moves that the command line makes", async () => {
  const labels = JSON.parse(caracole("terms --walk bishop --within 60 -n 121 --json"));
  await open(`${host.url}#v=2&walk=bishop&within=60&move=120`);
  for (const move of [119, 118]) {
    await act(page.click("#back"));
    const [from, to, next] = labels.slice(move - 1, move + 2).map((label) => label.toLocaleString("en"));
    assert.match(await text("#sentence"), new RegExp(`^It moves from ${from} to ${to}\\..* take ${next}\\.$`));
  }
});

test("a long walk's cells are filled in only once its lines are too many to draw", async () => {
  const view = `${host.url}#v=3&walk=knight&visits=255&within=10&x=0&y=0&zoom=5`;
  const isFirstCellFilled = async () => {
    const [corner, offBoard] = await coloursAt(page, [
      [-13, 13],
      [-32 * 11, 0],
    ]);
    return distance(corner, offBoard) > 50;
  };
  await open(`${view}&move=1`);
  assert.ok(!(await isFirstCellFilled()));
  await act(page.goto(`${view}&move=40000`));
  assert.ok(await isFirstCellFilled());
});

test("a forbidden move looks and reads unlike a visited cell", async () => {
  // The piece ends on 53, in the middle of this view. It has been to 10, but 12 is across its path.
  const view = `${host.url}#v=3&walk=knight&forbid=crossing&x=4&y=0&zoom=6`;
  const [onBarOfTen, onBarOfTwelve] = [-1, 1].map((y) => [-128 - 7, 64 * y + 7]);
  await open(view);
  assert.deepEqual([await isDrawnAt(FORBIDDEN, onBarOfTen), await isDrawnAt(FORBIDDEN, onBarOfTwelve)], [false, true]);
  assert.match(await text("#result"), /visited 2 of the 8 cells in reach[^]*6 moves are forbidden[^]*barred ring/);

  await act(page.goto(`${view}&move=36`));
  assert.ok((await isDrawnAt(VISITED, onBarOfTen)) && (await isDrawnAt(FORBIDDEN, onBarOfTwelve)));
  await act(page.click("#back"));
  assert.match(await text("#sentence"), / (is|are) forbidden\.$/);
});

test("a bounded walk mentions its bound, and a whole tour is called one", async () => {
  await open(`${host.url}#v=3&walk=wazir&within=2`);
  assert.match(await page.textContent("body"), /The board has only 25 cells, out to ring 2\./);
  assert.match(await text("#result"), /^A whole tour, ending on cell 25[^]*visited all 25 cells/);
  await act(page.click("#back"));
  await act(page.click("#step"));
  assert.equal(await text("#sentence"), "It leaps from 24 to 25. It has visited all 25 cells of the board.");
});

test("a caption is whole at every edge of the view, and leaves with what it names", async () => {
  await open(`${host.url}#v=3&walk=knight&x=0&y=0&zoom=7`, { deviceScaleFactor: 2 });
  await page.evaluate(watchCaptions);
  const { width, height } = await page.locator("#board").boundingBox();
  const withStartAt = async (left, top) => {
    const [x, y] = [width / 2 - left, top - height / 2].map((pixels) => (pixels / 128).toFixed(3));
    await act(page.goto(`${host.url}#v=3&walk=knight&x=${x}&y=${y}&zoom=7`));
    return page.evaluate(() => window.plates);
  };
  for (const left of [3, width / 2, width - 3]) {
    for (const top of [3, height - 3]) {
      const [[x, y, wide, high]] = await withStartAt(left, top);
      assert.ok(x >= 0 && y >= 0 && x + wide <= width && y + high <= height, `${left}, ${top}`);
      assert.ok(top < y || top > y + high, "it hides the start");
    }
  }
  assert.deepEqual(await withStartAt(width / 2, -40), []);
});

test("a walk that starts as far out as it may is drawn, stepped and inspected", async () => {
  for (const board of ["square", "antidiagonal"]) {
    const walk = `knight --board ${board} --start 1e18`;
    const ends = [0, 1].map((moves) => JSON.parse(caracole(`walk ${walk} --max-steps ${moves} --json`)));
    const [{ x, y }, next] = ends;
    await open(`${host.url}#v=3&walk=knight&board=${board}&start=1e18&x=${x}&y=${y}&zoom=6&move=1`);
    assert.match(await text("#sentence"), /^It leaps from 1,000,000,000,000,000,000 to 999,999,99/);
    const onFirstLeap = [0.4 * 64 * (next.x - x), 0.4 * 64 * (next.y - y)];
    const [line, beside] = await coloursAt(page, [onFirstLeap, [onFirstLeap[0] + 7, onFirstLeap[1]]]);
    assert.ok(distance(line, beside) > 100, `${board}: ${line} beside ${beside}`);
    await act(page.click("#board"));
    assert.match(await text("#inspector"), /Cell 1,000,000,000,000,000,000[^]*The walk starts here/);
    await act(page.click("#back"));
    assert.match(await text("#sentence"), /^The piece starts on 1,000,000,000,000,000,000\. Of the 8 open/);
  }
});
