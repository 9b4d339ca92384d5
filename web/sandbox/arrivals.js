// Holds the files that the page has sent until the sandbox's worker takes them.

export class Arrivals {
  /** @type {Map<string, ArrayBuffer>} */
  #files = new Map();
  /** @type {Map<string, (contents: ArrayBuffer) => void>} */
  #awaited = new Map();

  /**
   * @param {string} path
   * @param {ArrayBuffer} contents
   */
  add(path, contents) {
    const resolve = this.#awaited.get(path);
    if (resolve) resolve(contents);
    else this.#files.set(path, contents);
    this.#awaited.delete(path);
  }

  /**
   * Waits for the file if it has not come yet.
   * @param {string} path
   * @returns {Promise<ArrayBuffer>}
   */
  async take(path) {
    const contents = this.#files.get(path);
    this.#files.delete(path);
    return contents ?? new Promise((resolve) => this.#awaited.set(path, resolve));
  }

  /** The files that have come and have not been taken. */
  takeRest() {
    const rest = [...this.#files.values()];
    this.#files.clear();
    return rest;
  }
}
