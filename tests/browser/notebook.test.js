// The explorer in a real JupyterLab. The tests take one notebook through its life, so each builds on the last.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { cellAt, chooseFromMenu, jupyterLab, runCell, writeNotebook } from "./jupyter.js";
import { BLACK, PAPER, RED, distance } from "./page.js";
import { caracole, cellsOf, coloursAt, folder, idle, launch } from "./support.js";

const NOTEBOOK = "explorers.ipynb";
const SOURCES = {
  game: 'import caracole\ngame = caracole.Game("knight zebra").explore(port=0)\nprint(game.url)\ngame',
  walk: 'walk = caracole.walk("knight").explore(port=0, height=500)\nwalk',
  saved: 'caracole.place("wazir ferz", radius=40, output="saved.caracole").explore(port=0)',
  proof: 'caracole.prove("knight knight").explore(port=0)',
  sum: "1000 + 1084",
  busy: 'import os, time\nwhile not os.path.exists("enough"): time.sleep(0.05)',
  close: "walk.close()",
};
const indexOf = (name) => Object.keys(SOURCES).indexOf(name);

let lab, browser, page;
const faults = [];
/** The paths of the engines that pages have asked the kernel about. */
const engines = new Set();

before(async () => {
  writeNotebook(NOTEBOOK, Object.values(SOURCES));
  lab = await jupyterLab();
  browser = await launch();
  // Every cell is in sight, since a click straight after a scroll can go to the frame that was there before.
  page = await browser.newPage({ viewport: { width: 1300, height: 3100 } });
  const watch = (url) => {
    const isAllowed = /^(blob|data):/.test(url) || new URL(url).host === new URL(lab.origin).host;
    if (!isAllowed) faults.push(url);
  };
  page.context().on("request", (request) => watch(request.url()));
  page.on("websocket", (socket) => {
    watch(socket.url());
    socket.on("framesent", ({ payload }) => {
      for (const [path] of `${payload}`.matchAll(/internal\/engine\/\d+/g)) engines.add(path);
    });
  });
  // JupyterLab's own errors come from its own scripts.
  page.on("pageerror", ({ stack }) => stack.includes(`${lab.origin}/static/`) || faults.push(stack));
  await page.goto(lab.addressOf(NOTEBOOK));
  await page.getByText("| Idle").waitFor();
});
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(async () => {
  await browser?.close();
  await lab?.close();
});

const cell = (name) => cellAt(page, indexOf(name));
const run = (name) => runCell(page, indexOf(name));
const outputOf = (name) => cell(name).locator(".jp-OutputArea");

/** The frame of a cell's explorer, once it has drawn its board. */
async function explorerIn(name) {
  const element = await cell(name).locator("iframe").elementHandle();
  const frame = await element.contentFrame();
  await frame.waitForSelector("#stage[aria-busy=false]");
  return frame;
}

async function enterPlace(frame, place) {
  await frame.click("#go-text");
  await page.keyboard.press("Control+a");
  await page.keyboard.type(place);
  await page.keyboard.press("Enter");
}

async function goTo(frame, place) {
  await enterPlace(frame, place);
  await idle(frame);
}

async function linkOf(frame) {
  await frame.click("#open-share");
  await idle(frame);
  const link = await frame.inputValue("#link");
  await page.keyboard.press("Escape");
  await idle(frame);
  return link;
}

/** Requires the cells about the middle of the view to be those that the command places about the origin. */
async function expectGame(frame, game) {
  const scale = 2 ** new URLSearchParams(await linkOf(frame)).get("zoom");
  const cells = cellsOf(`${game} --radius 3`);
  // A label is written in the middle of each.
  const points = cells.map(([x, y]) => [scale * (x + 0.35), scale * (y + 0.35)]);
  const drawn = await coloursAt(frame, points);
  const wrong = cells.filter(([, , army], index) => distance(drawn[index], [PAPER, BLACK, RED][army]) > 2);
  assert.ok(cells.length > 20);
  assert.deepEqual(wrong, []);
}

async function until(isSo) {
  for (let tries = 0; !(await isSo()); tries += 1) {
    assert.ok(tries < 600, `gave up on ${isSo}`);
    await pause(50);
  }
}

/** Asks the kernel's server itself how many of the engines still hold a board. */
async function boardsAt(server, paths) {
  let boards = 0;
  for (const path of paths) {
    const reply = await fetch(server + path, { method: "POST", body: '{"locate": "1"}' });
    if (!(await reply.text()).includes('"lost":true')) boards += 1;
  }
  return boards;
}

test("a game is drawn in its cell as the command places it, and the notebook's address and keys are left alone", async () => {
  const placeInHistory = () => page.evaluate(() => [location.href, history.length]);
  await run("game");
  const frame = await explorerIn("game");
  const place = await placeInHistory();
  await goTo(frame, "0,0");
  await expectGame(frame, "knight zebra");

  // To the notebook these would add a cell, delete one, and make one Markdown.
  await frame.click("#board");
  await page.keyboard.type("addm");
  await goTo(frame, "0,0");
  assert.equal(await page.locator(".jp-CodeCell").count(), Object.keys(SOURCES).length);
  assert.deepEqual(await placeInHistory(), place);
});

test("a walk, a saved board and a proof work beside it", async () => {
  await run("walk");
  const walk = await explorerIn("walk");
  assert.equal((await cell("walk").locator("iframe").boundingBox()).height, 500);
  await goTo(walk, "2084");
  assert.match(await walk.innerText("#inspector"), /2,015/);

  await run("saved");
  const saved = await explorerIn("saved");
  await goTo(saved, "0,0");
  await expectGame(saved, "wazir ferz");

  await run("proof");
  const proof = await explorerIn("proof");
  await goTo(proof, "10^100,-1000");
  assert.deepEqual(await coloursAt(proof, [[17, 17]]), [BLACK]);

  await expectGame(await explorerIn("game"), "knight zebra");
});

test("its link names no address, and opens in the command and in another explorer", async () => {
  const game = await explorerIn("game");
  await game.click("#open-share");
  await idle(game);
  await game.click("#link");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+c");
  const link = await game.inputValue("#link");
  await page.keyboard.press("Escape");
  assert.match(link, /^#v=\d+&piece=knight&piece=zebra&/);
  assert.equal(caracole(`terms ${link} -n 20`), caracole("terms knight zebra -n 20"));

  const other = await explorerIn("saved");
  await other.click("#go-text");
  await page.keyboard.press("Control+v");
  await idle(other);
  await expectGame(other, "knight zebra");
});

test("other cells run while it plays a huge board, until Stop", async () => {
  const frame = await explorerIn("saved");
  await enterPlace(frame, "1000000,0");
  await frame.waitForSelector("#stop");
  await run("sum");
  await outputOf("sum").getByText("2084").waitFor();
  await frame.click("#stop");
  await idle(frame);
  assert.match(await frame.innerText("#notice"), /Stopped/);
  await goTo(frame, "0,0");
});

test("it says that it waits for a running cell, and then goes on", async () => {
  await run("busy");
  const frame = await explorerIn("game");
  await enterPlace(frame, "1234");
  const banner = outputOf("game").getByText("Waiting for the kernel");
  await banner.waitFor();
  writeFileSync(join(folder, "enough"), "");
  await banner.waitFor({ state: "hidden" });
  await idle(frame);
  assert.match(await frame.innerText("#inspector"), /1,234/);
  await goTo(frame, "0,0");
});

test("the saved notebook is small, and a reload brings each view back", async () => {
  await chooseFromMenu(page, "File", "docmanager:save");
  const saved = () => readFileSync(join(folder, NOTEBOOK), "utf8");
  await until(() => saved().includes("widget-state+json"));
  assert.ok(saved().length < 60_000, `it has ${saved().length} characters`);

  await page.reload();
  await expectGame(await explorerIn("game"), "knight zebra");
});

test("running a cell again, clearing its output and close() each free its engines", async () => {
  const [server] = /http:[^#]+/.exec(await outputOf("game").innerText());
  const expectFreed = async (name, action) => {
    // Going to a cell is a request to the engine that has the board.
    const frame = await explorerIn(name);
    engines.clear();
    await goTo(frame, "7");
    const paths = [...engines];
    assert.ok((await boardsAt(server, paths)) > 0);
    await action();
    await until(async () => (await boardsAt(server, paths)) === 0);
  };
  await expectFreed("game", () => run("game"));
  await expectFreed("game", async () => {
    await cell("game").locator(".cm-content").click();
    await chooseFromMenu(page, "Edit", "editmenu:clear-current");
  });
  await expectFreed("walk", () => run("close"));
  await cell("walk").locator("iframe").waitFor({ state: "detached" });
});

test("a restarted kernel is named, and running the cell again brings the explorer back", async () => {
  await run("game");
  const frame = await explorerIn("game");
  await chooseFromMenu(page, "Kernel", "kernelmenu:restart");
  await page.click(".jp-Dialog .jp-mod-accept");
  await outputOf("game").getByText("The kernel has stopped or restarted").waitFor();
  await goTo(frame, "5");
  assert.match(await frame.innerText("#notice"), /Run this cell again/);

  await page.getByText("| Idle").waitFor();
  await run("game");
  await until(() => frame.isDetached());
  const fresh = await explorerIn("game");
  await goTo(fresh, "0,0");
  await expectGame(fresh, "knight zebra");
});
