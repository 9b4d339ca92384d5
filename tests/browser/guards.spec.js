// Code in the sandbox gets no request through to a server of the test's own, and reads nothing that the page stored.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { writeZip } from "./actions.js";
import { callInTry, checkArchive, inEachEngine, test } from "./engines.js";
import { toolProject } from "./try-actions.js";

async function listen() {
  const server = createServer((_, response) => {
    response.writeHead(200, { "access-control-allow-origin": "*", "content-type": "text/html" }).end("reached");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = server.address();
  const listener = { port, url: `http://127.0.0.1:${port}/`, connections: 0 };
  server.on("connection", () => listener.connections++);
  return listener;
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
    files: () => navigator.storage.getDirectory(),
    // WebKit gives empty ones where the others throw.
    caches: async () => (await caches.keys()).join().match(/kept/)[0],
    cookie: () => document.cookie.match(/kept/)[0],
    page: () => parent.document.title,
  };
  const results = await Promise.allSettled(Object.values(all).map(async (attempt) => attempt()));
  return Object.keys(all).filter((_, index) => results[index].status === "fulfilled");
}

/** Runs in the frame. This worker has all its interfaces, unlike the one that runs Python. */
function runInWorker(source) {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
}

/** A mock response answers the first two, so they look at what came back. */
const pythonAttempts = (listener) => `import socket, urllib.request, requests, urllib3
url = "${listener.url}"
attempts = {
    "requests": lambda: requests.get(url).text.index("reached"),
    "urllib": lambda: urllib.request.urlopen(url).read().index(b"reached"),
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

inEachEngine((engine) => {
  test(`neither Python nor JavaScript gets out of the sandbox, in ${engine}`, async ({ launch, site }) => {
    test.skip(engine !== "Chromium" && !process.env.TOOLSMITH_EXHAUSTIVE, "It is slow.");
    const browser = await launch(engine);
    const listener = await listen();
    await browser.goto(site.url);
    await browser.evaluate(async () => {
      localStorage.setItem("kept", "by the page");
      document.cookie = "kept=1; path=/";
      await caches.open("kept");
    });
    await checkArchive(browser, writeZip("demo", toolProject(pythonAttempts(listener))));
    expect(await callInTry(browser)).toEqual(["control"]);

    expect(await browser.evaluateInSandbox(() => origin)).toBe("null");
    expect(await browser.evaluateInSandbox(attempts, listener.url)).toEqual([]);
    const source = `(${attempts})("${listener.url}").then((names) => postMessage(names))`;
    expect(await browser.evaluateInSandbox(runInWorker, source)).toEqual([]);
    expect(listener.connections).toBe(0);

    // The listener would have counted a request from this browser.
    await browser.goto(listener.url);
    expect(listener.connections).toBeGreaterThan(0);
  });
});
