// Keeps one deployment for use offline. It takes over only once no page of an older one is open.

/* global APP_FOLDER, APP_FILES */

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// web/sandbox/downloads.js adds Python's files to this cache, and reads them itself.
const CACHE = scope + APP_FOLDER;
const PATIENCE_SECONDS = 3;
const TOO_MANY_REQUESTS = 429;

/**
 * A cache refuses a response with `Vary: *`, and a frame refuses one that was redirected, so this makes a plain copy.
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function fetchToKeep(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`The host answered ${response.status} for ${url}`);
  const headers = new Headers(response.headers);
  headers.delete("vary");
  return new Response(response.body, { headers });
}

async function keepDeployment() {
  const page = await fetchToKeep(scope, { cache: "reload" });
  if (!(await page.clone().text()).includes(APP_FOLDER)) throw new Error("The site changed while it was being kept");
  const cache = await caches.open(CACHE);
  const urls = APP_FILES.map((path) => `${CACHE}/${path}`);
  await Promise.all(urls.map(async (url) => cache.put(url, await fetchToKeep(url))));
  await cache.put(scope, page);
}

async function forgetOlderDeployments() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope}app-`) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The host comes first, so that a new deployment shows at once. The kept page stands in if it fails or is slow.
 * @param {Request} request
 */
async function openPage(request) {
  const kept = await caches.match(scope, { cacheName: CACHE });
  if (!kept) return fetch(request);
  try {
    const response = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000) });
    // A host can also hang halfway through its answer.
    await response.clone().arrayBuffer();
    return response.status >= 500 || response.status === TOO_MANY_REQUESTS ? kept : response;
  } catch {
    return kept;
  }
}

/**
 * A file in an app folder never changes, so any kept copy is right.
 * @param {Request} request
 */
async function openAppFile(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepDeployment()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlderDeployments()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (!(origin + pathname).startsWith(scope)) return;
  const path = (origin + pathname).slice(scope.length);
  if (path === "" || path === "index.html") event.respondWith(openPage(event.request));
  else if (/^app-\w+\/(?!python\/)/.test(path)) event.respondWith(openAppFile(event.request));
});
