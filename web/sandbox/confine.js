// Narrows what code in the worker can reach and use. The frame's origin and policy are the guard; this also removes
// what a policy does not cover, and what browsers add later.

const MEMORY_LIMIT = 2 ** 30;
const DISK_LIMIT = 2 ** 28;
const WASM_PAGE = 2 ** 16;

/** What the language and Pyodide need. None of it can reach outside the worker. */
const KEPT = new RegExp(
  `^(${[
    "globalThis|self|constructor|undefined|NaN|Infinity|isFinite|isNaN|parseInt|parseFloat|(en|de)codeURI(Component)?",
    "Object|Function|Boolean|Number|BigInt|String|Symbol|RegExp|Date|Math|JSON|Intl|Promise|Proxy|Reflect|Iterator",
    "(Weak)?(Map|Set)|WeakRef|FinalizationRegistry|((Big)?(Int|Uint|Float)\\d+(Clamped)?)?Array|ArrayBuffer|DataView",
    "(Aggregate|Eval|Range|Reference|Syntax|Type|URI)?Error|Atomics|WebAssembly|Text(En|De)coder",
    "console|crypto|performance|(set|clear)Timeout|queueMicrotask",
  ].join("|")})$`,
);

export function removeBrowserApis() {
  for (let scope = globalThis; scope !== Object.prototype; scope = Object.getPrototypeOf(scope)) {
    for (const name of Object.getOwnPropertyNames(scope)) {
      if (!KEPT.test(name)) Reflect.deleteProperty(scope, name);
    }
  }
}

/**
 * Python then raises MemoryError, long before the browser would end the tab.
 * @param {() => void} onLarge Called once a quarter of the limit is taken.
 */
export function limitMemory(onLarge) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    const wanted = this.buffer.byteLength + pages * WASM_PAGE;
    if (wanted > MEMORY_LIMIT / 4) onLarge();
    if (wanted > MEMORY_LIMIT) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}

/**
 * Files are held outside Python's memory, so they have a limit of their own. Returns a function that renews it.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
export function limitWrites({ FS, ERRNO_CODES }) {
  const { write } = FS;
  let written = 0;
  FS.write = (/** @type {[stream: object, buffer: Uint8Array, offset: number, length: number]} */ ...call) => {
    written += call[3];
    if (written > DISK_LIMIT) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
    return write(...call);
  };
  return () => void (written = 0);
}
