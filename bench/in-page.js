// What is timed inside the browser, on its own clock.

import { readFileSync } from "node:fs";
import { median, percentile, repeat, RUNS } from "./measure.js";

/** @typedef {import("@playwright/test").Page} Page */

/**
 * The frame that first shows `selector`: how long after the visit began it was drawn, and when by `Date.now()` it began.
 * @param {Page} page
 * @param {string} selector
 */
export const whenShown = (page, selector) =>
  page.evaluate(async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    const at = Date.now();
    await new Promise((resolve) => setTimeout(resolve));
    return { time: performance.now(), at };
  }, selector);

/**
 * Times from the next `event` until the frame after the page has changed so that `selector` finds a new element.
 * @param {Page} page
 * @param {string} event
 * @param {string} selector
 * @param {() => Promise<unknown>} act
 * @returns {Promise<{ time: number, end: number, longestTask: number }>} `end` counts from the start of the visit.
 */
export async function untilDrawn(page, event, selector, act) {
  const watch = await page.evaluateHandle(
    ([event, selector]) => {
      let start = 0;
      let longestTask = 0;
      let hasGone = !document.querySelector(selector);
      addEventListener(event, () => (start = performance.now()), { capture: true, once: true });
      const tasks = new PerformanceObserver((list) => {
        for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
      });
      tasks.observe({ type: "longtask" });
      const result = new Promise((resolve) => {
        const changes = new MutationObserver(() => {
          if (!document.querySelector(selector)) return void (hasGone = true);
          if (!hasGone) return;
          changes.disconnect();
          requestAnimationFrame(() =>
            setTimeout(() => {
              const end = performance.now();
              setTimeout(() => resolve({ time: end - start, end, longestTask }), 50);
            }),
          );
        });
        changes.observe(document.body, { subtree: true, childList: true, attributes: true });
      });
      return { result };
    },
    [event, selector],
  );
  await act();
  return watch.evaluate(({ result }) => result);
}

/**
 * @param {Page} page
 * @param {string | RegExp} button Its name.
 * @param {string} selector What the click brings.
 */
export const clickUntil = (page, button, selector) =>
  untilDrawn(page, "click", selector, () => page.getByRole("button", { name: button }).click());

/**
 * Drops a file or a folder from the disk.
 * @param {Page} page
 * @param {string} path
 */
export async function drop(page, path) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 20, y: 20, data });
  }
}

/**
 * Times drops, each until `selector` is drawn.
 * @param {Page} page
 * @param {string} path
 * @param {number} runs
 */
export async function drops(page, path, runs, selector = "[data-verdict]") {
  const results = await repeat(runs, () => untilDrawn(page, "drop", selector, () => drop(page, path)));
  return {
    time: median(results.map(({ time }) => time)),
    longestTask: Math.max(...results.map(({ longestTask }) => longestTask)),
  };
}

/** @param {Page} page */
export const fixAll = (page) => clickUntil(page, "Fix all and download", "[data-verdict=valid]");

/**
 * Goes from the form to a starter's tool in Try, ready to be called.
 * @param {Page} page
 */
export async function openTool(page) {
  await page.check("[name=starter][value=pure-function]");
  await page.getByRole("link", { name: "Try it" }).click();
  await page.getByLabel("text").first().fill("one two three");
}

/** @param {Page} page */
export const callTool = (page) => clickUntil(page, "Call tool", "figure[aria-label=Result]");

/**
 * From a click on "Download project" until the zip's bytes are a blob. Nothing is saved.
 * @param {Page} page
 */
export async function answersToZip(page) {
  const times = await page.getByRole("button", { name: "Download project" }).evaluate(async (button) => {
    const times = [];
    let end = 0;
    URL.createObjectURL = () => ((end = performance.now()), "#");
    HTMLAnchorElement.prototype.click = () => {};
    for (let run = 0; run < 100; run++) {
      const start = performance.now();
      /** @type {HTMLElement} */ (button).click();
      await new Promise(requestAnimationFrame);
      times.push(end - start);
    }
    return times;
  });
  return median(times);
}

/**
 * The 95th percentile of the work of a frame in which a letter is typed: script, style, layout and paint.
 * @param {import("@playwright/test").Locator} field
 */
export async function keystrokes(field) {
  const times = await field.evaluate(async (/** @type {HTMLElement} */ element) => {
    element.focus();
    const times = [];
    for (let run = 0; run < 200; run++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      document.execCommand(run % 20 < 10 ? "insertText" : "delete", false, "abcdefghij"[run % 10]);
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    return times;
  });
  return percentile(times, 0.95);
}

/**
 * The size of the worker's wasm memory, which never shrinks, so that this is its peak.
 * @param {Page} page
 * @returns {Promise<number>}
 */
export function workerBytes(page) {
  const [worker] = page.workers().filter((worker) => worker.url().endsWith("/worker.js"));
  return worker.evaluate(`import("./worker.js").then(async ({ started }) => (await started).memory.buffer.byteLength)`);
}

/**
 * Inflates and checksums each member of a zip that Python wrote.
 * @param {Page} page
 * @param {string} path
 */
export async function floor(page, path) {
  const files = ["target/wasm32-unknown-unknown/floor/toolsmith_floor.wasm", path];
  const times = await page.evaluate(
    async ({ files, runs }) => {
      const [wasm, zip] = files.map((text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
      const exports = /** @type {any} */ ((await WebAssembly.instantiate(wasm)).instance.exports);
      const address = exports.archive_address();
      new Uint8Array(exports.memory.buffer).set(zip, address);
      const view = new DataView(zip.buffer);
      return Array.from({ length: runs }, () => {
        const begin = performance.now();
        for (let at = 0; view.getUint32(at, true) === 0x04034b50;) {
          const start = at + 30 + view.getUint16(at + 26, true) + view.getUint16(at + 28, true);
          const length = view.getUint32(at + 18, true);
          if (exports.member_crc(start, length) >>> 0 !== view.getUint32(at + 14, true)) throw new Error("Bad CRC");
          at = start + length;
        }
        return performance.now() - begin;
      });
    },
    { files: files.map((file) => readFileSync(file, "base64")), runs: RUNS },
  );
  return median(times);
}
