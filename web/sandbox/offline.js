// What the offer to keep Python for offline use can do.

import { keep, sizeOf, unkept } from "./downloads.js";

export class OfflineCopy {
  #download = new AbortController();

  /** Settles only once the page itself works offline, and so never where it cannot. */
  async missingBytes() {
    await navigator.serviceWorker.ready;
    return sizeOf(await unkept());
  }

  /**
   * Resolves with the bytes that are still missing, which are none unless it was stopped.
   * @param {(percent: string) => void} report
   */
  async complete(report) {
    const { signal } = (this.#download = new AbortController());
    try {
      await keep(await unkept(), (percent) => report(String(percent)), signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    return this.missingBytes();
  }

  stop() {
    this.#download.abort();
  }
}
