// Runs inside the frame: starts Python from the files that the page sends, then hands each job to the driver.

/* global PYTHON_SOURCES */

import { XzReadableStream } from "xz-decompress";
import { Arrivals } from "./arrivals.js";
import { limitMemory, limitWrites, removeBrowserApis } from "./confine.js";

/** @typedef {import("./sandbox.js").Order} Order */

const SOURCES = "/lib/toolsmith";
const LIBRARIES = "/lib/libraries.zip";
// Compiled code and data files cannot be used from a zip.
const UNPACKED = "/lib/unpacked";
/** What Pydantic and requests take from the standard library, and is slow to import. */
const USUAL_MODULES = ["dataclasses", "decimal", "http.cookiejar", "importlib.metadata", "unittest.mock", "uuid"];

// WebAssembly never gives memory back, so an interpreter that took much of it is not used again.
let bloated = false;

const arrivals = new Arrivals();

onmessage = ({ ports: [port] }) => {
  /** @type {(kind: import("./sandbox.js").Signal, text?: string) => void} */
  const send = (kind, text = "") => port.postMessage([kind, text]);
  const started = start();
  // The first job reports a failure to start.
  started.catch(() => {});
  port.onmessage = async (/** @type {MessageEvent<Order | { path: string, contents: ArrayBuffer }>} */ { data }) => {
    if ("path" in data) return arrivals.add(data.path, data.contents);
    try {
      const { addLibrary, run } = await started;
      for (const archive of arrivals.takeRest()) addLibrary(archive);
      send("loading");
      send("finished", run(data.job, data.files, send));
      if (bloated) send("crashed");
    } catch (error) {
      send("crashed", String(error).trim().split("\n").at(-1)?.slice(0, 300));
    }
  };
  send("ready");
};

/**
 * Hosts compress poorly or not at all, so Python's own files come as xz.
 * @param {string} name
 */
async function unpacked(name) {
  const compressed = new Response(await arrivals.take(`${name}.xz`));
  const stream = new XzReadableStream(/** @type {ReadableStream} */ (compressed.body));
  return new Response(stream).arrayBuffer().catch(() => Promise.reject(`\`${name}.xz\` is damaged.`));
}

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

async function start() {
  // Pyodide would only log a failure to compile, and then wait forever.
  const compiled = await WebAssembly.compile(await unpacked("pyodide.asm.wasm"));
  /** @type {[typeof import("pyodide"), { default: any }]} */
  const [{ loadPyodide, version }, runtime] = await Promise.all([
    unpacked("pyodide.mjs").then(importModule),
    unpacked("pyodide.asm.mjs").then(importModule),
  ]);

  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: compiled,
    instance: await WebAssembly.instantiate(compiled, imports),
  });
  // It fetches the standard library itself.
  const stdlib = await unpacked("python_stdlib.zip");
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".zip") ? stdlib : null);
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
      for (const [path, source] of Object.entries(PYTHON_SOURCES)) {
        FS.mkdirTree(`${SOURCES}/${path}`.replace(/\/[^/]*$/, ""));
        FS.writeFile(`${SOURCES}/${path}`, source);
      }
    },
  });
  for (const name of ["js", "pyodide_js"]) {
    pyodide.unregisterJsModule(name);
    pyodide.pyimport("sys").modules.pop(name, null);
  }
  // The libraries may still be downloading, and these need none.
  const driver = pyodide.pyimport("toolsmith_driver");
  for (const name of USUAL_MODULES) pyodide.pyimport(name);
  driver.add_library(await unpacked("pydantic_core.zip"), UNPACKED);
  pyodide.FS.writeFile(LIBRARIES, new Uint8Array(await unpacked("libraries.zip")));
  pyodide.pyimport("importlib").invalidate_caches();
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
