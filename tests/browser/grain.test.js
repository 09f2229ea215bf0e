// The grain: its switch, its key, its links, and the advice to try it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BLACK,
  KNIGHTS,
  RED,
  act,
  distance,
  expectCells,
  field,
  open,
  page,
  picture,
  press,
  useBrowser,
  useHost,
} from "./page.js";
import { cellsOf, coloursAt, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

const CYCLE = "#v=1&piece=knight&piece=knight&piece=knight&attacks=previous";
/** In pixels from the middle, one in each of four sectors. */
const SPOTS = [
  [-250, 170],
  [-130, 250],
  [-130, -250],
  [250, 220],
];

async function widestDifference() {
  const colours = await coloursAt(page, SPOTS);
  return Math.max(...colours.flatMap((one) => colours.map((other) => distance(one, other))));
}

test("a view that is nearly one colour suggests the grain, which one tap shows and a link keeps", async () => {
  await open(`${host.url}${CYCLE}&cells=16000000`);
  assert.ok((await widestDifference()) < 50);
  await act(page.click("#take-advice"));
  assert.ok((await widestDifference()) > 120);
  assert.deepEqual([field("view"), await page.isVisible("#advice")], ["grain", false]);
  assert.equal(await page.locator("#weaves li:visible").count(), 6);

  const drawn = await picture();
  await act(page.reload());
  assert.ok((await page.isChecked("#grain")) && drawn === (await picture()));
  await page.click("#open-share");
  assert.match(await page.inputValue("#command"), / --view grain -o /);
});

test("advice is not given where it would not help, nor again once it is declined", async () => {
  await open(`${host.url}${KNIGHTS}&cells=4000000`);
  assert.ok(await page.isHidden("#advice"));
  // Solid territory is one colour in its grain too.
  await act(page.goto(`${host.url}${KNIGHTS}&cells=16000000&x=-700&y=1400&zoom=0.5`));
  assert.ok(await page.isHidden("#advice"));
  await act(page.goto(`${host.url}${CYCLE}&cells=4000000`));
  await act(page.click("#decline-advice"));
  await press("+", "-");
  assert.deepEqual([await page.isVisible("#advice"), field("view")], [false, null]);
});

test("the grain leaves territories their colours, and close up it lies behind the pieces", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000000`);
  await act(page.click("#colouring label:has(#grain)"));
  const solid = [200, -200].map((y) => [-250, y]);
  assert.deepEqual(await coloursAt(page, solid), [RED, BLACK]);
  await act(page.goto(`${host.url}${CYCLE}&cells=10000&x=0&y=0&zoom=4&view=grain`));
  const pieces = cellsOf("cycle-knights --radius 12").filter(([, , army]) => army > 0);
  await expectCells(pieces, { scale: 16 });
  await page.focus("#board");
  await press("c");
  assert.equal(field("view"), null);
});

test("a game from the gallery opens in the colours of its picture", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000`);
  for (const [title, view] of [
    ["Three knights in a cycle", "grain"],
    ["Two knights", null],
  ]) {
    await act(page.click("#open-gallery"));
    await act(page.locator("#gallery-body").getByText(title, { exact: true }).click());
    assert.equal(field("view"), view, title);
  }
});
