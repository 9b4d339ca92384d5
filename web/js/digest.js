// Chromium hashes on the thread that asks, so the page hashes an archive while the worker checks it. A worker of the
// worker's own would also do, but Firefox can hang while starting one.

/**
 * For the worker. Takes the buffer.
 * @param {ArrayBuffer} buffer
 * @returns {Promise<Uint8Array | undefined>}
 */
export function startDigest(buffer) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
    postMessage(buffer, { transfer: [buffer, port2] });
  });
}

/**
 * For the page. Answers with the SHA-256, or with nothing where the browser will not hash, as on a page without HTTPS.
 * @param {MessageEvent<ArrayBuffer>} request
 */
export async function answerDigest({ data, ports: [reply] }) {
  try {
    reply.postMessage(new Uint8Array(await crypto.subtle.digest("SHA-256", data)));
  } catch {
    reply.postMessage(undefined);
  }
}
