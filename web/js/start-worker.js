/**
 * Downloads the worker's WebAssembly while the worker itself is starting, and then hands it over.
 * @param {string} folder Its URL.
 */
export function startWorker(folder) {
  const worker = new Worker(`${folder}/worker.js`, { type: "module" });
  WebAssembly.compileStreaming(fetch(`${folder}/toolsmith-worker_bg.wasm`)).then(
    (module) => worker.postMessage(module),
    () => worker.dispatchEvent(new Event("error")),
  );
  return worker;
}
