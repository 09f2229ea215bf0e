// A survey's gallery, from a disk and from the server.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { caracole, folder, idle, launch, nativeServer } from "./support.js";

test("the atlas filters, sorts and links into the explorer", async (context) => {
  caracole("survey --pieces wazir knight+camel --radius 150 --prove-cells 0 -o atlas");
  caracole("survey --pieces wazir knight+camel --shard 1/3 -o atlas");
  const [browser, host] = [await launch(), await nativeServer("atlas")];
  context.after(() => (host.close(), browser.close()));
  const page = await browser.newPage();
  // A card is laid out, and its picture fetched, only once a frame finds it in view. Until then it has no `innerText`.
  const titles = () => page.locator("article h2").allTextContents();

  await page.goto(pathToFileURL(join(folder, "atlas/index.html")).href);
  assert.equal((await titles()).length, 4);
  await page.waitForFunction(() => document.images[0].complete);
  assert.equal(await page.evaluate(() => document.images[0].naturalWidth), 320);
  await page.selectOption("#order", "-disorder");
  const disorder = await page
    .locator("article")
    .evaluateAll((cards) => cards.map((it) => JSON.parse(it.dataset.keys).disorder));
  assert.ok(disorder[0] > 0 && disorder.every((value, index) => !index || value <= disorder[index - 1]));
  await page.selectOption("#class", "proved");
  assert.deepEqual((await titles()).sort(), ["knight+camel knight+camel", "wazir wazir"]);
  await page.selectOption("#shape", "uniform");
  await page.reload();
  assert.deepEqual(await titles(), ["wazir wazir"]);
  assert.match(await page.locator("article").textContent(), /uniform/);

  await page.goto(host.url);
  await page.fill("#words", "wazir wazir");
  assert.deepEqual(await titles(), ["wazir wazir"]);
  await page.fill("#words", "camel");
  const filtered = await titles();
  assert.deepEqual([filtered.length, filtered[0]], [3, "wazir knight+camel"]);
  await page.click("text=Explore");
  await page.waitForSelector("#stage");
  await idle(page);
  assert.equal(await page.innerText("#about h2"), "Wazir and knight+camel");
  await page.goBack();
  await page.waitForFunction(() => document.querySelectorAll("article").length === 3);
  assert.deepEqual([await page.inputValue("#words"), await titles()], ["camel", filtered]);
});

test("the atlas keeps its pictures' shapes, reads a list of pieces, and remembers its filter", async (context) => {
  caracole("survey --pieces knight ferz 2,5 --board half-plane --radius 60 -o arches");
  const browser = await launch();
  context.after(() => browser.close());
  const page = await browser.newPage();
  const pieces = async () =>
    (await page.locator("article h2").allTextContents()).map((title) => title.split(" --")[0]).sort();
  await page.goto(pathToFileURL(join(folder, "arches/index.html")).href);

  await page.waitForFunction(() => document.images[0].complete);
  const [isWide, fit] = await page
    .locator("img")
    .first()
    .evaluate((image) => [image.naturalWidth > 1.5 * image.naturalHeight, getComputedStyle(image).objectFit]);
  assert.deepEqual([isWide, fit], [true, "contain"]);

  for (const words of ["knight, ferz", "Knight,ferz", "knight and ferz"]) {
    await page.fill("#words", words);
    assert.deepEqual(await pieces(), ["ferz knight", "knight ferz"], words);
  }
  await page.fill("#words", "2,5, ferz");
  await page.selectOption("#order", "-empty");
  await page.reload();
  assert.deepEqual([await page.inputValue("#words"), await page.inputValue("#order")], ["2,5, ferz", "-empty"]);
  assert.deepEqual(await pieces(), ["2,5 ferz", "ferz 2,5"]);
});
