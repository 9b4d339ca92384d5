// Opens the built site, on loopback or behind a slow link.

import { chromium } from "@playwright/test";
import { chromiumOptions } from "../scripts/browsers.js";
import { serve } from "../scripts/static-server.js";
import { slowLink } from "./link.js";
import { SITE } from "./measure.js";

/** @typedef {import("@playwright/test").Page} Page */

const viewport = { width: 1440, height: 900 };

export const browser = await chromium.launch(chromiumOptions);
const site = await serve(SITE);

export async function closeBrowser() {
  await browser.close();
  site.close();
}

/**
 * Does some work on a new page that has settled. It saves data, or Python would start in the middle of the work.
 * @template T
 * @param {string} route
 * @param {(page: Page) => Promise<T>} work
 */
export async function visit(route, work) {
  const page = await browser.newPage({ viewport, serviceWorkers: "block" });
  await page.addInitScript(() => Object.defineProperty(navigator, "connection", { value: { saveData: true } }));
  await page.goto(site.url + route);
  // The worker loads and warms up in the background.
  await page.waitForTimeout(1500);
  return work(page).finally(() => page.close());
}

/**
 * Does some work from the first byte of a first visit over a slow link, with the service worker and all.
 * @template T
 * @param {string} route
 * @param {(page: Page, sent: import("./link.js").Sent[]) => Promise<T>} work
 */
export async function coldVisit(route, work) {
  const link = slowLink(SITE);
  const host = await serve(SITE, { "cache-control": "max-age=600" }, link.send);
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(60_000);
  await page.goto(host.url + route, { waitUntil: "commit" });
  return work(page, link.sent).finally(() => page.close().then(host.close));
}
