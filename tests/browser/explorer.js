// Drives the explorer in Chromium, and compares what it draws with the command line's cells.
// Each build has a test file that calls this one, so that the two run side by side.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { caracole, cellsOf, coloursAt, folder, idle, launch, nativeServer } from "./support.js";

const [PAPER, BLACK, RED, BLUE, GOLD] = ["#f7f3e8", "#1b1b1f", "#d7263d", "#1e74d8", "#f2b200"];
const KNIGHTS = "#v=1&piece=knight&piece=knight";
const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

let browser, page, faults;

function useBrowser() {
  before(async () => (browser = await launch()));
  after(() => browser.close());
  afterEach(close);
}

async function open(address, options = {}) {
  faults = [];
  page = await (await browser.newContext({ viewport: { width: 1200, height: 760 }, ...options })).newPage();
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => error.name !== "Error" && faults.push(error.stack));
  page.on("request", (sent) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(sent.url()) || faults.push(sent.url()));
  await page.goto(address);
  await idle(page);
}

async function close() {
  await page.context().close();
  assert.deepEqual(faults, []);
}

async function act(action) {
  await action;
  await idle(page);
}

const text = (selector) => page.innerText(selector);
const field = (name) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);
const distance = (one, other) =>
  Math.max(...[1, 3, 5].map((at) => Math.abs(parseInt(one.substr(at, 2), 16) - parseInt(other.substr(at, 2), 16))));

/** Requires the cells, of rows from `cellsOf`, to be drawn in their armies' colours. */
async function expectCells(cells, { scale, hex, colours = [PAPER, BLACK, RED, BLUE], move = Infinity, aside = 0 }) {
  const points = cells.map(([x, y]) => [
    scale * (x + (hex ? y / 2 : 0) + aside),
    scale * (y * (hex ? 0.866 : 1) + aside),
  ]);
  const drawn = await coloursAt(page, points);
  const wrong = cells.filter(([, , army, on], index) => distance(drawn[index], colours[on <= move ? army : 0]) > 2);
  assert.deepEqual(wrong.slice(0, 5), []);
}

async function download(selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return file.suggestedFilename();
}

export function testBuild(build, startHost) {
  describe(`the ${build} build`, () => {
    let host;
    before(async () => (host = await startHost()));
    after(() => host.close());
    useBrowser();

    test("opens on two knights, red above and black below, with the engine's counts", async () => {
      await open(host.url);
      assert.deepEqual(
        await coloursAt(page, [
          [-220, 220],
          [220, 220],
          [-220, -220],
          [220, -220],
        ]),
        [RED, RED, BLACK, BLACK],
      );
      const { armies } = JSON.parse(caracole(`place --cells ${field("cells")} --json`));
      for (const { count } of armies) assert.ok((await text("#legend")).includes(count.toLocaleString("en")));
      await page.hover(".chip");
      assert.match(await text(".army"), /Black avoids cells attacked by Red/);
    });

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

    test("steps, plays and scrubs", async () => {
      await open(`${host.url}${KNIGHTS}&cells=10000`);
      for (let step = 0; step < 5; step++) await act(page.keyboard.press("Space"));
      assert.match(await text("#sentence"), /^Black skips 4, attacked by Red's knight on 1, and takes 5/);
      const scale = 2 ** field("zoom");
      const [x, y] = ["x", "y"].map((name) => scale * field(name));
      assert.deepEqual(
        await coloursAt(page, [
          [-1.47 * scale - x, 0.2 * scale - y],
          [0.42 * scale - x, -2 * scale - y],
        ]),
        [GOLD, GOLD],
      );
      await act(page.keyboard.press("Shift+Space"));
      assert.equal(field("move"), "4");
      await page.keyboard.press("Enter");
      await page.waitForFunction(() => /Move [6-9]/.test(document.getElementById("move").textContent));
      await act(page.keyboard.press("Enter"));
      await act(page.fill("#scrub", "5000"));
      assert.ok(field("move") > 60 && field("move") < 100, field("move"));
      await act(page.goto(`${host.url}${KNIGHTS}&cells=10201&zoom=2&move=900`));
      const [[lastX, lastY]] = cellsOf("--radius 50").filter(([, , , move]) => move === 900);
      const clear = cellsOf("--radius 50").filter(([x, y]) => Math.hypot(x - lastX, y - lastY) > 4);
      await expectCells(clear, { scale: 4, move: 900 });
    });

    test("grows when zoomed out, stops when told, and cancels on a new setting", async () => {
      await open(`${host.url}${KNIGHTS}&cells=10000`);
      await page.mouse.move(800, 350);
      await act(page.mouse.wheel(0, 300));
      assert.ok(field("cells") > 40000);
      await page.selectOption("#mode", "five-knights");
      await page.selectOption("#size", "10000000000");
      await act(page.click("#stop"));
      assert.ok(
        field("cells") < 1e10 && (await text("#legend-title")).includes((+field("cells")).toLocaleString("en")),
      );
      await page.selectOption("#size", "10000000000");
      await page.waitForSelector("#stop");
      await act(page.selectOption("#mode", "walk zebra"));
      assert.match(
        await text("#result"),
        /Squares\s+4,634\s+Moves\s+4,633\s+Final square\s+4,698\s+Highest square\s+7,416/,
      );
      assert.ok(await page.isHidden("#size"));
    });

    test("draws a walk's path, its trap and its link to the OEIS", async () => {
      await open(`${host.url}#v=1&walk=knight&zoom=3.5`);
      assert.match(await text("#result"), /Trapped on square 2,084[^]*1, 10, 3, 6, 9, 4/);
      assert.ok(await page.isVisible('#result a[href="https://oeis.org/A316667"]'));
      const { x, y } = JSON.parse(caracole("cell --label 2083 --json"));
      assert.deepEqual(
        await coloursAt(page, [
          [0, 0],
          [x * 2 ** 3.5, y * 2 ** 3.5],
        ]),
        ["#1e9e50", "#d1203a"],
      );
    });

    test("says what is on a cell, and goes to labels and coordinates", async () => {
      await open(`${host.url}${KNIGHTS}&cells=100&move=1`);
      for (const [asked, flag] of [
        ["7", "--label 7"],
        ["-300 41", "--at -300,41"],
      ]) {
        await page.fill("#go-text", asked);
        await act(page.keyboard.press("Enter"));
        const { label, x, y, army, move } = JSON.parse(caracole(`cell ${flag} --json`));
        assert.deepEqual([field("x"), field("y")], [`${x}`, `${y}`]);
        const wanted = army ? `on move ${move.toLocaleString("en")}` : "kept out";
        assert.match(await text("#inspector"), new RegExp(`Cell ${label.toLocaleString("en")}[^]*${wanted}`));
      }
      await page.fill("#go-text", "10^100");
      await act(page.keyboard.press("Enter"));
      assert.match(await text("#message"), /too far out.*Prove/);
    });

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
      await page.focus("#board");
      const [cells, scale] = [cellsOf("knight+0,3 zebra knight --attacks 001,101,110 --radius 50"), 2 ** field("zoom")];
      await expectCells(cells, { scale, colours: [PAPER, BLACK, BLUE, RED] });
      const entries = await page.evaluate(() => history.length);
      await act(page.fill("#colour-0", "#00aa55"));
      await expectCells(cells, { scale, colours: [PAPER, "#00aa55", BLUE, RED] });
      assert.equal(await page.evaluate(() => history.length), entries);
      await act(page.selectOption("#board-kind", "hex"));
      assert.match(await text("#message"), /no meaning on the hex board/);
      assert.equal(await page.inputValue("#board-kind"), "square");
      await act(page.click("#remove-1"));
      assert.deepEqual([field("attacks"), field("cells")], ["others", "10201"]);
    });

    test("restores a view from its link, and Back returns to it", async () => {
      await open(`${host.url}${KNIGHTS}&cells=1000000`);
      for (const key of ["+", "+", "ArrowLeft", "ArrowUp"]) await act(page.keyboard.press(key));
      const picture = () => page.evaluate(() => document.getElementById("board").toDataURL());
      const [address, before] = [page.url(), await picture()];
      await page.click("#open-gallery");
      await act(page.click("#gallery-body >> text=Knight and zebra"));
      assert.match(page.url(), /piece=zebra/);
      await act(page.click("#random"));
      await act(page.goBack());
      await act(page.goBack());
      assert.equal(page.url(), address);
      await act(page.reload());
      assert.equal(page.url(), address);
      assert.ok((await picture()) === before);
    });

    test("opens every version 1 link", async () => {
      await open(host.url);
      for (const link of readFileSync(new URL("links-v1.txt", import.meta.url), "utf8")
        .trim()
        .split("\n")) {
        await act(page.goto(host.url + link));
        assert.equal(new URL(page.url()).hash, link);
      }
    });

    test("gives a message and a working page for a damaged link, and keeps names as text", async () => {
      for (const link of [
        "#v=1&piece=knigt",
        "#v=2&piece=knight",
        `${KNIGHTS}&zoom=NaN`,
        "#%ff",
        `${KNIGHTS}&name=${"x".repeat(3e5)}`,
      ]) {
        await open(host.url + link);
        assert.match(await text("#message"), /This link cannot be opened/);
        assert.deepEqual(await coloursAt(page, [[220, 220]]), [RED]);
        await close();
      }
      await open(`${host.url}${KNIGHTS}&cells=100&move=1&name=${encodeURIComponent("<img src=x id=planted>")}`);
      assert.match(await text("#sentence"), /^<img src=x/);
      assert.equal(await page.locator("#planted").count(), 0);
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

    test("proves two knights, and then lands on the right cell at 10^100", async () => {
      await open(host.url);
      await act(page.click("#prove"));
      assert.match(await text("#result"), /ring 4,110[^]*Red holds every cell above/);
      await page.click("#open-share");
      const proof = await download("#save-proof");
      await page.keyboard.press("Escape");
      for (const [asked, flag] of [
        ["10^100", "--label 10^100"],
        ["10^100,-3", "--at 10^100,-3"],
      ]) {
        await page.fill("#go-text", asked);
        await act(page.keyboard.press("Enter"));
        const cell = JSON.parse(caracole(`cell ${proof} ${flag} --json`).replace(/(-?\d{15,})/g, '"$1"'));
        assert.deepEqual([field("x"), field("y")], [`${cell.x}`, `${cell.y}`]);
        assert.deepEqual(await coloursAt(page, [[17, 17]]), [[PAPER, BLACK, RED][cell.army]]);
      }
      await page.click("#open-share");
      assert.match(await page.inputValue("#command"), new RegExp(`render ${proof} --center 10{100},-3 --radius`));
      await page.keyboard.press("Escape");
      await act(page.goto(page.url().replace(/&x=.*&zoom=[^&]*/, "&x=0&y=0&zoom=-3000")));
      assert.deepEqual(
        await coloursAt(page, [
          [-90, 300],
          [90, -300],
        ]),
        [RED, BLACK],
      );
    });

    test("works on a phone, in the dark, with reduced motion", async () => {
      await open(`${host.url}${KNIGHTS}&cells=10000&zoom=3`, {
        ...PHONE,
        colorScheme: "dark",
        reducedMotion: "reduce",
      });
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
      await expectCells(cellsOf("--radius 20"), { scale: 8 });
      const { x, y, width, height } = await page.locator("#board").boundingBox();
      await act(page.touchscreen.tap(x + width / 2 + 8, y + height / 2));
      assert.match(await text("#inspector"), /Cell 1\n[^]*Red’s knight, placed on move 2/);
      const session = await page.context().newCDPSession(page);
      for (const [type, spread] of [["touchStart", 30], ["touchMove", 60], ["touchMove", 120], ["touchEnd"]]) {
        const touchPoints = spread ? [-1, 1].map((side, id) => ({ id, x: 195 + side * spread, y: 250 })) : [];
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      await idle(page);
      assert.ok(Math.abs(field("zoom") - 5) < 0.05, field("zoom"));
      await page.tap(".chip");
      assert.ok(await page.isVisible(".army"));
    });
  });
}

export function testFiles() {
  describe("files given to the native build", () => {
    useBrowser();

    test("a saved board opens whole, and grows without being changed", async (context) => {
      caracole("place knight zebra --radius 60 -o saved.caracole");
      const [before, host] = [readFileSync(join(folder, "saved.caracole")), await nativeServer("saved.caracole")];
      context.after(host.close);
      await open(host.url);
      assert.equal(field("cells"), "14641");
      await act(page.goto(page.url().replace(/cells=.*/, "cells=22801&zoom=2")));
      await expectCells(cellsOf("knight zebra --radius 75"), { scale: 4 });
      assert.deepEqual(readFileSync(join(folder, "saved.caracole")), before);
    });

    test("a proof opens proved", async (context) => {
      caracole("prove knight -o courteous.json");
      const host = await nativeServer("courteous.json");
      context.after(host.close);
      await open(host.url);
      assert.match(await text("#result"), /repeats every 6 rings/);
    });
  });
}
