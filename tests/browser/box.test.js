// Dragging a box, to zoom to it or to save it as a picture.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  BLACK,
  KNIGHTS,
  PAPER,
  PHONE,
  RED,
  act,
  download,
  field,
  fromMiddle,
  open,
  page,
  press,
  swipe,
  text,
  useBrowser,
  useHost,
} from "./page.js";
import { caracole, folder, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

async function drag(from, to) {
  await page.mouse.move(...(await fromMiddle(...from)));
  await page.mouse.down();
  await page.mouse.move(...(await fromMiddle(...to)), { steps: 4 });
  await act(page.mouse.up());
}

/** A saved picture's size, and its colours at some pixels. */
function readPicture(name, pixels) {
  const read = async ([bytes, pixels]) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    const colourAt = ([x, y]) => `#${new Uint8Array(data.buffer, 4 * (y * image.width + x), 3).toHex()}`;
    return { size: [image.width, image.height], colours: pixels.map(colourAt) };
  };
  return page.evaluate(read, [readFileSync(join(folder, name)).toString("base64"), pixels]);
}

test("a box that is dragged with Shift takes whole cells, and the view zooms to it", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1e6&x=0&y=0&zoom=2`);
  await page.keyboard.down("Shift");
  await drag([40, 80], [200, 0]);
  await page.keyboard.up("Shift");
  assert.deepEqual([await text("#box-text"), field("x")], ["41 by 21 cells", "0"]);
  await act(page.click("#zoom-to-box"));
  const { width } = await page.locator("#board").boundingBox();
  assert.deepEqual([field("x"), field("y"), Math.round(width / 2 ** field("zoom"))], ["30", "10", 41]);
  assert.ok(await page.isHidden("#box-card"));
});

test("a finger drags a box once the button is pressed, and moves the board again afterwards", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1e6&x=0&y=0&zoom=2`, { ...PHONE, folded: true });
  const path = await Promise.all(
    [
      [-40, 40],
      [0, 20],
      [40, 0],
    ].map((spot) => fromMiddle(...spot)),
  );
  await page.tap("#select-box");
  await swipe(path);
  assert.deepEqual([await text("#box-text"), field("x")], ["21 by 11 cells", "0"]);
  await page.tap("#drop-box");
  await swipe(path);
  assert.deepEqual([field("x"), await page.isVisible("#box-card")], ["-20", false]);
});

test("a box is saved at any size with every cell in place, and its command draws the same cells", async () => {
  // Its cells are far smaller than the screen's pixels, and the picture is drawn in several parts.
  await open(`${host.url}${KNIGHTS}&cells=1e7&x=0&y=0&zoom=-2`);
  await press("b");
  await drag([-200, 12], [190, -10]);
  await page.click("#save-box");
  const [window] = /--window \S+/.exec(await page.inputValue("#command"));
  assert.equal(window, "--window -800,-40,760,48");
  caracole(`render ${window} -o box.csv`);
  const rows = readFileSync(join(folder, "box.csv"), "utf8").trim().split("\n").slice(1);
  const cells = rows.map((row) => row.split(",").slice(1).map(Number));
  for (const side of [1, 3]) {
    await page.fill("#picture-width", `${1561 * side}`);
    // Opposite corners of a cell in turn, so that a blurred or shifted edge would show.
    const pixels = cells.map(([x, y], index) => [x + 800, 48 - y].map((at) => side * at + (index % 2) * (side - 1)));
    const { size, colours } = await readPicture(await download("#save-picture"), pixels);
    assert.deepEqual(size, [1561 * side, 89 * side]);
    assert.deepEqual(cells.filter(([, , army], index) => colours[index] !== [PAPER, BLACK, RED][army]).slice(0, 5), []);
  }
  const command = await page.inputValue("#command");
  assert.match(command, / --size 4683x267 /);
  caracole(command.replace("caracole ", ""));
  assert.deepEqual((await readPicture("board.png", [])).size, [4683, 267]);
});

test("the view is saved at the size that is typed, and one that no browser can make is refused", async () => {
  await open(`${host.url}${KNIGHTS}&cells=1e7`);
  await page.click("#open-share");
  await page.fill("#picture-height", "2500");
  const width = Number(await page.inputValue("#picture-width"));
  const corners = [300, 2200].map((y) => [Math.round(width / 2) - 900, y]);
  assert.deepEqual(await readPicture(await download("#save-picture"), corners), {
    size: [width, 2500],
    colours: [RED, BLACK],
  });
  await page.fill("#picture-width", "40000");
  await act(page.click("#save-picture"));
  assert.match(await text("#message"), /at most 32,767 pixels a side/);
  assert.match(await page.inputValue("#command"), / --size 40000x/);
});

test("the command of a long strip draws its top, and that of a marked view has the marks", async () => {
  await open(`${host.url}#v=3&piece=knight&piece=knight&board=rows:100&cells=1e6`);
  await page.click("#open-share");
  caracole((await page.inputValue("#command")).replace("caracole ", ""));
  const [width, height] = (await readPicture("board.png", [])).size;
  assert.ok(Math.abs(width / height - 1) < 0.1, `${width} by ${height}`);
  await act(page.goto(`${host.url}${KNIGHTS}&cells=1e4&move=9&closed=1`));
  await page.click("#open-share");
  const command = await page.inputValue("#command");
  assert.match(command, / --attacked /);
  caracole(command.replace("caracole ", ""));
});
