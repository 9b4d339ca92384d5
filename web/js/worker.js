// Runs the WebAssembly that start-worker.js sends. Each failure becomes an error event, which tells the page that the
// worker is lost.

// @ts-expect-error wasm-bindgen writes this module.
import run from "toolsmith-worker";
import { characterNamed } from "./unicode-names.js";

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportError(event.reason);
});
Object.assign(globalThis, { characterNamed });

/** Resolves with the exports of the worker's WebAssembly, such as its memory. */
export const started = run({
  module_or_path: new Promise((resolve) => addEventListener("message", ({ data }) => resolve(data), { once: true })),
});
