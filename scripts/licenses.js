// Gathers the license notices of everything that the site carries.

import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, version: string, license: string, folder: string }} Component */

const PYTHON = `Python

The sandbox is Pyodide (MPL-2.0; its source is at https://github.com/pyodide/pyodide), which holds CPython (PSF-2.0,
https://docs.python.org/3/license.html). The license of each library below is in its .dist-info folder, inside the
archives in python/.`;

const BUNDLED = /^(@codemirror\/|xz-decompress$)/;

/** @param {string} command */
const cargo = (command) => execFileSync("cargo", command.split(" "), { encoding: "utf8", maxBuffer: 1 << 26 });

/** @returns {Component[]} */
function crates() {
  const target = "wasm32-unknown-unknown";
  const tree = cargo(`tree --package toolsmith-web --target ${target} --edges normal,no-proc-macro --prefix none`);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {(Component & { manifest_path: string, source: string | null })[]} */
  const packages = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${target}`)).packages;
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** The packages of the editor and the sandbox, and those that they depend on. */
async function npmPackages() {
  const { packages } = JSON.parse(await readFile("package-lock.json", "utf8"));
  const names = new Set(Object.keys(packages[""].devDependencies).filter((name) => BUNDLED.test(name)));
  /** @type {Component[]} */
  const found = [];
  for (const name of names) {
    const folder = `node_modules/${name}`;
    found.push({ ...packages[folder], name, folder });
    for (const dependency of Object.keys(packages[folder].dependencies ?? {})) names.add(dependency);
  }
  return found;
}

export async function licenses() {
  /** @type {Map<string, string[]>} The components that share each notice. */
  const notices = new Map([[await readFile("LICENSE", "utf8"), ["Toolsmith (MIT)"]]]);
  for (const { name, version, license, folder } of [...crates(), ...(await npmPackages())]) {
    const files = (await readdir(folder, { withFileTypes: true })).filter(
      (entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name),
    );
    const texts = await Promise.all(files.map((file) => readFile(join(folder, file.name), "utf8")));
    for (const text of texts.length > 0 ? texts : ["These ship no notice of their own."]) {
      notices.set(text, [...(notices.get(text) ?? []), `${name} ${version} (${license})`]);
    }
  }
  const wheels = (await readFile("web/sandbox/wheels.txt", "utf8")).match(/^[\w.-]+==\S+/gm) ?? [];
  const sections = [...notices].map(([text, components]) => `${components.join("\n")}\n\n${text.trim()}`);
  // The mark makes a browser read the file as UTF-8, whatever the host says.
  return `\uFEFF${[...sections, `${PYTHON}\n\n${wheels.join("\n")}`].join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
}
