// Starts the page, or says why it cannot.

// @ts-expect-error wasm-bindgen writes this module.
import run from "toolsmith-page";
import { XzReadableStream } from "xz-decompress";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @param {string} text */
function giveUp(text) {
  const main = Object.assign(document.createElement("main"), { className: "page stack" });
  const heading = Object.assign(document.createElement("h1"), { textContent: "Toolsmith cannot run" });
  main.append(heading, Object.assign(document.createElement("p"), { role: "alert", textContent: text }));
  app.replaceChildren(main);
}

async function start() {
  if (typeof WebAssembly !== "object") {
    return giveUp("It needs WebAssembly, which this browser lacks or has turned off.");
  }
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError)
      giveUp(`It met a fault of its own. Reload to go on from your draft. (${error})`);
  });
  try {
    const { ok, status, body } = await fetch(new URL("toolsmith-page_bg.wasm.xz", import.meta.url));
    if (!ok || !body) throw new Error(`The host answered ${status}`);
    await run({ module_or_path: WebAssembly.compileStreaming(new Response(new XzReadableStream(body))) });
  } catch (error) {
    giveUp(`It could not be loaded. Check your connection and reload, or try a newer browser. (${error})`);
  }
}

start();
