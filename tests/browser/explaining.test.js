// The runners, the race and the closed cells.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BLACK,
  GOLD,
  KNIGHTS,
  PAPER,
  RED,
  act,
  distance,
  field,
  open,
  page,
  text,
  useBrowser,
  useHost,
} from "./page.js";
import { caracole, cellsOf, coloursAt, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

/** Whether a colour is drawn within some pixels of a point. */
async function isDrawnNear(colour, [x, y], reach) {
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  const points = offsets.flatMap((right) => offsets.map((up) => [x + right, y + up]));
  return (await coloursAt(page, points)).some((drawn) => distance(drawn, colour) < 15);
}

test("a walk shows its piece, and rings the cells that it may leap to", async () => {
  await open(`${host.url}#v=1&walk=knight&x=0&y=0&zoom=6&move=1`);
  const { x, y } = JSON.parse(caracole("cell --label 9 --json"));
  const isRinged = ([right, up]) => isDrawnNear(GOLD, [64 * (x + right), 64 * (y + up + 0.44)], 2);
  const leaps = [1, -1].flatMap((a) =>
    [2, -2].flatMap((b) => [
      [a, b],
      [b, a],
    ]),
  );
  for (const leap of leaps) assert.equal(await isRinged(leap), `${leap}` !== `${[-x, -y]}`, `${leap}`);
  assert.ok(distance((await coloursAt(page, [[64 * x + 22, 64 * y]]))[0], PAPER) > 100);
});

test("the closed layer crosses an empty cell for each army that is kept out of it at this move", async () => {
  await open(`${host.url}${KNIGHTS}&cells=961&x=0&y=0&zoom=4&move=60`);
  await act(page.check("#closed"));
  const cells = cellsOf("--radius 12");
  const placed = cells.filter(([, , army, move]) => army && move <= 60);
  const attacks = (army, x, y) => placed.some(([a, b, own]) => own === army && Math.abs((a - x) * (b - y)) === 2);
  const newest = placed.filter(([, , , move]) => move >= 59);
  const isClear = (x, y) => newest.every(([a, b]) => Math.hypot(a - x, b - y) > 5);
  const empty = cells.filter((cell) => !placed.includes(cell) && isClear(...cell));
  const crosses = [
    [BLACK, 2, -0.22],
    [RED, 1, 0.22],
  ];
  for (const [colour, enemy, aside] of crosses) {
    const drawn = await coloursAt(
      page,
      empty.map(([x, y]) => [16 * (x + aside), 16 * y]),
    );
    const crossed = empty.filter((_, index) => distance(drawn[index], colour) < distance(drawn[index], PAPER));
    assert.ok(crossed.length > 10);
    assert.deepEqual(
      crossed,
      empty.filter(([x, y]) => attacks(enemy, x, y)),
    );
  }
});

test("each army's runner is marked on its newest piece", async () => {
  await open(`${host.url}#v=1&piece=knight&piece=wazir&cells=90000&x=0&y=0&zoom=1&move=20000`);
  const cells = cellsOf("knight wazir --radius 140");
  for (const last of [19999, 20000]) {
    const [x, y] = cells.find(([, , , move]) => move === last);
    assert.ok(await isDrawnNear("#ffffff", [2 * x, 2 * y], 6), `move ${last}`);
    assert.ok(!(await isDrawnNear("#ffffff", [-2 * x, -2 * y], 6)), `move ${last}`);
  }
});

test("picking a ring of the race says who leads there, and takes the camera to it", async () => {
  await open(`${host.url}#v=1&piece=knight&piece=zebra&cells=40401`);
  await act(page.click("#race summary"));
  await act(page.fill("#race-chart input", "40"));
  const [, ring, leader, lead] = /^Ring (\d+): (\w+) comes in ([\d,]+) turns? ahead/.exec(
    await text("#race-chart .readout"),
  );
  assert.deepEqual([ring, field("radius")], ["40", "41"]);
  // The army with fewer pieces within a ring has left it sooner, by as many turns.
  const [fewer, more] = JSON.parse(caracole(`place knight zebra --radius ${ring} --json`)).armies.sort(
    (one, other) => one.count - other.count,
  );
  assert.deepEqual([leader, lead], [fewer.name, (more.count - fewer.count).toLocaleString("en")]);
});

test("the race's chart answers for its last ring, for End, and for the same ring twice", async () => {
  await open(`${host.url}${KNIGHTS}&cells=40401`);
  await act(page.click("#race summary"));
  const plot = page.locator("#race-chart .plot");
  const clickEnd = async () => plot.click({ position: { x: (await plot.boundingBox()).width - 1, y: 50 } });
  for (const pick of [clickEnd, clickEnd, () => page.press("#race-chart input", "End")]) {
    await act(pick());
    assert.equal(field("radius"), "101");
    await act(page.click("#fit"));
    assert.equal(field("radius"), null);
  }
});

test("a game without a proof is analysed, and its borders are drawn until it has one", async () => {
  await open(`${host.url}#v=1&piece=knight&piece=knight&piece=knight&cells=100020001`);
  const { borders } = JSON.parse(caracole("analyse three-knights --radius 5000 --json"));
  assert.match(await text("#analysis-text"), /^At 100,020,001 cells, the board looks settled/);
  assert.equal(await text("#borders summary"), `Borders (${borders.length})`);
  assert.match(await text("#conjectures summary"), /not proved/);
  const onSouthBorder = [1100, -3300];
  await open(`${page.url()}&x=${onSouthBorder[0]}&y=${onSouthBorder[1]}&radius=1500`);
  const isMarked = () => isDrawnNear(GOLD, [0, 0], 16);
  assert.ok(!(await isMarked()));
  await act(page.check("#draw-borders"));
  assert.ok(await isMarked());

  await open(`${host.url}#v=1&piece=wazir&piece=ferz&cells=1000000`);
  assert.ok(await page.isVisible("#analysis"));
  await act(page.click("#prove"));
  assert.ok(await page.isHidden("#analysis"));
});
