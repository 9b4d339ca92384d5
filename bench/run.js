// Measures Toolsmith and its peers in one run, and prints Markdown tables. docs/performance.md has the method.

import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../scripts/browsers.js";
import { serve } from "../scripts/static-server.js";
import { growth } from "./growth.js";
import { WORK } from "./measure.js";
import { targets } from "./targets.js";

rmSync(WORK, { recursive: true, force: true });
mkdirSync(WORK, { recursive: true });
execFileSync("python3", ["bench/inputs.py", WORK]);

const site = await serve("dist");
const browser = await chromium.launch(chromiumOptions);
console.log(`${cpus().length} cores of ${cpus()[0].model}; Chromium ${browser.version()}`);

/** @type {import("./in-page.js").Visit} */
async function visit(route, work) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  await page.goto(site.url + route);
  // The worker loads, and the browser compiles it, in the background.
  await page.waitForTimeout(1500);
  return work(page).finally(() => page.close());
}

try {
  const parts = { targets, growth };
  for (const [name, part] of Object.entries(parts)) {
    if (process.argv.length === 2 || process.argv.includes(name)) await part(visit);
  }
} finally {
  await browser.close();
  site.close();
}
