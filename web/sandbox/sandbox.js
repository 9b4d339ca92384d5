// The page's side of the sandbox: downloads Python, owns the frame, and keeps the time. User code controls whatever
// comes back, so only a bounded amount of text is passed on.

/* global PYTHON_FILE_SIZES */

/**
 * @typedef {{ python: Record<string, Blob>, files: [string, Uint8Array][], job: string }} Order
 * @typedef {"loading" | "running" | "event" | "finished" | "crashed"} Signal What the worker sends.
 * @typedef {["finished" | "crashed" | "unavailable" | "timed-out" | "stopped", string]} Ending
 * @typedef {(kind: "downloading" | "starting" | "loading" | "running" | "event", text: string) => void} Listener
 */

const START_SECONDS = 120;
const LOAD_SECONDS = 60;
const MAX_MESSAGES = 5000;
const MAX_CHARACTERS = 5_000_000;

/** One interpreter, which starts on the first run and anew after any run that did not finish. */
export class Sandbox {
  /** @type {{ frame: HTMLIFrameElement, port: MessagePort } | undefined} */
  #interpreter;
  /** @type {((ending: Ending) => void) | undefined} Ends the run that is under way. */
  #end;

  /**
   * @param {Order["files"]} files The project.
   * @param {string} job JSON, for the driver.
   * @param {number} seconds How long the job may run once the project is loaded.
   * @param {Listener} listener
   * @returns {Promise<Ending>} After "timed-out" comes the phase that took too long.
   */
  run(files, job, seconds, listener) {
    this.#end?.(["stopped", ""]);
    return new Promise((resolve) => {
      /** @type {ReturnType<typeof setTimeout> | undefined} */
      let timer;
      /** @param {Ending} ending */
      const end = (ending) => {
        if (this.#end !== end) return;
        this.#end = undefined;
        clearTimeout(timer);
        if (ending[0] !== "finished") this.stop();
        // Whatever it sends before the next run, it is not fit for that run.
        else if (this.#interpreter) this.#interpreter.port.onmessage = () => this.stop();
        resolve(ending);
      };
      this.#end = end;

      const limits = new Map(Object.entries({ starting: START_SECONDS, loading: LOAD_SECONDS, running: seconds }));
      /** @param {"starting" | "loading" | "running"} phase */
      const enter = (phase) => {
        const limit = limits.get(phase);
        // Each phase comes once, or code could keep winding the clock back.
        if (!limits.delete(phase) || limit === undefined) return;
        clearTimeout(timer);
        timer = setTimeout(end, limit * 1000, ["timed-out", phase]);
        listener(phase, "");
      };

      downloadPython((percent) => this.#end === end && listener("downloading", String(percent))).then(
        (python) => {
          if (this.#end !== end) return;
          enter("starting");
          const { port } = (this.#interpreter ??= openFrame());
          port.onmessage = bounded((kind, text) => {
            if (kind === "loading" || kind === "running") enter(kind);
            else if (kind === "event") listener(kind, text);
            else end([kind === "finished" ? kind : "crashed", text]);
          });
          port.postMessage({ python, files, job });
        },
        (error) => end(["unavailable", error.message]),
      );
    });
  }

  /** Ends the run, if there is one, and the interpreter. */
  stop() {
    this.#interpreter?.port.close();
    this.#interpreter?.frame.remove();
    this.#interpreter = undefined;
    this.#end?.(["stopped", ""]);
  }
}

function openFrame() {
  const { port1, port2 } = new MessageChannel();
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.hidden = true;
  frame.src = new URL("sandbox.html", import.meta.url).href;
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(null, "*", [port2]), { once: true });
  document.body.append(frame);
  return { frame, port: port1 };
}

/**
 * @param {(kind: unknown, text: string) => void} receive
 * @returns {(message: MessageEvent) => void}
 */
function bounded(receive) {
  let messages = 0;
  let characters = 0;
  return ({ data }) => {
    const text = data?.[1];
    characters += typeof text === "string" ? text.length : Infinity;
    if (++messages > MAX_MESSAGES || characters > MAX_CHARACTERS) receive("crashed", "it sent back too much data");
    else receive(data[0], text);
  };
}

/** @type {Promise<Order["python"]> | undefined} */
let download;
/** @type {(percent: number) => void} */
let reportDownload;

/** @param {typeof reportDownload} report Replaces that of an earlier run, which may have begun the download. */
function downloadPython(report) {
  reportDownload = report;
  download ??= fetchPython().catch((error) => {
    download = undefined;
    throw error;
  });
  return download;
}

async function fetchPython() {
  const total = Object.values(PYTHON_FILE_SIZES).reduce((sum, size) => sum + size);
  let received = 0;
  const percent = () => Math.floor((100 * received) / total);
  reportDownload(0);
  const files = Object.keys(PYTHON_FILE_SIZES).map(async (name) => {
    const response = await fetch(new URL(`python/${name}`, import.meta.url));
    if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.`);
    const counter = new TransformStream({
      transform(chunk, controller) {
        const before = percent();
        received += chunk.length;
        if (percent() > before) reportDownload(percent());
        controller.enqueue(chunk);
      },
    });
    return [name, await new Response(response.body?.pipeThrough(counter)).blob()];
  });
  return Object.fromEntries(await Promise.all(files));
}
