// GitHub Pages sends only gzip, so the downloads that a visitor waits for longest are shipped as xz, a fifth smaller.

import { readFile, rm, writeFile } from "node:fs/promises";
import { loadPyodide } from "pyodide";

// Node has no xz, and the machine's Python may lack it.
const COMPRESS = `
import lzma
def compress(data, is_quick):
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 0 if is_quick else 7 | lzma.PRESET_EXTREME, "pb": 0}]
    return memoryview(lzma.compress(data.to_bytes(), check=lzma.CHECK_CRC32, filters=filters))
compress
`;

/**
 * Replaces each file with one whose name ends in `.xz`.
 * @param {string[]} paths
 */
export async function compressFiles(paths, { isQuick = false } = {}) {
  const compress = (await loadPyodide()).runPython(COMPRESS);
  for (const path of paths) {
    await writeFile(`${path}.xz`, compress(new Uint8Array(await readFile(path)), isQuick).toJs());
    await rm(path);
  }
}
