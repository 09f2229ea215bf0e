import assert from "node:assert/strict";
import { test } from "node:test";
import { linkIn, readLink } from "../../crates/caracole-explore/web/js/state/link.js";

test("a link cut inside a field's name or an escape is refused", () => {
  for (const end of ["pie", "piece", "piece=", "zoom=", "name=Sea%2", "colour=%"]) {
    assert.throws(() => readLink(`#v=1&piece=knight&${end}`), /cut short/, end);
  }
});

test("a field that a later release may add is ignored", () => {
  assert.deepEqual(readLink("#v=1&piece=knight&glow=3&"), readLink("#v=1&piece=knight"));
});

test("a link is found as mail leaves it, and a game file is not taken for one", () => {
  const hash = "#v=1&piece=knight&piece=zebra";
  for (const text of [hash, ` <https://example.org/${hash}>\r\n`, "file:///a.html#v=1&piece=knight&pie\r\nce=zebra"]) {
    assert.equal(linkIn(text), hash);
  }
  for (const text of ["", "#comment\nversion = 1", "# v=1", '{"version":1}']) assert.equal(linkIn(text), null);
});
