// What a user does, shared by the browser tests.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";

export const ANSWERS = {
  extension_name: "Reading Time",
  description: "Says how many minutes a text needs.",
  author_name: 'Pat "Doc" O\'Neil',
  author_email: "pat@example.org",
  github_owner: "pat",
};

export const field = (page, name) => page.locator(`body [name="${name}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const group = (scope, name) => scope.getByRole("group", { name, exact: true });
export const openPart = (page, name) => page.locator(".subtabs .tab", { hasText: name }).click();
export const banner = (page) => page.locator("[data-verdict]");
export const finding = (page, rule) => page.locator(`.finding[data-rule="${rule}"]`);

export const expectVerdict = (page, verdict) => expect(banner(page)).toHaveAttribute("data-verdict", verdict);

export async function answer(page, answers) {
  for (const [name, text] of Object.entries(answers)) {
    if (["starter", "license", "layout"].includes(name)) await page.locator(`[name=${name}][value="${text}"]`).check();
    else await field(page, name).fill(text);
  }
}

/** Clicks a button, and gives the file that it saves. */
export async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = test.info().outputPath(crypto.randomUUID(), saved.suggestedFilename());
  await saved.saveAs(path);
  return { name: saved.suggestedFilename(), path, bytes: readFileSync(path) };
}

/** Downloads the project, and gives its zip and its unpacked folder. */
export async function unpackedProject(page) {
  const zip = await download(page, "Download project");
  const folder = test.info().outputPath(crypto.randomUUID());
  execFileSync("unzip", ["-q", zip.path, "-d", folder]);
  const root = join(folder, zip.name.replace(/\.zip$/, ""));
  return { zip: zip.path, root, read: (path) => readFileSync(join(root, path), "utf8") };
}

/** Runs a generated project's own tests, and gives their names. */
export function expectTestsPass(project) {
  const tests = spawnSync("python3", ["-m", "unittest", "--verbose"], { cwd: project.root, encoding: "utf8" });
  expect(tests.status, tests.stderr).toBe(0);
  return tests.stderr;
}

/** Drops files or folders from the disk, through the browser's own drag and drop. */
export async function drop(page, ...files) {
  await page.locator(".site-header").waitFor();
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 20,
      y: 20,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Whether the browser would ask before leaving the page, as it does while work is not saved. */
export const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

export async function reloadOnceSaved(page) {
  await expect.poll(() => asksBeforeLeaving(page)).toBe(false);
  await page.reload();
}

/** Writes files, given by path, into a new folder. */
export function writeFolder(name, files) {
  const folder = test.info().outputPath(name);
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

export function writeZip(name, files) {
  const folder = writeFolder(name, files);
  execFileSync("zip", ["-qr", `${folder}.zip`, "."], { cwd: folder });
  return `${folder}.zip`;
}

/** A small valid project. `smarter` is added to its `[tool.smarter]` table. */
export const demoProject = (smarter = "") => ({
  ...JSON.parse(readFileSync("tests/conformance/base.json", "utf8")),
  "pyproject.toml": `[project]\nname = "demo"\nversion = "1.0.0"\n\n[tool.smarter]\nslug = "demo"\npackage = "demo"\ntools = ["demo.tools:Hello"]\n${smarter}`,
});

/** No axe-core violation and no sideways scrolling, both wide and light, and narrow and dark. */
export async function expectAccessible(page) {
  for (const [colorScheme, width] of Object.entries({ dark: 360, light: 1440 })) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    // By default axe opens a page of its own for each run, and describes every element that passes.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await axe.exclude("iframe").analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}
