// Starts a JupyterLab with settings of its own, and works its notebooks. JUPYTER_LAB names the program.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { folder } from "./support.js";

const OWN_FOLDERS = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
const OPTIONS = [
  "--no-browser",
  "--allow-root",
  "--ip=127.0.0.1",
  "--port=0",
  // Each of these would otherwise call on the network.
  "--LabApp.news_url=None",
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  "--LabApp.extension_manager=readonly",
];
const SETTINGS = {
  // Its question would cover a corner of the notebook.
  "@jupyterlab/apputils-extension/notification": { fetchNews: "false" },
  // This makes a saved notebook as large as it can be.
  "@jupyter-widgets/jupyterlab-manager/plugin": { saveState: true },
};

export async function jupyterLab() {
  const token = randomUUID();
  const env = { ...process.env, JUPYTER_TOKEN: token };
  for (const name of OWN_FOLDERS) env[name] = join(folder, name);
  for (const [name, settings] of Object.entries(SETTINGS)) {
    const path = join(env.JUPYTER_CONFIG_DIR, "lab/user-settings", `${name}.jupyterlab-settings`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(settings));
  }
  const child = spawn(process.env.JUPYTER_LAB, OPTIONS, { cwd: folder, env, stdio: ["ignore", "ignore", "pipe"] });
  const origin = await new Promise((resolve, reject) => {
    const log = [];
    createInterface(child.stderr).on("line", (line) => {
      log.push(line);
      const [address] = /http:\/\/127\.0\.0\.1:[1-9]\d*/.exec(line) ?? [];
      if (address) resolve(address);
    });
    child.on("error", reject);
    child.on("close", () => reject(new Error(log.join("\n"))));
  });
  return {
    origin,
    addressOf: (name) => `${origin}/lab/tree/${name}?token=${token}`,
    close: () => child.kill() && once(child, "exit"),
  };
}

export function writeNotebook(name, sources) {
  const cells = sources.map((source, index) => ({
    cell_type: "code",
    id: `cell-${index}`,
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  writeFileSync(join(folder, name), JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }));
}

export const cellAt = (page, index) => page.locator(`.jp-Cell[data-windowed-list-index="${index}"]`);

export async function runCell(page, index) {
  await cellAt(page, index).locator(".cm-content").click();
  await page.keyboard.press("Control+Enter");
}

export async function chooseFromMenu(page, menu, command) {
  await page.getByRole("menuitem", { name: menu, exact: true }).click();
  await page.locator(`.lm-Menu [data-command="${command}"]`).click();
}
