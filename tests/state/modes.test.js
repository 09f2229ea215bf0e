import assert from "node:assert/strict";
import { test } from "node:test";
import { modes } from "../../crates/caracole-explore/web/js/panel/modes.js";

test("a preset goes by its pieces, unless it is a variant", () => {
  for (const [name, pieces, rules, title] of [
    ["knight-zebra", ["knight", "zebra"], {}, "Knight and zebra"],
    ["double-turn", ["knight", "zebra"], { more: { turns: "1,2,2" } }, "Double turn"],
    ["two-in-rotation", ["knight/zebra", "knight"], {}, "Two in rotation"],
    ["hex-pinwheel", ["wazir", "1,2"], { board: "hex" }, "Hex pinwheel"],
  ]) {
    const game = { army: pieces.map((piece) => ({ piece })), attacks: "others", board: "square", ...rules };
    const all = modes({ presets: [{ name, group: "Games", game }] });
    assert.equal(all.find((mode) => mode.name === name).title, title);
  }
});
