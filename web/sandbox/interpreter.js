// The page's end of one Python: its frame, and the files that it has been given.

import { connect } from "./connect.js";
import { CORE_FILES, load } from "./downloads.js";

export class Interpreter {
  #lifetime = new AbortController();
  /** @type {Set<string>} The files of python/ that it has, or is about to get. */
  #supplied = new Set();
  /** @type {Promise<MessagePort>} */
  #ready = connect(this.#lifetime.signal);
  /** @type {import("./downloads.js").Progress} */
  onprogress = () => {};

  /**
   * Sends each file as it arrives, so that Python starts while its libraries are still downloading.
   * @param {string[]} libraries Files in python/on-demand/.
   * @returns {Promise<MessagePort>} Where to send a job, once the last file has been sent.
   */
  supply(libraries) {
    const lacking = [...CORE_FILES, ...libraries].filter((path) => !this.#supplied.has(path));
    for (const path of lacking) this.#supplied.add(path);
    this.#ready = this.#ready.then(async (port) => {
      /** @type {import("./downloads.js").Receiver} */
      const send = (path, contents) => port.postMessage({ path, contents }, [contents]);
      await load(lacking, (percent) => this.onprogress(percent), this.#lifetime.signal, send);
      return port;
    });
    return this.#ready;
  }

  /**
   * A library looks for its optional companions only once, as Pint does for NumPy, so it must not get them later.
   * @param {string[]} libraries
   */
  canTake(libraries) {
    return this.#supplied.size <= CORE_FILES.length || libraries.every((path) => this.#supplied.has(path));
  }

  stop() {
    this.#lifetime.abort();
  }
}
