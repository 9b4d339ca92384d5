// Lends the worker an opaque origin and a policy that allows no request. A frame can open WebRTC connections whatever
// its policy says, so this one runs no user code and takes no message from the worker.

/* global WORKER_URL */

addEventListener("message", ({ source, ports: [workerPort, failurePort] }) => {
  if (source !== parent.parent) return;
  try {
    const worker = new Worker(WORKER_URL, { type: "module" });
    worker.onerror = ({ message }) => failurePort.postMessage(message);
    worker.postMessage(null, [workerPort]);
  } catch (error) {
    failurePort.postMessage(String(error));
  }
});
