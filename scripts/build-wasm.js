// Compiles the page and the worker, and splits each into the files that load on first use.

import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

/** @typedef {{ page: string, worker: string, unicodeNames: string }} Folders Each holds .wasm files and their glue. */

const TARGET = "wasm32-unknown-unknown";
const FEATURES = ["--enable-simd", "--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
// Similar functions compress best when they are small and side by side.
const FOR_COMPRESSION = ["--one-caller-inline-max-function-size=30", "--reorder-functions-by-name"];
const STAND_INS = ["--config", 'paths = ["web/stand-ins"]'];

const run = promisify(execFile);

/**
 * @param {boolean} isRelease
 * @returns {Promise<Folders>}
 */
export async function buildWasm(isRelease) {
  /** @param {string[]} options */
  const cargo = (...options) =>
    execFileSync("cargo", ["build", "--locked", "--target", TARGET, ...options], { stdio: "inherit" });
  cargo("--package", "toolsmith-web", "--profile", isRelease ? "wasm" : "dev", ...STAND_INS);
  cargo("--package", "toolsmith-unicode-names", "--profile", "wasm");

  const built = resolve(process.env.CARGO_TARGET_DIR ?? "target", TARGET);
  const binaries = join(built, isRelease ? "wasm" : "debug");
  const [page, worker, unicodeNames] = await Promise.all([
    finish(binaries, "toolsmith-page", isRelease),
    finish(binaries, "toolsmith-worker", isRelease),
    finish(join(built, "wasm"), "toolsmith_unicode_names", true),
  ]);
  return { page, worker, unicodeNames };
}

/**
 * Splits, binds and optimizes one binary, unless neither it nor this script has changed.
 * @param {string} binaries
 * @param {string} name
 * @param {boolean} isOptimized
 */
async function finish(binaries, name, isOptimized) {
  const [binary, folder] = [join(binaries, `${name}.wasm`), join(binaries, "finished", name)];
  const [contents, script] = await Promise.all([readFile(binary), readFile(new URL(import.meta.url))]);
  const [stamp, digest] = [join(folder, "digest"), createHash("sha256").update(contents).update(script).digest("hex")];
  if ((await readFile(stamp, "utf8").catch(() => "")) === digest) return folder;

  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  const main = join(folder, `${name}.wasm`);
  if (contents.includes("__wasm_split")) await run("wasm-split-cli", [binary, folder, "--out-name", name]);
  else await writeFile(main, contents);
  await run("wasm-bindgen", [main, "--out-dir", folder, "--target", "web", "--no-typescript", "--keep-lld-exports"]);
  await rm(main);
  if (isOptimized) {
    const options = ["-Oz", ...FEATURES, ...FOR_COMPRESSION];
    for (const file of await wasmFiles(folder)) await run("wasm-opt", [...options, file, "--output", file]);
  }
  await writeFile(stamp, digest);
  return folder;
}

/** @param {string} folder */
export async function wasmFiles(folder) {
  return (await readdir(folder)).filter((name) => name.endsWith(".wasm")).map((name) => join(folder, name));
}
