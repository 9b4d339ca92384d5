import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/browsers.js";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  reporter: "list",
  use: { launchOptions: chromiumOptions, viewport: { width: 1440, height: 900 }, serviceWorkers: "block" },
});
