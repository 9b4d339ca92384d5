import { execFileSync } from "node:child_process";
import {
  answer,
  button,
  demoProject,
  download,
  drop,
  finding,
  writeZip,
  expectAccessible,
  reloadOnceSaved,
} from "./actions.js";
import { expect, test } from "./fixtures.js";
import { call, editor, openFile, openInTry, openTab, rewrite, toolProject } from "./try-actions.js";

const TOOLS = "demo/tools.py";
const unzip = (...args) => execFileSync("unzip", args).toString();

async function fileTask(page, task, verb, path) {
  await button(page, task).click();
  if (path) await page.getByLabel("Path").fill(path);
  await page.getByRole("dialog").getByRole("button", { name: verb }).click();
}

test("a finding is marked as it is typed, and can be fixed", async ({ page }) => {
  await openInTry(page, demoProject());
  await editor(page, TOOLS).pressSequentially('x = "😀"; from demo import hooks\n');
  await expect(page.locator(".cm-lintRange-error").first()).toContainText(/^(from )?demo/);
  await openTab(page, "Problems");
  await page.locator(".problem.is-fail").getByRole("button", { name: "Fix" }).click();
  await expect(editor(page, TOOLS)).toContainText("from . import hooks");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await editor(page, TOOLS).press("ControlOrMeta+z");
  await expect(editor(page, TOOLS)).toContainText("from demo import hooks");
});

test("Tab passes through the editor until the user clicks or types in it", async ({ page }) => {
  await openInTry(page, demoProject());
  const firstLine = page.locator(".cm-line").first();
  await button(page, "New").focus();
  await editor(page, TOOLS).press("Tab");
  await expect(editor(page, TOOLS)).not.toBeFocused();
  await expect(firstLine).toHaveText(/^\S/);

  for (const key of ["Shift+Tab", "Home", "Tab"]) await page.keyboard.press(key);
  await expect(firstLine).toHaveText(/^ {4}\S/);
  await button(page, "New").focus();
  await firstLine.click();
  await page.keyboard.press("Tab");
  await expect(firstLine).toHaveText(/^ {8}\S/);
});

test("files are added, renamed, deleted and reverted, and the download has the result", async ({ page }) => {
  const files = { ...demoProject(), "notes.txt": "one\r\ntwo\r\n", "logo.png": Buffer.from([0x89, 0xff, 0]) };
  await openInTry(page, files);
  await fileTask(page, "New", "Add", "../outside.py");
  await expect(page.getByRole("alert")).toContainText("inside the project");
  await page.getByLabel("Path").fill("demo/extra.py");
  await page.keyboard.press("Enter");
  await expect(editor(page, "demo/extra.py")).toBeFocused();
  await page.keyboard.type("A = 1");

  await openFile(page, "notes.txt");
  await editor(page, "notes.txt").press("ControlOrMeta+End");
  await page.keyboard.type("three\n");
  await button(page, "logo.png").click();
  await expect(page.getByText("not UTF-8 text")).toBeVisible();
  await fileTask(page, "Rename", "Rename", "demo/static/logo.png");
  await openFile(page, "demo/hooks.py");
  await fileTask(page, "Delete", "Delete");
  await rewrite(page, TOOLS, "spoiled");
  await fileTask(page, "Revert", "Revert");
  await expect(editor(page, TOOLS)).toContainText("class Hello");

  await reloadOnceSaved(page);
  const zip = await download(page, "Download project");
  const paths = ["__init__.py", "extra.py", "static/logo.png", "tools.py"].map((path) => `demo/${path}`);
  const listed = unzip("-Z1", zip.path).match(/(?<=^demo-edited\/).*[^/\n]$/gm);
  expect(listed.sort()).toEqual([...paths, "notes.txt", "pyproject.toml"]);
  expect(unzip("-p", zip.path, "*/extra.py")).toBe("A = 1");
  expect(unzip("-p", zip.path, "*/notes.txt")).toBe("one\r\ntwo\r\nthree\r\n");
  expect(unzip("-p", zip.path, "*/tools.py")).toBe(files[TOOLS]);
  expect(execFileSync("unzip", ["-p", zip.path, "*/logo.png"])).toEqual(files["logo.png"]);
});

test("edits survive a changed answer, a second tab and a reload", async ({ page, context }) => {
  await page.goto("");
  await answer(page, { extension_name: "First" });
  await page.goto("#/try");
  await editor(page, "first/tools.py").pressSequentially("# mine\n");
  await page.goto("#/create");
  await answer(page, { extension_name: "Second" });
  await page.goto("#/try");
  await expect(editor(page, "second/tools.py")).toContainText("# mine");

  const other = await context.newPage();
  await other.goto("#/try");
  await editor(other, "second/tools.py").pressSequentially("# theirs\n");
  await expect(editor(page, "second/tools.py")).toContainText("# theirs# mine");
  await reloadOnceSaved(page);
  await expect(editor(page, "second/tools.py")).toContainText("# theirs# mine");
});

test("a new drop keeps the edits to the last, also the latest ones to a large file", async ({ page }) => {
  await openInTry(page, { ...demoProject(), [TOOLS]: demoProject()[TOOLS] + "# filler\n".repeat(20_000) });
  await editor(page, TOOLS).pressSequentially("# mine");
  await expect(page.getByText("Edited", { exact: true })).toBeVisible();
  await editor(page, TOOLS).pressSequentially(" too");
  await drop(page, writeZip("other", demoProject()));
  await expect(editor(page, TOOLS)).not.toContainText("# mine");
  await reloadOnceSaved(page);
  await page.getByLabel("Open project").selectOption("demo.zip");
  await expect(editor(page, TOOLS)).toContainText("# mine too");
});

test("a deleted file is restored with its edits, and a renamed script stays executable", async ({ page }) => {
  await page.goto("#/try");
  await editor(page, "my_extension/tools.py").pressSequentially("# mine\n");
  await fileTask(page, "Delete", "Delete");
  await reloadOnceSaved(page);
  await button(page, "Restore my_extension/tools.py").click();
  await expect(editor(page, "my_extension/tools.py")).toContainText("# mine");

  await page.locator(".tree").getByText("scripts", { exact: true }).click();
  await openFile(page, "scripts/run-tests.sh");
  await fileTask(page, "Rename", "Rename", "scripts/test.sh");
  expect(unzip("-Z", (await download(page, "Download project")).path, "*/scripts/test.sh")).toMatch(/^-rwx/);
});

test("with storage off, the page says so and editing still works", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await openInTry(page, demoProject());
  await editor(page, TOOLS).pressSequentially("# mine\n");
  await expect(page.getByText("storage is full or turned off")).toBeVisible();
  expect(unzip("-p", (await download(page, "Download project")).path, "*/tools.py")).toMatch(/^# mine\n/);
});

test("the first edit does not move the editor", async ({ page }) => {
  await page.setViewportSize({ width: 1100, height: 800 });
  await openInTry(page, demoProject());
  const top = async () => (await page.locator(".editor").boundingBox()).y;
  const before = await top();
  await editor(page, TOOLS).press("a");
  await expect(button(page, "Revert")).toBeVisible();
  expect(await top()).toBe(before);
});

test("a finding in Check leads to its line in the editor", async ({ page }) => {
  await page.goto("#/check");
  await drop(page, writeZip("slow", demoProject("timeout = 600\n")));
  await finding(page, "timeout-out-of-range").locator(".link").click();
  await button(page, "Edit in Try").click();
  await expect(editor(page, "pyproject.toml")).toBeFocused();
  await expect(page.getByText("Line 9, column 1")).toBeVisible();
});

test("Try works by keyboard, fits 360 px, and has no axe violation in light or dark", async ({ page }) => {
  test.slow();
  const body = 'import requests\nprint(1)\nrequests.get("https://tides.example/")';
  const tests = "import unittest\nclass T(unittest.TestCase):\n    def test(self): self.fail()\n";
  const settings = '[[tool.smarter.settings]]\nname = "key"\ntype = "secret"\nrequired = true\n';
  await openInTry(page, { ...toolProject(body, settings), "tests/test_a.py": tests });
  await button(page, "Call tool").click();
  await expectAccessible(page);
  await button(page, "Use a placeholder").click();
  await call(page);
  await editor(page, TOOLS).focus();
  await expectAccessible(page);

  for (const key of ["Escape", "Tab", "ArrowDown"]) await page.keyboard.press(key);
  await expect(page.getByRole("separator")).toHaveAttribute("aria-valuenow", "50");
  await page.getByRole("radio", { name: "Result" }).press("ArrowRight");
  await expect(page.getByLabel("Status")).toHaveValue("200");
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Requests" }).press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("radio", { name: "Tests" })).toBeChecked();
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("status").filter({ hasText: "1 failed" })).toHaveCount(1);
  await expectAccessible(page);

  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".problem").first()).toBeVisible();
  await expectAccessible(page);
});
