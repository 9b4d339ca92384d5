// Opens the sandbox's frame, and a channel to the worker inside it.

const CONNECT_SECONDS = 10;

/**
 * Resolves once the worker answers.
 * @param {AbortSignal} signal Removes the frame, and with it the worker.
 * @returns {Promise<MessagePort>}
 */
export function connect(signal) {
  const [worker, failures] = [new MessageChannel(), new MessageChannel()];
  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.src = new URL("sandbox.html", import.meta.url).href;
  signal.addEventListener("abort", () => {
    worker.port1.close();
    failures.port1.close();
    frame.remove();
  });

  return new Promise((resolve, reject) => {
    /** @param {string} cause */
    const fail = (cause) => reject(new Error(cause));
    let awaited = "The host did not send `sandbox.html`";
    setTimeout(() => fail(`${awaited} within ${CONNECT_SECONDS} seconds.`), CONNECT_SECONDS * 1000);
    worker.port1.onmessage = () => resolve(worker.port1);
    failures.port1.onmessage = ({ data }) => fail(`The browser refused its worker (${data || "it gave no reason"}).`);
    frame.onload = () => {
      const sandboxed = frame.contentDocument?.querySelector("iframe")?.contentWindow;
      if (!sandboxed) return fail("The host did not send `sandbox.html`, or forbids showing it in a frame.");
      awaited = "A script policy of the host or the browser may block `sandbox.html`: it did not answer";
      sandboxed.postMessage(null, "*", [worker.port2, failures.port2]);
    };
    document.body.append(frame);
  });
}
