// Runs inside the frame: starts Python from the files that the page sends, then hands each job to the driver.

/* global PYTHON_SOURCES */

import { limitMemory, limitWrites, removeBrowserApis } from "./confine.js";

/** @typedef {import("./sandbox.js").Order} Order */

const SOURCES = "/lib/toolsmith";
const LIBRARIES = "/lib/libraries.zip";

// WebAssembly never gives memory back, so an interpreter that took much of it is not used again.
let bloated = false;

onmessage = ({ ports: [port] }) => {
  /** @type {(kind: import("./sandbox.js").Signal, text?: string) => void} */
  const send = (kind, text = "") => port.postMessage([kind, text]);
  /** @type {ReturnType<typeof start> | undefined} */
  let started;
  port.onmessage = async (/** @type {MessageEvent<Order>} */ { data: { python, files, job } }) => {
    try {
      const run = await (started ??= start(python));
      send("loading");
      send("finished", run(job, files, send));
      if (bloated) send("crashed");
    } catch (error) {
      send("crashed", String(error).trim().split("\n").at(-1)?.slice(0, 300));
    }
  };
};

/** @param {Order["python"]} python */
async function start(python) {
  /** @param {string} name */
  const load = (name) => import(URL.createObjectURL(new Blob([python[name]], { type: "text/javascript" })));
  /** @type {[typeof import("pyodide"), { default: any }]} */
  const [{ loadPyodide, version }, runtime] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);

  // Pyodide fetches its two large files itself.
  globalThis.fetch = async (url) =>
    new Response(python[String(url).replace(/.*\//, "")], { headers: { "content-type": "application/wasm" } });
  limitMemory(() => (bloated = true));
  const pyodide = await loadPyodide({
    indexURL: "memory://python/",
    createPyodideModule: runtime.default,
    lockFileContents: JSON.stringify({ info: { version, abi_version: "2026_0" }, packages: {} }),
    jsglobals: Object.create(null),
    env: { PYTHONPATH: `${SOURCES}:${LIBRARIES}`, PYTHONDONTWRITEBYTECODE: "1" },
    stdin: () => null,
    stdout() {},
    stderr() {},
    async fsInit(FS) {
      FS.writeFile(LIBRARIES, new Uint8Array(await python["libraries.zip"].arrayBuffer()));
      for (const [path, source] of Object.entries(PYTHON_SOURCES)) {
        FS.mkdirTree(`${SOURCES}/${path}`.replace(/\/[^/]*$/, ""));
        FS.writeFile(`${SOURCES}/${path}`, source);
      }
    },
  });
  pyodide.unpackArchive(await python["pydantic_core.zip"].arrayBuffer(), "zip", { extractDir: SOURCES });
  for (const name of ["js", "pyodide_js"]) {
    pyodide.unregisterJsModule(name);
    pyodide.pyimport("sys").modules.pop(name, null);
  }
  const driver = pyodide.pyimport("toolsmith_driver");
  const renewWrites = limitWrites(pyodide);
  removeBrowserApis();

  /** @type {(job: string, files: Order["files"], send: Function) => string} */
  return (job, files, send) => {
    renewWrites();
    return driver.run(job, files, send);
  };
}
