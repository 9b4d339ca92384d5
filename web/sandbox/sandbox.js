// The page's side of the sandbox: supplies the interpreter with its files, and keeps the time. User code controls
// whatever comes back, so only a bounded amount of text is passed on.

import { connect } from "./connect.js";
import { CORE_FILES, load } from "./downloads.js";
import { librariesFor } from "./imports.js";

export { OfflineCopy } from "./offline.js";

/**
 * @typedef {object} Order
 * @property {Record<string, ArrayBuffer>} python The files of python/ that the interpreter does not have yet.
 * @property {[string, Uint8Array][]} files The project.
 * @property {string} job JSON, for the driver.
 */
/**
 * @typedef {"ready" | "loading" | "running" | "event" | "finished" | "crashed"} Signal What the worker sends.
 * @typedef {["finished" | "crashed" | "unavailable" | "timed-out" | "stopped", string]} Ending
 * @typedef {(kind: "downloading" | "starting" | "loading" | "running" | "event", text: string) => void} Listener
 */

const START_SECONDS = 120;
const LOAD_SECONDS = 60;
const MAX_MESSAGES = 5000;
const MAX_CHARACTERS = 5_000_000;

/** One interpreter, which starts on the first run and anew after any run that did not finish. */
export class Sandbox {
  /** Aborted when the interpreter ends. */
  #lifetime = new AbortController();
  /** @type {MessagePort | undefined} */
  #port;
  /** @type {Set<string>} The files of python/ that the interpreter has. */
  #supplied = new Set();
  /** @type {((ending: Ending) => void) | undefined} Ends the run that is under way. */
  #end;

  /**
   * @param {Order["files"]} files
   * @param {Order["job"]} job
   * @param {number} seconds How long the job may run once the project is loaded.
   * @param {Listener} listener
   * @returns {Promise<Ending>} After "timed-out" comes the phase that took too long.
   */
  run(files, job, seconds, listener) {
    this.#end?.(["stopped", ""]);
    const needed = [...CORE_FILES, ...librariesFor(JSON.parse(job), files)];
    // A library looks for its optional companions only once, as Pint does for NumPy, so it must not get them later.
    const hasLibraries = this.#supplied.size > CORE_FILES.length;
    if (hasLibraries && needed.some((path) => !this.#supplied.has(path))) this.stop();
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
        else if (this.#port) this.#port.onmessage = () => this.stop();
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

      const begin = async () => {
        const { signal } = this.#lifetime;
        const lacking = needed.filter((path) => !this.#supplied.has(path));
        const python = await load(lacking, (percent) => listener("downloading", String(percent)), signal);
        signal.throwIfAborted();
        enter("starting");
        const port = (this.#port ??= await connect(signal));
        port.onmessage = bounded((kind, text) => {
          if (kind === "loading" || kind === "running") enter(kind);
          else if (kind === "event") listener(kind, text);
          else if (kind === "finished") end([kind, text]);
          else end([limits.has("loading") ? "unavailable" : "crashed", text]);
        });
        for (const path of lacking) this.#supplied.add(path);
        port.postMessage({ python, files, job }, Object.values(python));
      };
      begin().catch((error) => end(["unavailable", error.message]));
    });
  }

  /** Ends the run, if there is one, and the interpreter. */
  stop() {
    this.#lifetime.abort();
    this.#lifetime = new AbortController();
    this.#port = undefined;
    this.#supplied.clear();
    this.#end?.(["stopped", ""]);
  }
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
