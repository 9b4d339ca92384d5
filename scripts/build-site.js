// Trunk's hook, which builds all of the site but index.html. Everything except that and the service worker goes into a
// folder named after its contents, so that a page can never load a mix of two deployments.

import { createHash } from "node:crypto";
import { cp, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { build } from "esbuild";
import { buildSandbox } from "./build-sandbox.js";
import { buildWasm, wasmFiles } from "./build-wasm.js";
import { licenses } from "./licenses.js";
import { compressFiles } from "./xz.js";

const [site, profile] = process.argv.slice(2);
const app = join(site, "APP");

/**
 * Bundles some entry points with the glue of the WebAssembly that they import, and puts that beside them.
 * @param {string} outdir
 * @param {string[]} entryPoints
 * @param {string[]} wasmFolders
 */
async function bundle(outdir, entryPoints, wasmFolders) {
  await build({
    entryPoints,
    entryNames: "[name]",
    outdir,
    nodePaths: wasmFolders,
    inject: ["web/js/wasm-type.js"],
    bundle: true,
    minify: true,
    format: "esm",
    loader: { ".svg": "copy" },
    // wasm-bindgen lists the loader of the chunks once for each chunk.
    logOverride: { "duplicate-object-key": "silent" },
  });
  for (const file of (await Promise.all(wasmFolders.map(wasmFiles))).flat())
    await cp(file, join(outdir, basename(file)));
}

const wasm = await buildWasm(profile === "release");
await bundle(app, ["web/js/boot.js", "web/style/main.css", "web/style/icon.svg"], [wasm.page]);
await compressFiles([join(app, "toolsmith-page_bg.wasm")], { isQuick: profile !== "release" });
await bundle(join(app, "worker"), ["web/js/worker.js"], [wasm.worker, wasm.unicodeNames]);
await buildSandbox(app);
await writeFile(join(app, "licenses.txt"), await licenses());

const paths = (await readdir(app, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile())
  .map((entry) => relative(app, join(entry.parentPath, entry.name)))
  .sort();
const page = await readFile(join(site, "index.html"), "utf8");
const digest = createHash("sha256").update(page);
for (const path of paths) digest.update(path).update(await readFile(join(app, path)));
const folder = `app-${digest.digest("hex").slice(0, 12)}`;

await rename(app, join(site, folder));
await writeFile(join(site, "index.html"), page.replaceAll('"APP/', `"${folder}/`).replace(/<!--.*?-->/g, ""));
await build({
  entryPoints: ["web/js/service-worker.js"],
  outdir: site,
  define: {
    APP_FOLDER: JSON.stringify(folder),
    // Python is large, so web/sandbox/downloads.js keeps it later, file by file.
    APP_FILES: JSON.stringify(paths.filter((path) => !path.startsWith("python/"))),
  },
});
