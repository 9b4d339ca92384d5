import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  ANSWERS,
  answer,
  button,
  demoProject,
  download,
  drop,
  expectAccessible,
  expectVerdict,
  field,
  writeZip,
} from "./actions.js";
import { expect, test } from "./fixtures.js";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const section = (page, name) => page.locator("section", { has: page.getByRole("heading", { name }) });
const entry = (page) => section(page, "Registry entry").locator("pre");
const verifier = (page) => section(page, "Verify an entry");

test("a Finder-style zip is repaired, released, listed and verified", async ({ page }) => {
  await page.goto("#/publish");
  await drop(page, resolve("tests/conformance/archives/finder-compress-folder.zip"));
  await expect(page.getByRole("alert")).toContainText("__MACOSX");
  await field(page, "publisher").fill("pat");
  await expect(entry(page)).toHaveCount(0);

  await button(page, "Fix it in Check").click();
  await download(page, "Fix all and download");
  await expectVerdict(page, "valid");
  await page.getByRole("link", { name: "Publish" }).first().click();

  await field(page, "version").fill("1.10");
  await expect(entry(page)).toContainText('version: "1.10"');
  const archive = await download(page, "Download archive");
  expect(archive.name).toBe("unit-price-1.10.zip");
  expect(execFileSync("unzip", ["-p", archive.path, "pyproject.toml"]).toString()).toContain('version = "1.10"');
  const checksum = await download(page, "Download checksum");
  expect([checksum.name, checksum.bytes.toString()]).toEqual([
    "unit-price-1.10.zip.sha256",
    `${sha256(archive.bytes)}  unit-price-1.10.zip\n`,
  ]);

  const file = await download(page, "Download entry");
  expect(file.bytes.toString()).toContain(
    `/releases/download/v1.10/unit-price-1.10.zip\nsha256: ${sha256(archive.bytes)}\n`,
  );
  const link = new URL(await page.getByRole("link", { name: "Propose it on GitHub" }).getAttribute("href"));
  expect(Object.fromEntries(link.searchParams)).toEqual({
    filename: "extensions/unit-price/1.10.yaml",
    value: file.bytes.toString(),
  });

  await drop(page, file.path);
  await expect(verifier(page).getByRole("status")).toContainText("passes every check");
  await field(page, "entry").fill(file.bytes.toString().replace('"1.10"', "1.10"));
  await expect(verifier(page).locator("li.is-fail")).toContainText("read as a number");
});

test("a dropped release is listed by its exact bytes, until its version changes", async ({ page }) => {
  const zip = writeZip("demo-1.0.0", demoProject());
  const digest = sha256(readFileSync(zip));
  await page.goto("#/publish");
  await field(page, "archive").setInputFiles(zip);
  await expect(page.getByText("byte for byte")).toBeVisible();
  await field(page, "publisher").fill("pat");
  await expect(entry(page)).toContainText(digest);
  expect(sha256((await download(page, "Download archive")).bytes)).toBe(digest);

  await field(page, "version").fill("v2");
  await expect(page.locator("#version-problem")).toContainText("Write 2");
  await expect(entry(page)).toHaveCount(0);
  await field(page, "version").fill("2.0.0");
  await expect(entry(page)).toContainText("version: 2.0.0");
  await expect(entry(page)).not.toContainText(digest);
});

test("a new project follows the form, and what is typed survives a reload", async ({ page }) => {
  await page.goto("");
  await answer(page, ANSWERS);
  await page.goto("#/publish");
  await button(page, "Release it as 1.0.0").click();
  await field(page, "publisher_url").fill("https://pat.example.org");
  await page.reload();

  await expect(entry(page)).toContainText("pat/smarter-extension-reading-time/releases/download/v1.0.0/");
  await expect(section(page, "Publisher record").locator("pre")).toContainText("url: https://pat.example.org");
  await expect(section(page, "LLMClient manifest").locator("pre")).toContainText("- reading-time");
});

test("the previous release shows what breaks, and the version to use", async ({ page }) => {
  const previous = writeZip("previous", demoProject());
  const next = writeZip("next", demoProject('settings = [{ name = "api_key", type = "secret", required = true }]'));
  await page.goto("#/publish");
  await drop(page, next);
  await expect(page.getByRole("heading", { name: "Publish Demo" })).toBeVisible();
  await field(page, "previous").setInputFiles(previous);

  const comparison = section(page, "Compare with");
  await expect(comparison.getByRole("alert")).toContainText("not above the previous 1.0.0");
  await expect(comparison.locator("li")).toHaveText([/^Breaks: The setting api_key is now required/]);
  await expectAccessible(page);
  await button(page, "Use 2.0.0").click();
  await expect(comparison.getByRole("status")).toContainText("fitting step");
  expect((await download(page, "Download archive")).name).toBe("demo-2.0.0.zip");

  await page.goto("#/check");
  await expectVerdict(page, "valid");
  await page.goto("#/publish");
  await expect(comparison.getByRole("status")).toContainText("fitting step");
});

test("one project's version never passes to the next, and a wrong answer holds back every later step", async ({
  page,
}) => {
  await page.goto("#/publish");
  await field(page, "version").fill("2.4.0");
  await page.goto("#/create");
  await answer(page, { extension_name: "Tides", timeout: "600" });
  await page.goto("#/try");
  await button(page, "Back to the form").click();
  await answer(page, { timeout: "60" });
  await page.goto("#/publish");
  await expect(field(page, "version")).toHaveValue("0.0.0");
});

test("a release that holds a credential gets no archive and no entry", async ({ page }) => {
  const password = ["k8Zq", "3vTn", "7WxL"].join("");
  const code = `"""Demo."""\nDATABASE = "postgresql://tides:${password}@db.harbor-office.org/tides"\n`;
  await page.goto("#/publish");
  await drop(page, writeZip("leaking", { ...demoProject(), "demo/__init__.py": code }));
  await expect(page.getByRole("alert")).toContainText("demo/__init__.py");
  await field(page, "publisher").fill("pat");
  await expect(entry(page)).toHaveCount(0);
  await expect(button(page, "Download archive")).toHaveCount(0);
  await expect(page.locator("body")).not.toContainText(password);
});

const ownedBy = (owner) => {
  const files = demoProject();
  const homepage = `[project]\nurls.Homepage = "https://github.com/${owner}/demo"`;
  return { ...files, "pyproject.toml": files["pyproject.toml"].replace("[project]", homepage) };
};

test("a first listing stays on one branch, and its publisher stays with its owner", async ({ page }) => {
  await page.goto("#/publish");
  await drop(page, writeZip("pats", ownedBy("pat")));
  await expect(field(page, "publisher")).toHaveValue("pat");
  await field(page, "publisher").fill("pat-tools");
  await field(page, "publisher_name").fill("Pat");
  await field(page, "branch").fill("pat:patch-2");
  await expect(page.getByRole("link", { name: "Edit publishers.yaml" })).toHaveAttribute(
    "href",
    "https://github.com/pat/extensions-registry/edit/patch-2/publishers.yaml",
  );

  await drop(page, writeZip("sams", ownedBy("sam")));
  await expect(field(page, "publisher")).toHaveValue("sam");
  await expect(field(page, "publisher_name")).toHaveValue("");
});

test("a later change of the project's version wins over a typed one", async ({ page }) => {
  const files = demoProject();
  await page.goto("#/publish");
  await drop(page, writeZip("bare", { ...files, "pyproject.toml": files["pyproject.toml"].replace('"1.0.0"', "1.1") }));
  await expect(button(page, "Fix it in Check")).toBeVisible();
  await field(page, "version").fill("3.0.0");
  await page.goto("#/check");
  await button(page, "Fix").click();
  await expectVerdict(page, "valid");
  await page.goto("#/publish");
  await expect(field(page, "version")).toHaveValue("1.1");
});
