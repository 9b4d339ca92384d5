// The page's side of the sandbox: runs each job, and keeps the time. User code controls whatever comes back, so
// only a bounded amount of text is passed on.

import { librariesFor } from "./imports.js";
import { Interpreter } from "./interpreter.js";

export { OfflineCopy } from "./offline.js";

/**
 * @typedef {object} Order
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

/** @type {Interpreter | undefined} Started ahead of need. It has run no code, so any project may have it. */
let spare;
/** @type {Promise<unknown> | undefined} Set once Python has been started, ahead of need or not. */
let firstStart;

/** Downloads and starts Python before the first run, unless the user is saving data. It never fails: a run tries again. */
export function prepare() {
  if (firstStart || Reflect.get(navigator, "connection")?.saveData) return firstStart;
  const started = (spare = new Interpreter());
  firstStart = started.supply([]).catch(() => {
    started.stop();
    spare = undefined;
  });
  return firstStart;
}

function takeInterpreter() {
  const taken = spare ?? new Interpreter();
  spare = undefined;
  firstStart ??= Promise.resolve();
  return taken;
}

/** Runs jobs in one interpreter, which is replaced after any run that did not finish. */
export class Sandbox {
  /** @type {Interpreter | undefined} */
  #interpreter;
  /** @type {MessagePort | undefined} */
  #port;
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
    const libraries = librariesFor(JSON.parse(job), files);
    if (this.#interpreter?.canTake(libraries) === false) this.stop();
    const interpreter = (this.#interpreter ??= takeInterpreter());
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
        interpreter.onprogress = (percent) => listener("downloading", String(percent));
        const port = await interpreter.supply(libraries);
        if (this.#end !== end) return;
        this.#port = port;
        enter("starting");
        port.onmessage = bounded((kind, text) => {
          if (kind === "loading" || kind === "running") enter(kind);
          else if (kind === "event") listener(kind, text);
          else if (kind === "finished") end([kind, text]);
          else end([limits.has("loading") ? "unavailable" : "crashed", text]);
        });
        port.postMessage({ files, job });
      };
      begin().catch((error) => end(["unavailable", error.message]));
    });
  }

  /** Ends the run, if there is one, and the interpreter. */
  stop() {
    this.#interpreter?.stop();
    this.#interpreter = this.#port = undefined;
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
