// Back, in a Chromium whose back/forward cache is on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KNIGHTS, useHost } from "./page.js";
import { act, field, leaveAndReturn, open, page, text, usePuppet } from "./puppet.js";
import { nativeServer, staticHost } from "./support.js";

const hosts = { server: useHost(nativeServer), ...(process.env.SITE && { worker: useHost(staticHost) }) };
// As under Playwright: Chromium's sandbox does not start as root, which is how containers run.
usePuppet({ executablePath: process.env.CHROMIUM, args: ["--no-sandbox"] });

for (const [engine, host] of Object.entries(hosts)) {
  test(`a page that Back takes from the cache works on, with its engine in a ${engine}`, async () => {
    await open(`${host.url}${KNIGHTS}&cells=10201&x=3&y=0&zoom=5&move=40`);
    const picture = () => page.$eval("#board", (canvas) => canvas.toDataURL());
    const before = await picture();
    await act(leaveAndReturn(`${host.url}icon.svg`));
    assert.ok((await picture()) === before);
    await act(page.keyboard.press("Space"));
    assert.deepEqual([await field("move"), await text("#notice-text")], ["41", ""]);
    assert.match(await text("#move"), /^Move 41 /);
  });
}
