// Answers each buffer with its SHA-256, or with nothing where the browser will not hash, as on a page without HTTPS.

onmessage = async (/** @type {MessageEvent<ArrayBuffer>} */ { data, ports: [reply] }) => {
  try {
    reply.postMessage(new Uint8Array(await crypto.subtle.digest("SHA-256", data)));
  } catch {
    reply.postMessage(undefined);
  }
};
postMessage("ready");
