// Files and links that are chosen, dropped or pasted. Both builds run these.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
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

/** Drags a file or a folder from the disk onto the board. */
async function dropFromDisk(path) {
  const session = await page.context().newCDPSession(page);
  const { x, y } = await page.locator("#board").boundingBox();
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: x + 99, y: y + 99, data });
  }
  await idle(page);
}

async function typeIn(words) {
  await page.click("#open-file");
  await page.fill("#pasted", words);
  await act(page.click("#open-text button"));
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
    await typeIn('[[army]]\npiece = "camel"');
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

  test("a picture of a proof comes back with its view however far that is, and is proved again", async () => {
    caracole("prove wazir ferz -o far.json");
    await open(`${host.url}${KNIGHTS}&cells=10000`);
    for (const radius of [10n ** 9n, 10n ** 30n]) {
      caracole(`render far.json --radius ${radius} --size 60 -o far.png`);
      await choose("far.png");
      assert.match(await text("#result"), /^Proved/);
      assert.equal(field("radius"), `${radius}`);
    }
  });

  test("opens a link among other words, and the command line that it offers", async () => {
    const fields = "#v=3&piece=knight&piece=zebra&board=hex&cells=1261&x=3&y=-2&zoom=5&move=40&shape=circles";
    await open(`${host.url}#v=3&walk=knight`);
    await typeIn(`Have you seen https://example.org/${fields}?\nAda`);
    assert.equal(new URL(page.url()).hash, fields);

    await page.click("#open-share");
    const command = await page.inputValue("#command");
    await page.keyboard.press("Escape");
    await act(page.goto(`${host.url}#v=3&walk=knight`));
    await typeIn(command);
    assert.deepEqual(["board", "x", "y", "move", "shape"].map(field), ["hex", "3", "-2", "40", "circles"]);
  });

  test("a folder is called one, and a file from it opens", async () => {
    mkdirSync(join(folder, "games"), { recursive: true });
    writeFileSync(join(folder, "games/camel.toml"), '[[army]]\npiece = "camel"');
    await open(`${host.url}${KNIGHTS}&cells=10000`);
    await dropFromDisk(join(folder, "games"));
    assert.match(await text("#message"), /^“games” is a folder\. Open a file from inside it/);
    await dropFromDisk(join(folder, "games/camel.toml"));
    assert.equal(field("piece"), "camel");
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
      ["photo.jpg", Buffer.from([255, 216, 255, 224]), /it is a JPEG.*the page opens a game file/],
      ["note.txt", Buffer.from("Dear Ada"), /neither a game file nor a link/],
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
