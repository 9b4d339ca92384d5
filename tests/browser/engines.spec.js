import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ANSWERS, demoProject, writeZip } from "./actions.js";
import { buttonNamed, callInTry, checkArchive, inEachEngine, linkTo, test } from "./engines.js";

async function countStoredProjects() {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  // To open the database before the page does would create it without its store.
  if ((await indexedDB.databases()).length === 0) return 0;
  const database = await result(indexedDB.open("toolsmith"));
  return result(database.transaction("dropped").objectStore("dropped").count());
}

inEachEngine((engine) => {
  test(`the main journey passes, and goes on offline, in ${engine}`, async ({ launch, site }) => {
    const browser = await launch(engine);
    await browser.goto(site.url);
    for (const [name, text] of Object.entries(ANSWERS)) {
      // A click selects the placeholder, so typing replaces it.
      await browser.click(`//body//*[@name="${name}"]`);
      await browser.type(text);
    }
    await browser.click('//label[.//input[@value="pure-function"]]');
    await browser.click(buttonNamed("Download project"));
    const zip = join(browser.downloads, "smarter-extension-reading-time.zip");
    await expect.poll(() => existsSync(zip) && statSync(zip).size).toBeGreaterThan(0);

    await checkArchive(browser, zip);
    await browser.waitFor(`//*[@data-sha256="${createHash("sha256").update(readFileSync(zip)).digest("hex")}"]`);
    await browser.click(buttonNamed("Run to confirm"));
    await browser.waitFor('//*[@data-verdict="valid"][@data-checked-by="running"]');
    await browser.click(linkTo("publish"));
    await browser.waitFor('//main[contains(., "slug: reading-time")]');

    await browser.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    site.close();
    await browser.reload();
    expect(await callInTry(browser)).toEqual({ characters: 0, lines: 0, words: 0 });
  });

  test(`a dropped project's fix survives a reload, in ${engine}`, async ({ launch, site }) => {
    const browser = await launch(engine);
    await browser.goto(site.url);
    await checkArchive(browser, writeZip("fixable", demoProject("timeOut = 5\n")));
    await browser.click(buttonNamed("Fix all and download"));
    await expect.poll(() => browser.evaluate(countStoredProjects)).toBe(1);
    await browser.reload();
    await browser.waitFor('//*[@data-verdict="valid"]');
  });
});
