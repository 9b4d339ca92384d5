// A slow link to a host that, like GitHub Pages, compresses with gzip. It is on the server's side because a browser's
// own throttling leaves out workers and service workers.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

/** @typedef {{ path: string, start: number, end: number }} Sent When a file's first and last bytes arrived. */

const BYTES_PER_MS = 10e6 / 8 / 1000;
const ROUND_TRIP_MS = 40;
const CHUNK_BYTES = 8192;

/** @type {Map<string, Buffer>} */
const gzipped = new Map();

/**
 * Compresses ahead of time, so that no visit waits for it.
 * @param {string} folder
 */
function compress(folder) {
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && !/\.(zip|xz)$/.test(path) && !gzipped.has(path))
      gzipped.set(path, gzipSync(readFileSync(path)));
  }
}

/**
 * All responses share the link, a chunk at a time.
 * @param {string} folder
 */
export function slowLink(folder) {
  compress(folder);
  /** @type {Sent[]} */
  const sent = [];
  let freeAt = 0;

  /** @type {import("../scripts/static-server.js").Send} */
  const send = async (response, body, path) => {
    const bytes = gzipped.get(path) ?? body;
    if (bytes !== body) response.setHeader("content-encoding", "gzip");
    response.setHeader("content-length", bytes.length);
    await sleep(ROUND_TRIP_MS);
    const file = { path, start: Date.now(), end: Infinity };
    sent.push(file);
    // Reckoned, not read from the clock, so that late timers do not add up.
    let arrival = performance.now();
    for (let start = 0; start < bytes.length && !response.destroyed; start += CHUNK_BYTES) {
      const chunk = bytes.subarray(start, start + CHUNK_BYTES);
      arrival = freeAt = Math.max(freeAt, arrival) + chunk.length / BYTES_PER_MS;
      if (arrival > performance.now()) await sleep(arrival - performance.now());
      response.write(chunk);
    }
    file.end = Date.now();
    response.end();
  };
  return { send, sent };
}
