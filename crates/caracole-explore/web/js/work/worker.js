// Runs the WebAssembly engine. The first message has the compiled module, and each later one is a request.
// It is a plain script, since a page that was opened from a disk cannot start a module as a worker.

const REPORT_MILLISECONDS = 100;

/** @type {Promise<{handle(request: Uint8Array): Uint8Array<ArrayBuffer>}> | undefined} */
let explorer;
let lastReport = 0;

/** @param {number} cells The engine calls it, many times a second, in the middle of long work. */
function reportCells(cells) {
  if (performance.now() - lastReport < REPORT_MILLISECONDS) return;
  lastReport = performance.now();
  self.postMessage(cells);
}

/** @param {{module: WebAssembly.Module, bindings: string}} parts */
async function startEngine({ module, bindings }) {
  const engine = await import(bindings);
  await engine.default({ module_or_path: module });
  return engine.Explorer.start();
}

Object.assign(self, { reportCells });
self.onmessage = async ({ data }) => {
  if (!explorer) {
    explorer = startEngine(data);
    return;
  }
  try {
    const { buffer } = (await explorer).handle(data);
    self.postMessage(buffer, { transfer: [buffer] });
  } catch (error) {
    console.error(error);
    self.postMessage(null);
  }
};
