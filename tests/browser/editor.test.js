// The editor, which changes the game under the user's hands without losing a key or a click.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BLACK,
  BLUE,
  KNIGHTS,
  PAPER,
  PHONE,
  RED,
  act,
  download,
  expectCells,
  field,
  focused,
  open,
  page,
  press,
  scaleOnShow,
  text,
  useBrowser,
  useHost,
} from "./page.js";
import { caracole, cellsOf, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

async function edit(link, options) {
  await open(host.url + link, options);
  await page.click("#editor summary");
}

test("edits a game, and recolours without replaying", async () => {
  await open(`${host.url}${KNIGHTS}&cells=10000`);
  await page.selectOption("#mode", "custom");
  await act(page.click("#add-army"));
  await act(page.selectOption("#piece-2", "zebra"));
  await act(page.click("#up-2"));
  await act(page.click("#attack-0-1"));
  await page.click("#paint-0");
  await page.click('#paint-grid [value="0,3"]');
  await act(page.click("#paint-form button"));
  assert.match(await text("#matrix"), /Blue avoids cells attacked by Red\./);
  const [cells, scale] = [cellsOf("knight+0,3 zebra knight --attacks 001,101,110 --radius 50"), await scaleOnShow()];
  await expectCells(cells, { scale, colours: [PAPER, BLACK, BLUE, RED] });
  const entries = await page.evaluate(() => history.length);
  await act(page.fill("#colour-0", "#00aa55"));
  await expectCells(cells, { scale, colours: [PAPER, "#00aa55", BLUE, RED] });
  assert.equal(await page.evaluate(() => history.length), entries);
  await act(page.click("#remove-1"));
  assert.deepEqual([field("attacks"), field("cells")], [null, "10201"]);
});

test("what was typed survives the tap, click or Tab that comes next", async () => {
  await edit("#v=1&walk=knight", PHONE);
  await page.fill("#start", "5");
  await act(page.tap("#step-back"));
  assert.deepEqual([field("start"), field("step-back")], ["5", "true"]);
  await act(page.click("#step-back"));
  await page.fill("#start", "7");
  await act(page.click("#generate"));
  assert.deepEqual([field("start"), field("step-back")], ["7", null]);
  await page.fill("#start", "9");
  await press("Tab", "2", "Tab");
  assert.deepEqual([field("start"), field("visits"), await focused()], ["9", "2", "prefer"]);
});

test("the painter keeps a rider's rides, follows what is typed, and shows long leaps", async () => {
  await edit("#v=1&piece=queen&piece=knight&cells=961");
  const isPainted = async (leap) =>
    (await page.getAttribute(`#paint-grid [value="${leap}"]`, "aria-pressed")) === "true";
  await page.click("#paint-0");
  await page.click('#paint-grid [value="1,2"]');
  await act(page.click("#paint-form button"));
  await expectCells(cellsOf("queen+knight knight --radius 15"), { scale: await scaleOnShow(), aside: 0.2 });
  await page.click("#paint-1");
  await act(page.fill("#paint-text", "zebra"));
  assert.deepEqual([await isPainted("2,3"), await isPainted("1,2")], [true, false]);
  await act(page.fill("#paint-text", "3,12+1,40"));
  assert.ok(await isPainted("12,-3"));
  assert.match(await text("#paint-note"), /Beyond the grid it has 1,40/);
});

test("the painter makes a blank of no leaps, and keeps a ride that goes one way", async () => {
  await edit("#v=1&piece=wazir&piece=knight&cells=961");
  await page.click("#paint-0");
  await page.click('#paint-grid [value="0,1"]');
  assert.match(await text("#paint-note"), /attacks nothing/);
  await act(page.click("#paint-form button"));
  assert.equal(await page.inputValue("#piece-0"), "blank");
  await expectCells(cellsOf("blank knight --radius 15"), { scale: await scaleOnShow(), aside: 0.2 });
  await page.click("#paint-0");
  assert.equal(await page.inputValue("#paint-text"), "blank");
  await act(page.fill("#paint-text", "@2,0-rider"));
  const ridden = await page.locator("#paint-grid .ridden").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  assert.deepEqual(ridden, ["2, 0", "4, 0"]);
  await page.click('#paint-grid [value="1,2"]');
  assert.equal(await page.inputValue("#paint-text"), "@2,0-rider+1,2");
});

test("the table of ten armies keeps its place, its focus and its names", async () => {
  await edit(`#v=1${"&piece=knight".repeat(10)}&cells=100`, PHONE);
  const scrolled = () => page.locator(".matrix").evaluate((table) => table.scrollLeft);
  await page.locator("#attack-9-9").scrollIntoViewIfNeeded();
  const before = await scrolled();
  await act(page.click("#attack-9-9"));
  assert.deepEqual([before > 0, await scrolled(), await focused()], [true, before, "attack-9-9"]);
  assert.match(field("attacks"), /,1{10}$/);
  assert.ok((await page.locator("#matrix-body th").last().boundingBox()).x >= 0);
});

test("the editor follows Back, and no two armies share a name", async () => {
  await edit("#v=1&piece=knight&piece=zebra&cells=100");
  const rows = () => Promise.all(["#name-0", "#piece-0", "#name-1"].map((id) => page.inputValue(id)));
  await act(page.click("#up-1"));
  assert.deepEqual(await rows(), ["Red", "zebra", "Black"]);
  await page.fill("#name-1", "");
  await press("Tab");
  assert.deepEqual(await rows(), ["Red", "zebra", "Black"]);
  await page.fill("#name-1", "");
  await press(..."Redwood");
  assert.deepEqual(await rows(), ["Red", "zebra", "Redwood"]);
  await press("Tab", "Shift+Tab", ..."red", "Tab");
  assert.match(await text("#message"), /Another army is called red/);
  assert.deepEqual(await rows(), ["Red", "zebra", "Redwood"]);
  await act(page.goBack());
  assert.deepEqual(await rows(), ["Black", "knight", "Red"]);
});

test("the focus follows an army that is moved", async () => {
  await edit("#v=1&piece=knight&piece=zebra&piece=camel&cells=100");
  await page.focus("#down-0");
  await press("Enter", "Enter");
  assert.deepEqual([await page.inputValue("#piece-2"), await focused()], ["knight", "up-2"]);
});

test("a proof takes its armies' new names, and goes when they change places", async () => {
  await edit("#v=1&piece=wazir&piece=ferz&cells=10000&proved=1");
  await act(page.fill("#name-0", "Ash"));
  assert.match(await text("#result"), /^Proved[^]*Ash/);
  assert.doesNotMatch(await page.textContent("#result"), /Black/);
  await page.click("#open-share");
  assert.match(caracole(`verify ${await download("#save-proof")}`), /Ash/);
  await page.keyboard.press("Escape");
  await act(page.click("#up-1"));
  assert.deepEqual([field("proved"), await page.isVisible("#prove")], [null, true]);
});

test("more rules stay folded away, play as on the command line, and are refused where they mean nothing", async () => {
  await edit(`${KNIGHTS}&cells=961`);
  assert.equal(await page.isVisible("#turns"), false);
  await page.click("#more-rules summary");
  for (const [id, value] of [
    ["#turns", "1, 2, 2"],
    ["#forced-opening", "7"],
    ["#spirals", "east west"],
  ]) {
    await page.fill(id, value);
    await press("Tab");
  }
  const game = "knight knight --turns 1,2,2 --opening 7 --spirals east,west";
  await expectCells(cellsOf(`${game} --radius 15`), { scale: await scaleOnShow(), aside: 0.2 });
  assert.equal(caracole(`terms ${page.url()} --of labels`), caracole(`terms ${game} --of labels`));
  await act(page.selectOption("#board-kind", "hex"));
  assert.match(await text("#message"), /no meaning on the hex board/);
  assert.deepEqual(
    [await page.inputValue("#board-kind"), await page.isVisible("#prove"), field("v")],
    ["square", false, "3"],
  );
  await act(page.click("#up-1"));
  assert.deepEqual([field("turns"), field("spirals")], ["1,2,2", "west,east"]);
});

test("blocked riders say after which move they are shown", async () => {
  await edit("#v=1&piece=bishop&piece=rook&cells=961");
  await page.click("#more-rules summary");
  await act(page.click("#blocking"));
  await page.fill("#last-move", "60");
  await press("Tab");
  assert.match(await text("#rule"), /after 60 moves/);
  await act(page.click("#blocking"));
  assert.deepEqual([field("v"), field("moves")], ["3", null]);
});

test("a walk takes several keys and forbidden moves", async () => {
  await edit("#v=1&walk=knight");
  await page.click("#more-rules summary");
  await page.fill("#walk-keys", "divisors, max:label");
  await act(page.click("#forbid-straight"));
  await act(page.click("#forbid-crossing"));
  const { moves } = JSON.parse(caracole("walk knight --prefer divisors,max:label --forbid straight,crossing --json"));
  assert.deepEqual([field("prefer"), field("forbid")], ["divisors,max:label", "straight,crossing"]);
  assert.match(await text("#result"), new RegExp(`Moves\\s+${moves}\\s`));
});

test("cells can be left out, and moves forbidden by their labels, on any board", async () => {
  await edit("#v=1&walk=knight");
  await page.click("#more-rules summary");
  await page.fill("#without", "2084");
  await press("Tab");
  assert.match(await text("#result"), /Trapped on cell 2,720/);
  await page.fill("#forbid-gap", "1,000");
  await press("Tab");
  assert.deepEqual([field("forbid"), await page.inputValue("#forbid-gap")], ["gap:1000", "1000"]);
  await page.fill("#forbid-gap", "3");
  await act(page.click("#forbid-common-factor"));
  for (const board of ["arms:2", "arms:4", "triangle"]) {
    await act(page.selectOption("#board-kind", board));
    const walk = `walk knight --board ${board} --without 2084 --forbid common-factor,gap:3 --json`;
    assert.match(await text("#result"), new RegExp(`Moves\\s+${JSON.parse(caracole(walk)).moves}\\s`));
    assert.equal(await page.isVisible("#board-width"), false);
  }
});

test("a long strip is shown from its top, and its width can be changed", async () => {
  await edit(`${KNIGHTS}&cells=1000000`);
  await act(page.selectOption("#board-kind", "snake:100"));
  await page.click("#more-rules summary");
  await page.fill("#board-width", "120");
  await press("Tab");
  assert.equal(field("board"), "snake:120");
  assert.ok((await scaleOnShow()) > 3);
});

test("a link opens while the focus is on an army that it does away with", async () => {
  await edit(`${KNIGHTS}&cells=100`);
  await page.focus("#paint-1");
  await act(page.goto(`${host.url}#v=1&walk=zebra`));
  assert.deepEqual([await text("#title"), await page.isVisible("#message")], ["Trapped zebra", false]);
});
