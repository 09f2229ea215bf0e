// Starts the two builds and a browser. CARACOLE names the binary, SITE the static site and CHROMIUM the browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "caracole-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function caracole(line) {
  return execFileSync(process.env.CARACOLE, line.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export async function nativeServer(...words) {
  const options = { cwd: folder, stdio: ["ignore", "pipe", "ignore"] };
  const anyPort = words.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(process.env.CARACOLE, ["explore", "--no-open", ...anyPort, ...words], options);
  const [address] = await once(child.stdout, "data");
  return { url: `${address}`.trim(), close: () => child.kill() && once(child, "exit") };
}

/** A plain host, under a sub-path, that does not even know the type of WebAssembly. */
export async function staticHost() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer((request, response) => {
    try {
      const name = request.url.match(/^\/some\/path\/(.*)/)[1] || "index.html";
      const contents = readFileSync(join(process.env.SITE, name));
      response.writeHead(200, { "content-type": types[extname(name)] ?? "application/octet-stream" }).end(contents);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/some/path/`, close: () => server.close() };
}

/** The one-file explorer, far from the rest of the site. */
export function oneFile() {
  const path = join(folder, "mailed to a class.html");
  copyFileSync(join(process.env.SITE, "caracole.html"), path);
  return pathToFileURL(path).href;
}

const UNWANTED_FEATURES = [
  // Each new window would start renderers for its address bar, which takes longer than opening the explorer.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "SpareRendererForSitePerProcess",
  // This list replaces Playwright's, so it repeats those that upset automation or call on the network.
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
];

export function launch() {
  const args = ["--disable-background-networking", `--disable-features=${UNWANTED_FEATURES}`];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/** Waits until nothing is being played, fetched or drawn. */
export async function idle(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForSelector("#stage[aria-busy=false]", { timeout: 120_000 });
}

/** The colours at points given in pixels from the middle of the board, with y up. */
export function coloursAt(page, points) {
  return page.evaluate((points) => {
    const canvas = document.getElementById("board");
    const [{ width, height }, box] = [canvas, canvas.getBoundingClientRect()];
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const ratio = width / box.width;
    return points.map(([x, y]) => {
      const at = 4 * (Math.floor(height / 2 - y * ratio) * width + Math.floor(width / 2 + x * ratio));
      return `#${[...data.slice(at, at + 3)].map((value) => value.toString(16).padStart(2, "0")).join("")}`;
    });
  }, points);
}

/** Rows of x, y, army and move, as the command line has them. */
export function cellsOf(game) {
  caracole(`place ${game} -o cells.csv`);
  const rows = readFileSync(join(folder, "cells.csv"), "utf8").trim().split("\n").slice(1);
  return rows.map((row) => row.split(",").slice(1).map(Number));
}
