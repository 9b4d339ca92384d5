// Loads the table of Unicode names on first use. The parser cannot wait for a promise, so the request is synchronous.

// @ts-expect-error wasm-bindgen writes this module.
import { character, initSync } from "toolsmith_unicode_names";

let isLoaded = false;

/**
 * Throws if the table cannot be loaded.
 * @param {string} name
 * @returns {string | undefined}
 */
export function characterNamed(name) {
  if (!isLoaded) {
    const request = new XMLHttpRequest();
    request.open("GET", new URL("toolsmith_unicode_names_bg.wasm", import.meta.url), false);
    request.responseType = "arraybuffer";
    request.send();
    initSync({ module: request.response });
    isLoaded = true;
  }
  return character(name);
}
