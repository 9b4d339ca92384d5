// What is downloaded when, and what happens if it cannot be.

import { serve } from "../../scripts/static-server.js";
import {
  button,
  demoProject,
  drop,
  expectVerdict,
  field,
  finding,
  openPart,
  writeFolder,
  writeZip,
} from "./actions.js";
import { APP, expect, test } from "./fixtures.js";
import { call, openInTry, STARTED, toolProject } from "./try-actions.js";

const withInit = (name, code) => writeZip(name, { ...demoProject(), "demo/__init__.py": code });

function requestsOf(page) {
  const names = [];
  page.context().on("request", (request) => names.push(request.url().split("/").at(-1)));
  return names;
}

test("a check downloads no importer, merge, Unicode names or Python", async ({ page }) => {
  const requests = requestsOf(page);
  await page.goto("#/check");
  await drop(page, withInit("plain", ""));
  await expectVerdict(page, "valid");
  expect(requests).toContain("toolsmith-worker_bg.wasm");
  expect(requests.filter((name) => /importing|merging|unicode|pyodide/.test(name))).toEqual([]);
});

test("a part that cannot be loaded says so, and can be tried again", async ({ page }) => {
  await page.context().route(/split_(designer|later_steps)/, (route) => route.abort());
  await page.goto("");
  await field(page, "extension_name").fill("Kept");
  for (const open of [() => openPart(page, "Tools"), () => page.goto("#/rules"), () => page.goto("#/publish")]) {
    await open();
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
  }
  await page.context().unrouteAll();
  await page.context().route(/split_releasing/, (route) => route.abort(), { times: 1 });
  // First for the page's part, and then for the worker's.
  await button(page, "Try again").click();
  await expect(page.getByRole("heading", { name: "Publish Kept" })).toBeVisible();
  await button(page, "Try again").click();
  await expect(page.locator("main")).toContainText("kept-0.0.0.zip");
});

test("a share link waits for its code, and opens once that arrives", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("");
  await field(page, "extension_name").fill("Shared");
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();
  const link = await page.evaluate(() => (localStorage.clear(), navigator.clipboard.readText()));

  const other = await context.newPage();
  await other.route(/split_generator/, (route) => route.abort());
  await other.goto(link);
  await expect(other.getByRole("alert")).toContainText("could not be loaded");
  await other.unrouteAll();
  await button(other, "Try again").click();
  await expect(field(other, "extension_name")).toHaveValue("Shared");
});

test("a download that waits for its code happens once, and leaves the focus with the typist", async ({ page }) => {
  const [downloads, held] = [[], []];
  page.on("download", (download) => downloads.push(download));
  await page.route(/split_generator/, (route) => held.push(route));
  await page.goto("");
  await button(page, "Download project").click();
  await button(page, "Download project").click();
  await field(page, "description").fill("Still typing");
  await held[0].continue();
  await expect(page.getByRole("radio", { name: "Next steps" })).toBeChecked();
  await expect(field(page, "description")).toBeFocused();
  await expect.poll(() => downloads.length).toBe(1);
});

test("a job that waits for its code does not hold up a drop", async ({ page }) => {
  const asked = new Promise((resolve) => page.context().route(/split_importing/, resolve));
  await page.goto("");
  await drop(page, `${writeFolder("api", { "api.yaml": "openapi: 3.1.0" })}/api.yaml`);
  await asked;
  await drop(page, withInit("plain", ""));
  await expectVerdict(page, "valid");
});

test("a host need not know the type of WebAssembly", async ({ page }) => {
  await page
    .context()
    .route("**/*.wasm", async (route) => route.fulfill({ response: await route.fetch(), contentType: "text/plain" }));
  await page.goto("#/check");
  await drop(page, withInit("plain", ""));
  await expectVerdict(page, "valid");
});

test("Unicode in code is read as Python reads it, and never without its table", async ({ page }) => {
  await page.context().route(/unicode_names/, (route) => route.abort());
  await page.goto("#/check");
  await drop(page, withInit("ligature", "\ufb01ve = 5\nprint(five)\n"));
  await expectVerdict(page, "valid");

  await drop(page, withInit("named", 'SIGN = "\\N{DEGREE SIGN}\\N{new line}"\n'));
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.context().unrouteAll();
  await button(page, "Try again").click();
  await expectVerdict(page, "valid");

  await drop(page, withInit("misnamed", 'SIGN = "\\N{NEWLINE}"\n'));
  await expect(finding(page, "syntax-error")).toBeVisible();
});

test.describe("for a user who is not saving data", () => {
  test.use({ savesData: false, serviceWorkers: "allow" });

  test("a visit that lasts gets all that a first call needs, once", async ({ page }) => {
    const site = await serve("dist");
    const requests = requestsOf(page);
    await page.goto(site.url);
    const hasPython = () => page.evaluate((url) => caches.match(url).then(Boolean), `${APP}/python/libraries.zip.xz`);
    await expect.poll(hasPython, STARTED).toBe(true);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.close();

    await page.getByRole("link", { name: "Try it" }).click();
    await openInTry(page, toolProject('return "\\N{DEGREE SIGN}"'));
    expect(await call(page)).toBe("°");
    await expect(page.locator("iframe")).toHaveCount(1);
    expect(requests.filter((name) => name.startsWith("pyodide.asm.wasm"))).toHaveLength(1);
  });
});
