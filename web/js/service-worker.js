// Keeps one deployment for use offline. It takes over only once no page of an older one is open.

/* global APP_FOLDER, APP_FILES */

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = scope + APP_FOLDER;

async function keepDeployment() {
  const page = await fetch(scope, { cache: "reload" });
  if (!(await page.clone().text()).includes(APP_FOLDER)) throw new Error("The site changed while it was being kept");
  const cache = await caches.open(CACHE);
  await cache.addAll(APP_FILES.map((path) => `${APP_FOLDER}/${path}`));
  await cache.put(scope, page);
}

async function forgetOlderDeployments() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope}app-`) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The network comes first, so that a new deployment shows at once.
 * @param {Request} request
 */
async function openPage(request) {
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch {
    return (await caches.match(scope, { cacheName: CACHE })) ?? Response.error();
  }
}

/**
 * A file in an app folder never changes, so any kept copy is right.
 * @param {Request} request
 */
async function openAppFile(request) {
  const kept = await caches.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && request.url.startsWith(CACHE)) {
    const copy = response.clone();
    caches.open(CACHE).then((cache) => cache.put(request, copy).catch(console.warn));
  }
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(keepDeployment()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlderDeployments()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address.startsWith(`${scope}app-`)) event.respondWith(openAppFile(event.request));
  else if (address === scope || address === `${scope}index.html`) event.respondWith(openPage(event.request));
});
