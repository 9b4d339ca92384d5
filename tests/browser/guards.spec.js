// Code in the sandbox gets no request through to a server of the test's own, and reads nothing that the page stored.

import { once } from "node:events";
import { createServer } from "node:http";
import { test as base, expect } from "./fixtures.js";
import { call, callWithBody, openInTry, toolProject } from "./try-actions.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  listener: async ({}, use) => {
    const server = createServer((_, response) => response.writeHead(200, { "access-control-allow-origin": "*" }).end());
    const listener = { connections: 0 };
    server.on("connection", () => listener.connections++);
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address();
    await use(Object.assign(listener, { port, url: `http://127.0.0.1:${port}/` }));
    server.close().closeAllConnections();
  },
});

/** Shows that the listener would have counted a request from this browser. */
async function expectSilence(page, listener) {
  expect(listener.connections).toBe(0);
  await (await page.context().newPage()).goto(listener.url);
  expect(listener.connections).toBeGreaterThan(0);
}

/** Runs in the browser. Gives the names of the attempts that succeeded. */
async function attempts(url) {
  const settled = (target, success) =>
    new Promise((resolve, reject) => Object.assign(target, { [success]: resolve, onerror: reject }));
  const all = {
    fetch: () => fetch(url, { mode: "no-cors" }),
    xhr() {
      const request = new XMLHttpRequest();
      request.open("GET", url, false);
      request.send();
    },
    socket: () => settled(new WebSocket(url.replace("http", "ws")), "onopen"),
    events: () => settled(new EventSource(url), "onopen"),
    import: () => import(url),
    font: () => new FontFace("a", `url(${url})`).load(),
    localStorage: () => localStorage.length,
    indexedDB: () => settled(indexedDB.open("a"), "onsuccess"),
    caches: () => caches.keys(),
    files: () => navigator.storage.getDirectory(),
    cookie: () => document.cookie,
    page: () => parent.document.title,
  };
  const results = await Promise.allSettled(Object.values(all).map(async (attempt) => attempt()));
  return Object.keys(all).filter((_, index) => results[index].status === "fulfilled");
}

test("Python reaches neither the network nor the browser", async ({ page, listener }) => {
  const body = `import socket, urllib.request, requests, urllib3
url = "${listener.url}"
attempts = {
    "requests": lambda: requests.get(url),
    "urllib": lambda: urllib.request.urlopen(url),
    "urllib3": lambda: urllib3.request("GET", url, retries=False),
    "socket": lambda: socket.socket().connect(("127.0.0.1", ${listener.port})),
    "js": lambda: __import__("js"),
    "pyodide_js": lambda: __import__("pyodide_js"),
    "open_url": lambda: __import__("pyodide.http").http.open_url(url),
    "run_js": lambda: __import__("pyodide.code").code.run_js("1"),
    "Function": lambda: __import__("pyodide.ffi").ffi.to_js([]).constructor.constructor("return 1")(),
    "control": lambda: None,
}
succeeded = []
for name, attempt in attempts.items():
    try:
        attempt()
        succeeded.append(name)
    except Exception:
        pass
return succeeded`;
  await openInTry(page, toolProject("return 1"));
  expect(await callWithBody(page, body)).toEqual(["control"]);
  await expectSilence(page, listener);
});

test("even JavaScript in the frame or in a worker of it gets nowhere", async ({ page, listener }) => {
  await openInTry(page, toolProject("return 1"));
  await call(page);
  await page.evaluate(() => localStorage.setItem("kept", "by the page"));
  const frame = page.frames().find((frame) => frame.url() === "about:srcdoc");
  expect(await frame.evaluate(() => origin)).toBe("null");
  expect(await frame.evaluate(attempts, listener.url)).toEqual([]);

  // A worker that has all its interfaces, unlike the one that runs Python.
  const source = `postMessage(await (${attempts})("${listener.url}"))`;
  const fromWorker = await frame.evaluate(async (source) => {
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
    return (await new Promise((resolve) => (worker.onmessage = resolve))).data;
  }, source);
  expect(fromWorker).toEqual([]);
  await expectSilence(page, listener);
});
