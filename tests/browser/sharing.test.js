// What is shared is what is on show, and a board outlasts whatever goes wrong beside it.

import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { KNIGHTS, act, close, download, expectCells, field, open, page, text, useBrowser, useHost } from "./page.js";
import { caracole, cellsOf, folder, idle, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

const fieldsOf = (link) => new URLSearchParams(link.split("#")[1]);
const viewIn = (name) => /caracole:view\0{5}([\w=&.-]+)/.exec(readFileSync(join(folder, name), "latin1"))[1];

async function shared() {
  await act(page.click("#open-share"));
  const picture = viewIn(await download("#save-picture"));
  return { link: fieldsOf(await page.inputValue("#link")), command: await page.inputValue("#command"), picture };
}

test("a growing board is held while it is shared, and then grows on", async () => {
  await open(`${host.url}${KNIGHTS}&cells=121`);
  await page.goto(`${host.url}#v=1&piece=knight&piece=zebra&piece=antelope&attacks=previous&cells=1e14`);
  await page.waitForFunction(() => /Blue/.test(document.getElementById("legend").innerText));
  await page.waitForFunction(() => /\d,\d{3},\d{3}/.test(document.getElementById("legend").innerText));
  const { link, command, picture } = await shared();
  const cells = link.get("cells");
  assert.ok(+cells < 1e13 && command.includes(`--cells ${cells} `) && picture.includes(`cells=${cells}`), command);
  await page.keyboard.press("Escape");
  await page.waitForFunction((cells) => +new URLSearchParams(location.hash).get("cells") > +cells, cells);
});

test("a board that is playing is shared at one move", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1000000&move=500`);
  await page.click("#play");
  await page.waitForFunction(() => !/^Move 500 /.test(document.getElementById("move").innerText));
  const { link, command, picture } = await shared();
  const move = link.get("move");
  assert.ok(+move > 500 && command.includes(`--move ${move} `) && picture.includes(`move=${move}`), command);
  assert.ok((await text("#move")).replaceAll(",", "").startsWith(`Move ${move} `));
});

test("Back closes the dialog, which was about another board", async () => {
  await open(`${host.url}${KNIGHTS}&cells=121`);
  await act(page.goto(`${host.url}#v=1&piece=zebra&cells=121`));
  await page.click("#open-share");
  await act(page.goBack());
  assert.ok(await page.isHidden("#share"));
  assert.match((await shared()).command, /place knight knight --cells 121/);
});

test("the first label travels with a link, a file and terms", async () => {
  await open(`${host.url}#v=2&walk=knight&prefer=prime&first=0`);
  await page.click("#editor summary");
  await page.fill("#start", "1");
  await act(page.keyboard.press("Enter"));
  await page.waitForFunction(() => location.hash.includes("start=1"));
  await act(page.reload());
  await page.click("#open-share");
  const terms = readFileSync(join(folder, await download("#terms button")), "utf8");
  assert.equal(terms, caracole("terms --walk knight --prefer prime --first 0 --start 1 -n 10000 --format bfile"));

  await act(page.goto(`${host.url}#v=3&piece=knight&piece=knight&first=1&cells=121`));
  await page.click("#open-share");
  assert.equal(caracole(`terms ${await download("#save-game")} -n 3`), "1, 3, 6\n");
});

test("a file that is dragged over the board opens wherever it is let go", async () => {
  caracole("place zebra camel -o dragged.toml");
  await open(`${host.url}${KNIGHTS}&cells=121`);
  const [browser, box] = [await page.context().newCDPSession(page), await page.locator("#board").boundingBox()];
  const data = { items: [], files: [join(folder, "dragged.toml")], dragOperationsMask: 1 };
  const drag = (type, step) =>
    browser.send("Input.dispatchDragEvent", { type, x: box.x + 99 + step, y: box.y + 99, data });
  for (const steps of [1, 2, 3]) {
    await act(page.goto(`${host.url}${KNIGHTS}&cells=${121 + steps}`));
    await drag("dragEnter", 0);
    for (let step = 0; step < steps; step++) {
      await act(drag("dragOver", step));
      assert.equal(await page.locator("body.dropping").count(), 1);
    }
    await drag("drop", steps);
    await page.waitForFunction(() => location.hash.includes("piece=zebra"));
    assert.equal(await page.locator("body.dropping").count(), 0);
  }
});

test("an analysis that crashes its engine leaves the board alone", async () => {
  await open(`${host.url}#v=1&piece=wazir&cells=9`);
  let crashes = 0;
  await page.route("**/internal/engine/*", (route) =>
    route.request().postData()?.startsWith('{"analyse"') && ++crashes
      ? route.fulfill({ status: 204 })
      : route.continue(),
  );
  await act(page.goto(`${host.url}${KNIGHTS}&cells=1849&zoom=3`));
  await expectCells(cellsOf("--radius 21"), { scale: 8 });
  assert.ok(crashes > 0 && (await page.isHidden("#analysis")) && (await page.isHidden("#notice")));
});

test("a saved board that has been moved is played afresh", async () => {
  caracole("place knight zebra --radius 20 -o moving.caracole");
  const server = await nativeServer("moving.caracole");
  try {
    await open(server.url);
    await close();
    renameSync(join(folder, "moving.caracole"), join(folder, "moved.caracole"));
    await open(`${server.url}#v=1&piece=knight&piece=zebra&cells=1681&zoom=3`);
    await idle(page);
    await expectCells(cellsOf("knight zebra --radius 20"), { scale: 8 });
    assert.equal(field("cells"), "1681");
  } finally {
    await server.close();
  }
});

test("the terms are those of the move on show", async () => {
  for (const [link, terms] of [
    ["piece=knight&piece=knight&cells=100&move=7", "1 0\n2 2\n3 5\n4 9\n"],
    ["walk=knight&move=2", "1 1\n2 10\n3 3\n"],
  ]) {
    await open(`${host.url}#v=1&${link}`);
    await act(page.click("#open-share"));
    assert.equal(readFileSync(join(folder, await download("#terms button")), "utf8"), terms);
    await act(page.keyboard.press("Escape"));
  }
});
