import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  ANSWERS,
  answer,
  asksBeforeLeaving,
  button,
  download,
  drop,
  field,
  reloadOnceSaved,
  writeFolder,
} from "./actions.js";
import { expect, test } from "./fixtures.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(({ page }) => page.goto("#/create"));

async function copyLink(page) {
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("derived answers follow the name until overridden, and can be reset", async ({ page }) => {
  await field(page, "extension_name").fill("Café Finder");
  await expect(field(page, "tool_class")).toHaveValue("CafeFinder");
  await field(page, "extension_slug").fill("coffee");
  await field(page, "extension_name").fill("Tea Finder");
  await expect(field(page, "package_name")).toHaveValue("coffee");
  await button(page, "Reset Slug").click();
  await expect(field(page, "package_name")).toHaveValue("tea_finder");
  await expect(page.locator(".file-view")).toContainText('display-name = "Tea Finder"');
});

test("a wrong answer is kept, holds back the download, and has a correction", async ({ page }) => {
  await answer(page, { extension_slug: "Bad Slug", timeout: "45" });
  await button(page, "Download project").click();
  await expect(field(page, "extension_slug")).toBeFocused();
  await expect(field(page, "extension_slug")).toHaveValue("Bad Slug");
  await button(page, "Use bad-slug").click();
  await expect(field(page, "timeout")).toHaveValue("45");
  expect((await download(page, "Download project")).name).toBe("smarter-extension-bad-slug.zip");
});

test("the page and the command give the same bytes", async ({ page }, info) => {
  const answers = { ...ANSWERS, starter: "pure-function", license: "Proprietary", layout: "minimal" };
  await answer(page, answers);
  const out = info.outputPath("from-command.zip");
  execFileSync("target/debug/toolsmith", [
    "new",
    ...Object.entries(answers).map((pair) => pair.join("=")),
    "--out",
    out,
  ]);
  expect((await download(page, "Download project")).bytes.equals(readFileSync(out))).toBe(true);
});

test("the tool card follows the form, and markup stays text", async ({ page }) => {
  const description = '<b>Bold</b> """ {{ x }} C:\\Users';
  await page.getByText("What the LLM sees").click();
  await answer(page, { extension_name: "Tides", description });
  await expect(page.locator(".tool-card h3")).toHaveText("ext_tides_tides");
  await expect(page.locator(".tool-card > p")).toHaveText(description);
});

test("on a phone, a long correction fits and Copy link says that it copied", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await answer(page, { repository_name: "A very long name for a repository that needs a correction" });
  await expect(page.getByRole("button", { name: /^Use / })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await copyLink(page);
});

test("the preview is a few tab stops, and the arrow keys move among its files", async ({ page }) => {
  await page.getByRole("radio", { name: "Files" }).focus();
  await page.keyboard.press("Tab");
  await expect(button(page, "pyproject.toml")).toBeFocused();
  for (const key of ["Home", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".file-view header")).toContainText("my_extension/__init__.py");
  await expect(page.locator(".tree [tabindex='0']")).toHaveText("__init__.py");
  for (let stop = 0; stop < 3; stop++) await page.keyboard.press("Tab");
  await expect(button(page, "Download project")).toBeFocused();
});

test("the draft survives a reload, and the author outlives the draft", async ({ page }) => {
  await answer(page, { ...ANSWERS, timeout: "600" });
  await expect(field(page, "timeout")).toHaveAttribute("aria-invalid", "true");
  await reloadOnceSaved(page);
  await expect(field(page, "timeout")).toHaveValue("600");
  await button(page, "Start over").click();
  await button(page, "Replace it").click();
  await expect(field(page, "extension_name")).toHaveValue("My Extension");
  await expect(field(page, "author_email")).toHaveValue(ANSWERS.author_email);
});

test("a second tab shows the same draft", async ({ page, context }) => {
  const second = await context.newPage();
  await second.goto("#/create");
  await answer(page, { extension_name: "Tides" });
  await expect(field(second, "extension_name")).toHaveValue("Tides");
  await answer(second, { timeout: "45" });
  await expect(field(page, "timeout")).toHaveValue("45");
  await expect(field(page, "extension_name")).toHaveValue("Tides");
});

test("a link carries all but the email, and never replaces a draft unasked", async ({ page, browser }) => {
  await answer(page, ANSWERS);
  const link = await copyLink(page);

  const stranger = await browser.newPage();
  await stranger.goto(link);
  await expect(field(stranger, "author_name")).toHaveValue(ANSWERS.author_name);
  await expect(field(stranger, "author_email")).toHaveValue("you@example.com");
  await stranger.close();

  await answer(page, { extension_name: "Mine" });
  await page.goto(link);
  await button(page, "Keep my draft").click();
  await page.reload();
  await expect(field(page, "extension_name")).toHaveValue("Mine");

  await page.goto(link.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("link");
});

test("a dropped replay file fills the form, also as PowerShell saves it", async ({ page }) => {
  const replay = JSON.stringify({ cookiecutter: { extension_name: "Tides", timeout: "45", _template: "gh:a/b" } });
  const utf16 = Buffer.from(`\ufeff${replay}`, "utf16le");
  await drop(page, join(writeFolder("replay", { "replay.json": utf16 }), "replay.json"));
  await expect(field(page, "extension_slug")).toHaveValue("tides");
  await expect(field(page, "timeout")).toHaveValue("45");
});

test("a dropped generated project can be reopened", async ({ page }) => {
  await answer(page, ANSWERS);
  const zip = await download(page, "Download project");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await drop(page, zip.path);
  await button(page, "Reopen in Create").click();
  await expect(field(page, "description")).toHaveValue(ANSWERS.description);
});

test("without storage the page says so and goes on", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  );
  await page.reload();
  await answer(page, ANSWERS);
  await expect(page.getByText("storage is full or turned off")).toBeVisible();
  expect(await asksBeforeLeaving(page)).toBe(true);
  expect((await download(page, "Download project")).name).toBe("smarter-extension-reading-time.zip");
});

test("a draft from a newer Toolsmith is not written over", async ({ page }) => {
  const newer = '{"format": 99}';
  await page.evaluate((draft) => localStorage.setItem("toolsmith.draft", draft), newer);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("could not be opened");
  await answer(page, ANSWERS);
  expect(await page.evaluate(() => localStorage.getItem("toolsmith.draft"))).toBe(newer);
});
