// Lends the worker an opaque origin and a policy that allows no request. A frame can navigate and open WebRTC
// connections whatever its policy says, so this one runs no user code and never listens to the worker.

/* global WORKER_URL */

addEventListener("message", ({ source, ports: [port] }) => {
  if (source === parent) new Worker(WORKER_URL, { type: "module" }).postMessage(null, [port]);
});
