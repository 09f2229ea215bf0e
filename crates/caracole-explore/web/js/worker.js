// Runs the WebAssembly engine. The first message is the compiled module, and each later one a request.

/** @type {Promise<{handle(request: string): Uint8Array<ArrayBuffer>}> | undefined} */
let explorer;

/** @param {WebAssembly.Module} module */
async function start(module) {
  const bindings = await import(new URL("../wasm/engine.js", import.meta.url).href);
  await bindings.default({ module_or_path: module });
  return bindings.Explorer.start();
}

self.onmessage = async ({ data }) => {
  if (!explorer) {
    explorer = start(data);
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
