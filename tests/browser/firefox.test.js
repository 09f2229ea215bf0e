// The main scenarios in Firefox, which FIREFOX names, with each build.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { layoutFaults } from "./overlaps.js";
import { BLACK, KNIGHTS, PAPER, RED, useHost } from "./page.js";
import { act, field, leaveAndReturn, open, page, text, usePuppet } from "./puppet.js";
import { caracole, cellsOf, coloursAt, folder, nativeServer, oneFile, staticHost } from "./support.js";

const server = useHost(nativeServer);
const fromSite = process.env.SITE && { "the static site": useHost(staticHost), "the one file": { url: oneFile() } };
usePuppet({ browser: "firefox", executablePath: process.env.FIREFOX });

async function retype(selector, typed) {
  await page.$eval(selector, (box) => (box.focus(), box.select()));
  await page.keyboard.type(typed);
}

for (const [build, host] of Object.entries({ "the server": server, ...fromSite })) {
  test(`Firefox plays, steps, opens a file, proves and tours, with ${build}`, async () => {
    await open(`${host.url}${KNIGHTS}&cells=10201&zoom=2`);
    const cells = cellsOf("--radius 50");
    const drawn = await coloursAt(
      page,
      cells.map(([x, y]) => [4 * x, 4 * y]),
    );
    assert.deepEqual(
      drawn,
      cells.map(([, , army]) => [PAPER, BLACK, RED][army]),
    );
    for (let step = 0; step < 5; step++) await act(page.keyboard.press(" "));
    assert.match(await text("#sentence"), /^Black skips 4/);

    caracole("place wazir ferz --cells 5000 -o board.png");
    await act((await page.$("#file")).uploadFile(join(folder, "board.png")));
    await act(page.click("#measure > summary"));
    assert.equal(await text("#legend-title"), "The first 5,000 cells");
    await page.click("#ending > summary");
    await act(page.click("#prove"));
    await retype("#go-text", "10^30, 2");
    await act(page.keyboard.press("Enter"));
    assert.equal(await field("x"), `${10n ** 30n}`);

    await act(page.click("#why"));
    await act(page.click("#tour-list button"));
    await page.click("#tour-next");
    await page.waitForFunction(() => document.getElementById("move").textContent === "Move 5");
    assert.equal(await text("#tour-title"), "Knights guard cells");
    await act(page.evaluate(() => history.back()));
    assert.equal(await text("#tour-title"), "Why two halves?");
  });
}

test("Firefox keeps what is typed in the editor, and lays it out at any width", async () => {
  await open(`${server.url}#v=1&walk=knight`);
  await page.click("#open-change");
  await page.click("#editor summary");
  await retype("#start", "5");
  await act(page.click("#generate"));
  assert.equal(await field("start"), "5");
  await act(page.select("#mode", "three-knights"));
  await act(page.click("#step"));
  await page.keyboard.down("Shift");
  await act(page.keyboard.press(" "));
  await page.keyboard.up("Shift");
  assert.equal(await field("move"), "0");
  for (const width of [320, 600, 768, 1920]) {
    await act(page.setViewport({ width, height: 900 }));
    assert.deepEqual(await page.evaluate(layoutFaults), [], `at ${width}`);
  }
});

test("Firefox works on after Back takes the page from its cache", async () => {
  await open(`${server.url}${KNIGHTS}&cells=10201&move=40`);
  await act(leaveAndReturn(`${server.url}icon.svg`));
  await act(page.click("#step"));
  assert.match(await text("#move"), /^Move 41 /);
});
