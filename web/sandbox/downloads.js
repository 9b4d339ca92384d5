// Fetches the files in python/ and keeps them beside the service worker's copy of the site. That worker may not be in
// control yet on a first visit, so it is not left to do this.

/* global PYTHON_FILE_SIZES */

/** @typedef {(percent: number) => void} Progress */
/** @typedef {(path: string, contents: ArrayBuffer) => void | Promise<void>} Receiver */

const APP_FOLDER = new URL(".", import.meta.url).href.slice(0, -1);
const STALL_SECONDS = 10;

const ALL_FILES = Object.keys(PYTHON_FILE_SIZES);
/** In the order in which Python needs them. */
export const CORE_FILES = [
  "pyodide.asm.wasm.xz",
  "pyodide.asm.mjs.xz",
  "pyodide.mjs.xz",
  "python_stdlib.zip.xz",
  "pydantic_core.zip.xz",
  "libraries.zip.xz",
];

/** @param {string} path */
const urlOf = (path) => `${APP_FOLDER}/python/${path}`;

/** @param {string[]} paths */
export const sizeOf = (paths) => paths.reduce((sum, path) => sum + PYTHON_FILE_SIZES[path], 0);

/**
 * Hands over the files' contents. Those that the browser refuses to keep are downloaded each time.
 * @param {string[]} paths
 * @param {Progress} report Not called if all were kept.
 * @param {AbortSignal} signal
 * @param {Receiver} receive
 */
export async function load(paths, report, signal, receive) {
  const missing = [];
  for (const path of paths) {
    const kept = await readKept(path).catch(console.warn);
    if (kept) receive(path, kept);
    else missing.push(path);
  }
  await download(missing, report, signal, async (path, contents) => {
    await store(path, contents).catch(console.warn);
    receive(path, contents);
  });
}

/** The files that are not kept yet. */
export async function unkept() {
  const kept = new Set((await (await caches.open(APP_FOLDER)).keys()).map(({ url }) => url));
  return ALL_FILES.filter((path) => !kept.has(urlOf(path)));
}

/**
 * @param {string[]} paths
 * @param {Progress} report
 * @param {AbortSignal} signal
 */
export const keep = (paths, report, signal) => download(paths, report, signal, store);

/** @param {string} path */
async function readKept(path) {
  return (await caches.match(urlOf(path), { cacheName: APP_FOLDER }))?.arrayBuffer();
}

/**
 * @param {string} path
 * @param {ArrayBuffer} contents
 */
async function store(path, contents) {
  await (await caches.open(APP_FOLDER)).put(urlOf(path), new Response(contents));
}

/**
 * Fails once nothing has arrived for some seconds, however long a slow connection takes in all.
 * @param {string[]} paths
 * @param {Progress} report
 * @param {AbortSignal} signal
 * @param {Receiver} receive
 */
async function download(paths, report, signal, receive) {
  if (paths.length === 0) return;
  const controller = new AbortController();
  signal.throwIfAborted();
  signal.addEventListener("abort", () => controller.abort());
  let lastArrival = performance.now();
  const watch = setInterval(() => {
    if (performance.now() - lastArrival < STALL_SECONDS * 1000) return;
    controller.abort(new Error(`The host sent nothing for ${STALL_SECONDS} seconds.`));
  }, 500);

  const total = sizeOf(paths);
  let received = 0;
  const percent = () => Math.floor((100 * received) / total);
  /** @param {number} bytes */
  const count = (bytes) => {
    lastArrival = performance.now();
    const before = percent();
    received += bytes;
    if (percent() > before && !controller.signal.aborted) report(percent());
  };

  report(0);
  try {
    // Two at a time, so that the files come roughly in order and the link is never idle.
    const queue = paths.values();
    const fetchInTurn = async () => {
      for (const path of queue) await receive(path, await fetchFile(path, count, controller.signal));
    };
    await Promise.all([fetchInTurn(), fetchInTurn()]);
  } finally {
    clearInterval(watch);
    controller.abort();
  }
}

/**
 * @param {string} path
 * @param {(bytes: number) => void} count
 * @param {AbortSignal} signal
 */
async function fetchFile(path, count, signal) {
  const disconnected = () => {
    signal.throwIfAborted();
    throw new Error(`The host cannot be reached, and \`${path}\` is not kept for offline use.`);
  };
  // An earlier, damaged answer may be in the browser's own cache.
  const response = await fetch(urlOf(path), { signal, cache: "no-cache", priority: "low" }).catch(disconnected);
  if (!response.ok || !response.body) throw new Error(`The host answered ${response.status} for \`${path}\`.`);

  const reader = response.body.getReader();
  const chunks = [];
  for (let chunk; (chunk = (await reader.read().catch(disconnected)).value);) {
    chunks.push(chunk);
    count(chunk.length);
  }
  const contents = new Blob(chunks);
  if (contents.size !== PYTHON_FILE_SIZES[path]) throw new Error(`The host sent something else for \`${path}\`.`);
  return contents.arrayBuffer();
}
