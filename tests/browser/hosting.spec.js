import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../scripts/static-server.js";
import { ANSWERS, answer, download, drop, expectVerdict, field } from "./actions.js";
import { APP, expect, test } from "./fixtures.js";

const NEXT_APP = "app-000000000000";

async function visit(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

/** The same site, as a later build would name it. */
function nextDeployment(folder) {
  cpSync("dist", folder, { recursive: true });
  renameSync(join(folder, APP), join(folder, NEXT_APP));
  for (const name of ["index.html", "service-worker.js"]) {
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replaceAll(APP, NEXT_APP));
  }
  return folder;
}

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit, Create and Check work with the host gone", async ({ page }) => {
    const site = await serve("dist");
    await visit(page, site.url);
    site.close();
    await page.reload();
    await answer(page, ANSWERS);
    await drop(page, (await download(page, "Download project")).path);
    await expectVerdict(page, "valid");
  });

  test("a new deployment is loaded whole, keeps the draft, and leaves an open page working", async ({ page }, info) => {
    const site = await serve("dist");
    await visit(page, site.url);
    await answer(page, ANSWERS);
    site.folder = nextDeployment(info.outputPath("next"));

    const second = await page.context().newPage();
    const folders = new Set();
    second.on("request", (request) => folders.add(request.url().match(/app-\w+/)?.[0] ?? NEXT_APP));
    await second.goto(site.url);
    await expect(field(second, "description")).toHaveValue(ANSWERS.description);
    await drop(second, (await download(second, "Download project")).path);
    await expectVerdict(second, "valid");
    expect([...folders]).toEqual([NEXT_APP]);

    expect(await page.evaluate(async (path) => (await fetch(path)).ok, `${APP}/worker/toolsmith-worker_bg.wasm`)).toBe(
      true,
    );
    site.close();
  });
});

test("a browser without WebAssembly gets a message", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly");
});

test("a failed load gets a message", async ({ page }) => {
  await page.route("**/toolsmith-page_bg.wasm.xz", (route) => route.abort());
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
});

test("the form works without the checker, and Check says why it cannot", async ({ page }) => {
  await page.context().route("**/toolsmith-worker_bg.wasm", (route) => route.abort());
  await page.goto("");
  await drop(page, (await download(page, "Download project")).path);
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.context().unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expectVerdict(page, "valid");
});

test("the footer leads to the notices of what the site carries", async ({ page }) => {
  await page.goto("");
  await page.getByRole("link", { name: "Licenses" }).click();
  for (const name of ["yew 0.", "ruff_python_parser", "@codemirror/view", "Pyodide", "pydantic=="]) {
    await expect(page.locator("body")).toContainText(name);
  }
});
