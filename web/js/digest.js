// Chromium hashes on the thread that asks, so a second worker hashes an archive while this one checks it.

/** @type {Worker | undefined} */
let worker;
let isReady = false;
// A worker that dies says nothing.
const PATIENCE_MS = 2000;

/**
 * Takes the buffer. The answer is `undefined` until the second worker has loaded, so that no check waits for that.
 * @param {ArrayBuffer} buffer
 * @returns {Promise<Uint8Array | undefined>}
 */
export function startDigest(buffer) {
  return new Promise((resolve) => {
    worker ??= Object.assign(new Worker(new URL("digest-worker.js", import.meta.url), { type: "module" }), {
      onmessage: () => (isReady = true),
      // Otherwise the page would hear of it, and take this worker for lost.
      onerror: () => false,
    });
    if (!isReady) return resolve(undefined);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
    setTimeout(resolve, PATIENCE_MS);
    worker.postMessage(buffer, [buffer, port2]);
  });
}
