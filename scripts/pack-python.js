// Fetches the sandbox's wheels and packs them with Pyodide, once for each set of pins.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { loadPyodide, version } from "pyodide";
import { compressFiles } from "./xz.js";

const CACHE = ".tools/sandbox";
const WHEELS = "web/sandbox/wheels.txt";
const PACK = "web/sandbox/pack.py";
const PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"];

/** Returns the folder of the files that the sandbox's Python is made of, with their index, imports.json. */
export async function packedPython() {
  const [wheels, pack, xz] = await Promise.all([readFile(WHEELS), readFile(PACK, "utf8"), readFile("scripts/xz.js")]);
  const key = createHash("sha256").update(version).update(wheels).update(pack).update(xz).digest("hex");
  const folder = join(CACHE, key.slice(0, 16));
  if (existsSync(folder)) return folder;

  console.log("Fetching and packing Python for the sandbox");
  await mkdir(CACHE, { recursive: true });
  const work = await mkdtemp(join(CACHE, "unfinished-"));
  const packed = join(work, "packed");
  try {
    await downloadWheels(join(work, "wheels"));
    await copyFile(WHEELS, join(work, "wheels.txt"));
    await mkdir(packed);
    for (const name of PYODIDE_FILES) await copyFile(join("node_modules/pyodide", name), join(packed, name));
    const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
    pyodide.mountNodeFS("/work", work);
    pyodide.runPython(pack);
    const zips = (await readdir(packed)).filter((name) => name.endsWith(".zip"));
    await compressFiles([...PYODIDE_FILES, ...zips].map((name) => join(packed, name)));
    await rename(packed, folder);
  } finally {
    await rm(work, { recursive: true });
  }
  return folder;
}

/** @param {string} folder */
async function downloadWheels(folder) {
  const python = ["python3.14", "python3", "python"].find((name) => spawnSync(name, ["-m", "pip", "-V"]).status === 0);
  if (!python) throw new Error("Toolsmith needs Python 3 with pip, to fetch the sandbox's libraries. Install it.");
  /** @param {string[]} options */
  const pip = (...options) =>
    execFileSync(python, ["-m", "pip", ...options, "--quiet", "--no-deps"], { stdio: "inherit" });
  pip(
    ...["download", "--require-hashes", `--requirement=${WHEELS}`, `--dest=${folder}`],
    ...["--python-version=3.14", "--implementation=cp"],
    ...["--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64"],
  );
  for (const name of await readdir(folder)) {
    if (name.endsWith(".tar.gz")) pip("wheel", `--wheel-dir=${folder}`, join(folder, name));
  }
}
