// Files and links that are chosen, dropped or pasted. Both builds run these.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { KNIGHTS, RED, act, download, expectCells, field, goTo, open, page, picture, text } from "./page.js";
import { caracole, cellsOf, coloursAt, folder, idle } from "./support.js";

const bytesOf = (name) => readFileSync(join(folder, name));
const released = (name) => readFileSync(new URL(`../../crates/caracole-cli/tests/data/v1/${name}`, import.meta.url));

async function choose(name, contents = bytesOf(name)) {
  writeFileSync(join(folder, name), contents);
  await page.click("#open-file");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#choose-file")]);
  await act(chooser.setFiles(join(folder, name)));
}

/** Drops or pastes a text, or the bytes of a file with a name. */
async function give(how, contents, name) {
  const deliver = ([how, contents, name]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([new Uint8Array(contents)], name));
    else data.setData("text/plain", contents);
    const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    document.getElementById("board").dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, options));
  };
  await act(page.evaluate(deliver, [how, name ? [...contents] : contents, name]));
}

export function testOpening(host) {
  test("opens game files and links by the button, a drop and a paste", async () => {
    await open(`${host.url}${KNIGHTS}&cells=10000`);
    await choose("game.toml", released("game.toml"));
    assert.match(await text("#legend"), /Stripes/);
    await give("paste", "<https://example.org/#v=1&piece=queen&\n  piece=zebra&cells=961&zoom=4>");
    await expectCells(cellsOf("queen zebra --radius 15"), { scale: 16 });
    await give("drop", released("walk.png"), "walk (1).PNG");
    assert.deepEqual([field("walk"), field("start")], ["zebra", "3"]);
    await give("paste", released("game.png"), "image.png");
    assert.match(await text("#legend"), /Stripes/);
    await page.click("#open-file");
    await page.fill("#pasted", '[[army]]\npiece = "camel"');
    await act(page.click("#open-text button"));
    assert.equal(field("piece"), "camel");
    await act(page.goBack());
    assert.match(await text("#legend"), /Stripes/);
  });

  test("a picture comes back with its size and view", async () => {
    await open(`${host.url}#v=1&piece=knight&piece=zebra&cells=40401&x=-3.25&y=7&zoom=4.5&move=900&shape=circles`);
    const [address, before] = [page.url(), await picture()];
    await page.click("#open-share");
    const saved = await download("#save-picture");
    await page.keyboard.press("Escape");
    await act(page.goto(`${host.url}#v=1&walk=knight`));
    await choose(saved);
    assert.equal(page.url(), address);
    assert.ok((await picture()) === before);

    caracole("place knight alfil --cells 5000 -o whole.png");
    await give("drop", bytesOf("whole.png"), "whole.png");
    assert.equal(await text("#legend-title"), "The first 5,000 cells");
    caracole("render knight alfil --center 30,-20 --radius 9 --move 2500 -o part.png");
    await give("drop", bytesOf("part.png"), "part.png");
    assert.deepEqual(["x", "y", "radius", "move"].map(field), ["30", "-20", "9", "2500"]);
  });

  test("believes a proof only once it is checked", async () => {
    await open(`${host.url}${KNIGHTS}&cells=10000`);
    caracole("prove wazir ferz -o true.json");
    const forged = JSON.parse(bytesOf("true.json"));
    forged.ranks[0] += 1;
    await choose("forged.json", Buffer.from(JSON.stringify(forged)));
    assert.match(await text("#message"), /^Cannot read forged.json/);
    assert.deepEqual([await text("#title"), field("proved")], ["Two knights", null]);
    await choose("true.json");
    assert.match(await text("#result"), /^Proved/);
    await goTo("10^50, 4");
    assert.equal(field("x"), `${10n ** 50n}`);
    await give("drop", released("proof.json"), "proof.json");
    assert.match(await text("#result"), /^Proved/);
  });

  test("a bad file gives a message, and leaves the page as it was", async () => {
    await open(`${host.url}${KNIGHTS}&cells=10000000`);
    const address = page.url();
    for (const [name, contents, cause] of [
      ["empty.toml", Buffer.alloc(0), /empty.toml/],
      ["typo.toml", Buffer.from('[[army]]\npiece = "knigt"'), /knigt/],
      ["cut.png", released("game.png").subarray(0, 40), /not a whole PNG/],
      ["photo.jpg", Buffer.from([255, 216, 255, 224]), /the page opens a game file/],
      ["board.caracole", released("board.caracole"), /caracole explore/],
      ["<b id=planted>.json", Buffer.from("{"), /<b id=planted>.json/],
      ["link.txt", Buffer.from("#v=1&piece=knight&pie"), /cut short/],
      ["huge.json", Buffer.alloc(135e6, " "), /128 MB/],
    ]) {
      await choose(name, contents);
      assert.match(await text("#message"), cause);
    }
    await idle(page);
    assert.deepEqual([page.url(), await coloursAt(page, [[220, 220]])], [address, [RED]]);
  });
}
