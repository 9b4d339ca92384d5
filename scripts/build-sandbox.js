// Builds what the page loads on first need: the editor, the sandbox and its Python.

import { createHash } from "node:crypto";
import { cp, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { build } from "esbuild";
import { packedPython } from "./pack-python.js";

/** The Python that the worker runs, by where it goes on the sandbox's import path. */
const PYTHON_SOURCES = {
  "toolsmith_driver/": "web/sandbox/driver",
  "toolsmith_load/": "src/check/confirm/toolsmith_load",
  "": "src/workbench/python",
  "standin/": "src/generate/template/standin",
};

/** @param {string} folder Gets editor.js, sandbox.js, sandbox.html and python/. */
export async function buildSandbox(folder) {
  const packed = await packedPython();
  const index = join(packed, "imports.json");
  await cp(packed, join(folder, "python"), { recursive: true, filter: (path) => path !== index });
  const constants = {
    PYTHON_FILE_SIZES: await fileSizes(join(folder, "python")),
    FILES_BY_MODULE: JSON.parse(await readFile(index, "utf8")),
  };
  await writeFile(join(folder, "editor.js"), await bundle("web/editor/editor.js"));
  await writeFile(join(folder, "sandbox.js"), await bundle("web/sandbox/sandbox.js", constants));
  await writeFile(join(folder, "sandbox.html"), await framePage());
}

/** @param {string} folder */
async function fileSizes(folder) {
  /** @type {Record<string, number>} */
  const sizes = {};
  for (const path of (await readdir(folder, { recursive: true })).sort()) {
    const entry = await stat(join(folder, path));
    if (entry.isFile()) sizes[path.replaceAll(sep, "/")] = entry.size;
  }
  return sizes;
}

/**
 * A sandboxed frame's own request would bypass the service worker, so this ordinary page carries that frame inline. The
 * frame and its worker inherit the page's policy, which allows no request of any kind.
 */
async function framePage() {
  const worker = await bundle("web/sandbox/worker.js", { PYTHON_SOURCES: await pythonSources() });
  const WORKER_URL = `data:text/javascript;base64,${Buffer.from(worker).toString("base64")}`;
  const script = await bundle("web/sandbox/frame.js", { WORKER_URL });
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}' blob: data: 'wasm-unsafe-eval'; worker-src data:; base-uri 'none'; form-action 'none'`;
  const frame = `<script type="module">${script}</script>`.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Python sandbox</title>
<iframe sandbox="allow-scripts" srcdoc="${frame}"></iframe>
`;
}

async function pythonSources() {
  /** @type {Record<string, string>} */
  const sources = {};
  for (const [prefix, folder] of Object.entries(PYTHON_SOURCES)) {
    for (const path of (await readdir(folder, { recursive: true })).sort()) {
      if (path.endsWith(".py"))
        sources[prefix + path.replaceAll(sep, "/")] = await readFile(join(folder, path), "utf8");
    }
  }
  return sources;
}

/**
 * @param {string} entry
 * @param {Record<string, unknown>} constants Those that web/sandbox/constants.d.ts declares.
 */
async function bundle(entry, constants = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
  });
  return outputFiles[0].text;
}
