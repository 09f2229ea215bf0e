// What depends on how the page reaches its engine, through a server or a worker. Both builds run these.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BLACK, BLUE, KNIGHTS, PAPER, RED, act, download, field, goTo, open, page, text } from "./page.js";
import { caracole, coloursAt } from "./support.js";

export function testTransport(host) {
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

  test("grows when zoomed out, stops when told, and cancels on a new setting", async () => {
    await open(`${host.url}${KNIGHTS}&cells=10000`);
    await page.mouse.move(800, 350);
    await act(page.mouse.wheel(0, 300));
    assert.ok(field("cells") > 40000);
    await page.selectOption("#mode", "five-knights");
    await page.selectOption("#size", "10000000000");
    await act(page.click("#stop"));
    assert.ok(field("cells") < 1e10 && (await text("#legend-title")).includes((+field("cells")).toLocaleString("en")));
    await page.selectOption("#size", "10000000000");
    await page.waitForSelector("#stop");
    await act(page.selectOption("#mode", "walk zebra"));
    assert.match(await text("#result"), /Cells\s+4,634\s+Moves\s+4,633\s+Final cell\s+4,698\s+Highest cell\s+7,416/);
    assert.ok(await page.isHidden("#size"));
  });

  test("leaps to the size that is chosen, and draws and counts it as the command does", async () => {
    await open(`${host.url}${KNIGHTS}&piece=knight&cells=10000`);
    await act(page.selectOption("#size", "100000000000000"));
    const json = caracole(`place three-knights --cells ${field("cells")} --json`);
    for (const { count } of JSON.parse(json).armies)
      assert.ok((await text("#legend")).includes(count.toLocaleString("en")));
    const sectors = [
      [150, 150],
      [-100, 200],
      [-150, -150],
    ];
    assert.deepEqual(await coloursAt(page, sectors), [RED, BLUE, BLACK]);
    await goTo("4000000,3000000");
    assert.match(await text("#inspector"), /Red/);
    assert.deepEqual(await coloursAt(page, [[17, 17]]), [RED]);
  });

  test("a game that has settled goes to 10^100 with no proof", async () => {
    await open(`${host.url}${KNIGHTS}&cells=10000`);
    await act(page.selectOption("#size", "1000000000000"));
    assert.match(await text("#result"), /settled for ever/);
    await goTo("10^100,-1000");
    assert.equal(field("x"), `${10n ** 100n}`);
    assert.deepEqual(await coloursAt(page, [[17, 17]]), [BLACK]);
  });

  test("a long search for a proof shows that it is alive, and stops when told", async () => {
    await open(`${host.url}#v=1&piece=alfil&piece=antelope&cells=10000`);
    await page.click("#prove");
    const placeAfter = async (last) => {
      const moved = (last) => {
        const place = /at cell (.*)/.exec(document.getElementById("work-text").textContent)?.[1];
        return place !== last && place;
      };
      return (await page.waitForFunction(moved, last)).jsonValue();
    };
    await placeAfter(await placeAfter(await placeAfter()));
    await act(page.click("#stop"));
    assert.equal(await text("#prove"), "Prove");
  });

  test("proves two zebras, and then lands on the right cell at 10^100", async () => {
    await open(`${host.url}#v=1&piece=zebra&piece=zebra&cells=10000`);
    await act(page.click("#prove"));
    assert.match(await text("#result"), /ring 945[^]*Black holds every cell above/);
    await page.click("#open-share");
    const proof = await download("#save-proof");
    await page.keyboard.press("Escape");
    for (const [asked, flag] of [
      ["10^100", "--label 10^100"],
      ["10^100,-3", "--at 10^100,-3"],
    ]) {
      await goTo(asked);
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
      [BLACK, RED],
    );
  });
}
