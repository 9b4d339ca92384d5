// Runs inside the frame: starts Python from the files that the page sends, then hands each job to the driver.

/* global PYTHON_SOURCES */

import { limitMemory, limitWrites, removeBrowserApis } from "./confine.js";

/** @typedef {import("./sandbox.js").Order} Order */

const SOURCES = "/lib/toolsmith";
const LIBRARIES = "/lib/libraries.zip";
// Compiled code and data files cannot be used from a zip.
const UNPACKED = "/lib/unpacked";

// WebAssembly never gives memory back, so an interpreter that took much of it is not used again.
let bloated = false;

onmessage = ({ ports: [port] }) => {
  /** @type {(kind: import("./sandbox.js").Signal, text?: string) => void} */
  const send = (kind, text = "") => port.postMessage([kind, text]);
  /** @type {ReturnType<typeof start> | undefined} */
  let started;
  port.onmessage = async (/** @type {MessageEvent<Order>} */ { data: { python, files, job } }) => {
    try {
      const { addLibrary, run } = await (started ??= start(python));
      for (const path in python) if (path.startsWith("on-demand/")) addLibrary(python[path]);
      send("loading");
      send("finished", run(job, files, send));
      if (bloated) send("crashed");
    } catch (error) {
      send("crashed", String(error).trim().split("\n").at(-1)?.slice(0, 300));
    }
  };
  send("ready");
};

/** @param {ArrayBuffer} source */
async function importModule(source) {
  try {
    return await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  } catch {
    // WebKit cannot read a Blob in an opaque origin. With a data: URL, Firefox would start Python much more slowly.
    const escaped = new TextDecoder().decode(source).replace(/[%#?\t\r\n]/g, encodeURIComponent);
    return import(`data:text/javascript;charset=utf-8,${escaped}`);
  }
}

/** @param {Order["python"]} python */
async function start(python) {
  /** @type {[typeof import("pyodide"), { default: any }]} */
  const [{ loadPyodide, version }, runtime] = await Promise.all([
    importModule(python["pyodide.mjs"]),
    importModule(python["pyodide.asm.mjs"]),
  ]);

  // Pyodide would only log a failure to compile, and then wait forever.
  const compiled = await WebAssembly.compile(python["pyodide.asm.wasm"]);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: compiled,
    instance: await WebAssembly.instantiate(compiled, imports),
  });
  // It fetches the standard library itself.
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".zip") ? python["python_stdlib.zip"] : null);
  limitMemory(() => (bloated = true));
  const pyodide = await loadPyodide({
    indexURL: "memory://python/",
    createPyodideModule: runtime.default,
    lockFileContents: JSON.stringify({ info: { version, abi_version: "2026_0" }, packages: {} }),
    jsglobals: Object.create(null),
    env: { PYTHONPATH: `${SOURCES}:${LIBRARIES}:${UNPACKED}`, PYTHONDONTWRITEBYTECODE: "1" },
    stdin: () => null,
    stdout() {},
    stderr() {},
    async fsInit(FS) {
      FS.mkdirTree(UNPACKED);
      FS.writeFile(LIBRARIES, new Uint8Array(python["libraries.zip"]));
      for (const [path, source] of Object.entries(PYTHON_SOURCES)) {
        FS.mkdirTree(`${SOURCES}/${path}`.replace(/\/[^/]*$/, ""));
        FS.writeFile(`${SOURCES}/${path}`, source);
      }
    },
  });
  pyodide.unpackArchive(python["pydantic_core.zip"], "zip", { extractDir: UNPACKED });
  for (const name of ["js", "pyodide_js"]) {
    pyodide.unregisterJsModule(name);
    pyodide.pyimport("sys").modules.pop(name, null);
  }
  const driver = pyodide.pyimport("toolsmith_driver");
  const renewWrites = limitWrites(pyodide);
  removeBrowserApis();

  return {
    /** @param {ArrayBuffer} archive */
    addLibrary(archive) {
      renewWrites();
      driver.add_library(archive, UNPACKED);
    },
    /** @type {(job: string, files: Order["files"], send: Function) => string} */
    run(job, files, send) {
      renewWrites();
      return driver.run(job, files, send);
    },
  };
}
