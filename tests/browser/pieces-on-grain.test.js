// Grain close up: the shape of the pieces, and the ground that is still to be played.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BLACK, PAPER, act, open, page, useBrowser, useHost } from "./page.js";
import { coloursAt, nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

const GRAIN = "#v=3&piece=knight&piece=zebra&cells=10000&view=grain&x=0&y=0";

test("pieces on grain have the shape that is chosen", async () => {
  const cornerOfFirstCell = async () => (await coloursAt(page, [[23, 23]]))[0];
  await open(`${host.url}${GRAIN}&zoom=6`);
  assert.equal(await cornerOfFirstCell(), BLACK);
  await act(page.goto(`${host.url}${GRAIN}&zoom=6&shape=circles`));
  assert.notEqual(await cornerOfFirstCell(), BLACK);
});

test("at a move, only ground that every army has passed has grain", async () => {
  // The pieces of these moves are within 10 cells of the centre.
  await open(`${host.url}${GRAIN}&zoom=4&move=300`);
  const [betweenPieces, ...outside] = await coloursAt(page, [
    [8, 8],
    [0, 16 * 12],
    [-16 * 12, 0],
    [16 * 13, 16 * 13],
  ]);
  assert.notEqual(betweenPieces, PAPER);
  assert.deepEqual(outside, [PAPER, PAPER, PAPER]);
});
