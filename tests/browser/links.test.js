// The page takes a link as the command line does, since one reader serves both.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KNIGHTS, act, field, open, page, press, text, unfold, useBrowser, useHost } from "./page.js";
import { nativeServer } from "./support.js";

const host = useHost(nativeServer);
useBrowser();

test("a field may be spelled in any case, with or without its hyphen, and a stray one is ignored", async () => {
  await open(`${host.url}${KNIGHTS}&cells=9`);
  for (const [given, written] of [
    ["#v=1&walk=knight&within=4&step-back=1", "#v=3&walk=knight&within=4&step-back=true"],
    ["#v=1&walk=zebra&within=4&stepback=true", "#v=3&walk=zebra&within=4&step-back=true"],
    ["#v=1&piece=zebra&cells=9&utm", "#v=3&piece=zebra&cells=9"],
    ["#v=1&piece=knight&cells=7&Board=hex", "#v=3&piece=knight&board=hex&cells=7"],
  ]) {
    await act(page.goto(host.url + given));
    assert.deepEqual([page.url(), await page.isVisible("#message")], [host.url + written, false]);
  }
});

test("a near miss is refused by name, and the board stays", async () => {
  await open(`${host.url}#v=1&piece=zebra&cells=9`);
  const address = page.url();
  await act(page.goto(`${host.url}${KNIGHTS}&attack=none`));
  assert.match(await text("#message"), /unknown field 'attack'; did you mean 'attacks'\?/);
  assert.equal(page.url(), address);
});

test("a bound that is raised after a reload finds the size that was chosen", async () => {
  await open(`${host.url}${KNIGHTS}&within=3&cells=10000`);
  await act(page.reload());
  assert.equal(field("cells"), "10000");
  await unfold();
  await page.click("#editor summary");
  await page.click("#more-rules summary");
  await page.fill("#within", "10");
  await press("Tab");
  assert.match(await text("#legend-title"), /441 cells/);
});

test("a message names a rule by its control", async () => {
  await open(`${host.url}#v=1&piece=zebra&cells=9`);
  await act(page.goto(`${host.url}#v=3&piece=rook&board=rows:9`));
  assert.match(await text("#message"), /bound it with “The last ring or row”/);
});
