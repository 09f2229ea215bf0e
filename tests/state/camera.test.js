import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../../crates/caracole-explore/web/js/state/camera.js";

const SCREEN = { width: 800, height: 600 };
const VIEWS = [
  { x: 0n, y: 0n, zoom: 6.5 },
  { x: 146_000n, y: 4_112_000n, zoom: 4 },
  { x: -9_000_000n, y: 500n, zoom: -3.25 },
  { x: 10n ** 103n, y: -3n, zoom: 5.8 },
  { x: 0n, y: 0n, zoom: -3000 },
];

test("every flight lands, within a few seconds of frames", () => {
  for (const [from, to] of VIEWS.flatMap((from) => VIEWS.map((to) => [from, to]))) {
    let view = from;
    for (let frame = 0; frame < 480 && view !== to; frame++) view = new Camera(view, SCREEN, false).towards(to, 0.05);
    assert.equal(view, to);
  }
});

test("a zoom keeps the cell under the pointer, however far out that is", () => {
  for (const [view, hex] of VIEWS.slice(0, 4).flatMap((view) => [false, true].map((hex) => [view, hex]))) {
    const before = new Camera(view, SCREEN, hex);
    const after = new Camera(before.zoomedAbout(view.zoom + 1, [123, 457]), SCREEN, hex);
    assert.deepEqual(after.cellAt([123, 457]), before.cellAt([123, 457]));
  }
});
