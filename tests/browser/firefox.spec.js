// Playwright drives only its own build of Firefox, so this uses Puppeteer.

import { existsSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { browserPath } from "../../scripts/browsers.js";
import { serve } from "../../scripts/static-server.js";
import { ANSWERS } from "./actions.js";

test("the main journey passes in Firefox", async () => {
  const downloads = test.info().outputPath("downloads");
  mkdirSync(downloads, { recursive: true });
  const site = await serve("dist");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: browserPath("firefox"),
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const click = (tag, text) => page.locator(`${tag}::-p-text(${text})`).click();
    await page.goto(site.url);
    for (const [name, text] of Object.entries(ANSWERS)) {
      // Focusing selects the placeholder, so typing replaces it.
      await (await page.waitForSelector(`[name=${name}]`)).type(text);
    }
    await click("button", "Download project");
    const zip = join(downloads, "smarter-extension-reading-time.zip");
    await expect.poll(() => existsSync(zip) && statSync(zip).size).toBeGreaterThan(0);

    await page.click("a[href='#/check']");
    await (await page.waitForSelector("input[name=archive]")).uploadFile(zip);
    await page.waitForSelector("[data-verdict=valid][data-checked-by=reading]");
    await click("button", "Run to confirm");
    await page.waitForSelector("[data-verdict=valid][data-checked-by=running]");

    await page.click("a[href='#/publish']");
    await expect.poll(() => page.$eval("main", (main) => main.textContent)).toContain("slug: reading-time");
  } finally {
    await browser.close();
    site.close();
  }
});
