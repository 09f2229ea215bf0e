// The static build runs the tests of what the engine answers, since only they run it as 32-bit WebAssembly.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  KNIGHTS,
  PAPER,
  act,
  close,
  distance,
  download,
  expectCells,
  field,
  goTo,
  open,
  page,
  text,
  useBrowser,
  useHost,
} from "./page.js";
import { caracole, cellsOf, coloursAt, folder, oneFile, staticHost } from "./support.js";
import { testOpening } from "./opening.js";
import { testTransport } from "./transport.js";

const host = useHost(staticHost);
useBrowser();
testTransport(host);
testOpening(host);

test("draws every cell as the command line has it", async () => {
  for (const [game, link, look] of [
    [
      "knight zebra antelope --attacks previous --radius 70",
      "piece=knight&piece=zebra&piece=antelope&attacks=previous",
      { scale: 4 },
    ],
    ["knight knight --radius 18", "piece=knight&piece=knight&shape=circles", { scale: 16 }],
    ["knight knight --board hex --radius 18", "piece=knight&piece=knight&board=hex", { scale: 16, hex: true }],
    ["queen queen --board quadrant --radius 30", "piece=queen&piece=queen&board=quadrant", { scale: 8 }],
    ["knight king --board hilbert --radius 5", "piece=knight&piece=king&board=hilbert", { scale: 8 }],
  ]) {
    await open(`${host.url}#v=1&${link}&cells=30000&zoom=${Math.log2(look.scale)}`);
    await expectCells(cellsOf(game), look);
    await close();
  }
});

test("says so when a size is more than it can count", async () => {
  await open(`${host.url}${KNIGHTS}&cells=${10n ** 20n}`);
  assert.match(await text("#message"), /at most 4,000,000,000,000,000,000 cells/);
});

test("mixes fine textures evenly when far out", async () => {
  await open(`${host.url}#v=1&piece=knight&cells=100000000&zoom=-4.3`);
  const row = await coloursAt(
    page,
    Array.from({ length: 60 }, (_, index) => [index - 30, 150]),
  );
  assert.ok(
    row.every((colour) => distance(colour, row[0]) <= 6 && distance(colour, PAPER) > 20),
    `${row}`,
  );
});

test("draws a walk's path, its trap and its link to the OEIS", async () => {
  await open(`${host.url}#v=1&walk=knight&zoom=3.5`);
  assert.match(await text("#result"), /Trapped on cell 2,084[^]*1, 10, 3, 6, 9, 4/);
  assert.ok(await page.isVisible('#oeis a[href="https://oeis.org/A316667"]'));
  const { x, y } = JSON.parse(caracole("cell --label 2083 --json"));
  assert.deepEqual(
    await coloursAt(page, [
      [0, 0],
      [x * 2 ** 3.5, y * 2 ** 3.5],
    ]),
    ["#14a04a", "#e0162b"],
  );
});

test("says what is on a cell, and goes to labels and coordinates", async () => {
  await open(`${host.url}${KNIGHTS}&cells=100&move=1`);
  for (const [asked, flag] of [
    ["7", "--label 7"],
    ["-300 41", "--at -300,41"],
  ]) {
    await goTo(asked);
    const { label, x, y, army, move } = JSON.parse(caracole(`cell ${flag} --json`));
    assert.deepEqual([field("x"), field("y")], [`${x}`, `${y}`]);
    const wanted = army ? `on move ${move.toLocaleString("en")}` : "kept out";
    assert.match(await text("#inspector"), new RegExp(`Cell ${label.toLocaleString("en")}[^]*${wanted}`));
  }
  await goTo("10^100");
  assert.match(await text("#message"), /too far out.*Prove/);
});

test("exports files that the command line takes", async () => {
  await open(`${host.url}#v=1&piece=knight&piece=zebra&name=Ash&cells=10000`);
  await page.click("#open-share");
  await download("#save-game");
  const expected = caracole((await page.inputValue("#command")).replace("caracole ", "") + " --json");
  assert.equal(expected, caracole("place knight zebra --radius 50 --json").replace("Black", "Ash"));
  for (const button of ["#save-picture", "#save-game"]) {
    assert.equal(caracole(`place ${await download(button)} --radius 50 --json`), expected);
  }
  await page.fill("#terms-count", "300");
  const terms = readFileSync(join(folder, await download("#terms button")), "utf8");
  assert.equal(terms, caracole("terms knight zebra -n 300 --format bfile"));
});

test("the one file plays, proves, tours and saves from a disk, with no network", async () => {
  await open(`${oneFile()}#v=1&piece=wazir&piece=ferz&cells=10201&zoom=2`, { offline: true });
  await expectCells(cellsOf("wazir ferz --radius 50"), { scale: 4 });
  await act(page.click("#prove"));
  await page.click("#open-share");
  assert.match(caracole(`verify ${await download("#save-proof")}`), /wazir ferz/);
  assert.match(await page.inputValue("#link"), /^#v=3&piece=wazir/, "a link has nothing of the disk");
  await page.keyboard.press("Escape");
  await act(page.click("#why"));
  await act(page.click("#tour-list button"));
  assert.equal(await text("#tour-title"), "Why two halves?");
});
