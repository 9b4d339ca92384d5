// One small interface to Chromium, Firefox and WebKit. Playwright drives only its own builds of the last two.
// Elements are named by XPath, which both Puppeteer and WebDriver know.

import { existsSync, mkdirSync } from "node:fs";
import { test as base } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { browserPath, chromiumOptions } from "../../scripts/browsers.js";
import { serve } from "../../scripts/static-server.js";
import { STARTED } from "./try-actions.js";
import { launchWebKit } from "./webkit.js";

async function launchPuppeteer(options) {
  const browser = await puppeteer.launch({ ...options, defaultViewport: { width: 1440, height: 900 } });
  const page = await browser.newPage();
  page.setDefaultTimeout(STARTED.timeout);
  const find = (xpath) => page.waitForSelector(`xpath/${xpath}`);
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    waitFor: find,
    click: (xpath) => page.locator(`xpath/${xpath}`).click(),
    upload: async (xpath, path) => (await find(xpath)).uploadFile(path),
    type: (text) => page.keyboard.type(text),
    evaluate: (run, ...args) => page.evaluate(run, ...args),
    evaluateInSandbox: (run, ...args) =>
      page
        .mainFrame()
        .childFrames()[0]
        .childFrames()[0]
        .evaluate(run, ...args),
    close: () => browser.close(),
  };
}

/** Each takes the folder that downloads go to. */
const LAUNCHERS = {
  Chromium: (downloadPath) =>
    launchPuppeteer({
      ...chromiumOptions,
      // As Playwright starts it, since a container seldom allows Chromium's own sandbox.
      args: [...chromiumOptions.args, "--no-sandbox"],
      downloadBehavior: { policy: "allow", downloadPath },
    }),
  Firefox: (downloads) =>
    launchPuppeteer({
      browser: "firefox",
      executablePath: browserPath("firefox"),
      extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
    }),
  WebKit(downloads) {
    base.skip(!existsSync(".tools/bin/test-webkit"), "It needs WebKitGTK's driver and Xvfb.");
    return launchWebKit(downloads, STARTED.timeout);
  },
};

/** `launch` starts an engine, which is closed after the test. `site` forbids caching, and is the test's own to close. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  async site({}, use) {
    const site = await serve("dist", { "cache-control": "no-store" });
    await use(site);
    site.close();
  },
  // eslint-disable-next-line no-empty-pattern
  async launch({}, use, info) {
    info.slow();
    const downloads = info.outputPath("downloads");
    mkdirSync(downloads, { recursive: true });
    let browser;
    await use(async (engine) => (browser = { ...(await LAUNCHERS[engine](downloads)), downloads }));
    await browser?.close();
  },
});

/** WebKit gets a second try, for the fault of its compiler that docs/limits.md describes. A retry is reported as flaky. */
export function inEachEngine(defineTests) {
  for (const engine of Object.keys(LAUNCHERS)) {
    test.describe(() => {
      test.describe.configure({ retries: engine === "WebKit" ? 1 : 0 });
      defineTests(engine);
    });
  }
}

export const buttonNamed = (name) => `//button[normalize-space()="${name}"]`;
export const linkTo = (route) => `//a[@href="#/${route}"]`;

export async function checkArchive(browser, path) {
  await browser.click(linkTo("check"));
  await browser.upload('//input[@name="archive"]', path);
  await browser.waitFor('//*[@data-checked-by="reading"]');
}

/** Calls the tool, and gives what the LLM would get. */
export async function callInTry(browser) {
  await browser.click(linkTo("try"));
  await browser.click(buttonNamed("Call tool"));
  await browser.waitFor('//figure[@aria-label="Result"]//pre');
  return JSON.parse(await browser.evaluate(() => document.querySelector("figure[aria-label=Result] pre").textContent));
}
