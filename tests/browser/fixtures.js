import { readdirSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../scripts/static-server.js";

export { expect };

export const APP = readdirSync("dist").find((name) => name.startsWith("app-"));

/** Serves dist/ as the base URL, so `page.goto("#/check")` opens a route, and fails a test on any uncaught error. */
export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const site = await serve("dist");
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  // Otherwise every test would download and start Python in the background.
  savesData: [true, { option: true }],
  context: async ({ context, savesData }, use) => {
    await context.addInitScript(
      (saveData) => Object.defineProperty(navigator, "connection", { value: { saveData } }),
      savesData,
    );
    await use(context);
  },
  pageErrors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});
