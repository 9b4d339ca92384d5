// Trunk's last step. Moves all but index.html and the service worker into a folder named after its contents, so that
// a page can never load a mix of two deployments.

import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { build } from "esbuild";
import { buildSandbox } from "./build-sandbox.js";
import { licenses } from "./licenses.js";

const site = process.argv[2];
const app = join(site, "APP");

const fromTrunk = (await readdir(site)).filter((name) => name !== "index.html");
await mkdir(app);
for (const name of fromTrunk) await rename(join(site, name), join(app, name));

await build({
  entryPoints: ["web/js/boot.js", "web/js/worker.js", "web/style/main.css", "web/style/icon.svg"],
  entryNames: "[name]",
  outdir: app,
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".svg": "copy" },
  external: ["./toolsmith-page.js", "./toolsmith-worker.js"],
});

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
    // Python is large, and is kept only once it has been used or asked for.
    APP_FILES: JSON.stringify(paths.filter((path) => !path.startsWith("python/"))),
  },
});
