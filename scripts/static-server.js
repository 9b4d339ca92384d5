// A bare static host on loopback, for the tests and the benchmark.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @typedef {{ path: RegExp, answer(response: import("node:http").ServerResponse): void }} Fault */
/** @typedef {(response: import("node:http").ServerResponse, body: Buffer, path: string) => void} Send */

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

// The site must work from a subpath, so it is never served from the root.
const BASE = "/some/where/";

/**
 * Serves a folder on a free port. On the result, set `folder` to deploy another, or `fault` to misbehave.
 * @param {string} folder
 * @param {Record<string, string>} headers Sent with every file.
 * @param {Send} send Delivers a file.
 */
export async function serve(folder, headers = {}, send = (response, body) => response.end(body)) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    const path = join(site.folder, pathname.slice(BASE.length) || "index.html");
    if (site.fault?.path.test(pathname)) return site.fault.answer(response);
    const body = pathname.startsWith(BASE) ? await readFile(path).catch(() => undefined) : undefined;
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.setHeaders(new Headers({ "content-type": type, ...headers }));
    if (body) send(response, body, path);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const site = {
    folder,
    fault: /** @type {Fault | undefined} */ (undefined),
    url: `http://127.0.0.1:${port}${BASE}`,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
