// Changing a project that has edits, and losing none of them.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  ANSWERS,
  answer,
  banner,
  button,
  demoProject,
  download,
  drop,
  expectAccessible,
  expectTestsPass,
  expectVerdict,
  field,
  openPart,
  reloadOnceSaved,
  unpackedProject,
  writeFolder,
  writeZip,
} from "./actions.js";
import { expect, test } from "./fixtures.js";
import { editor, openFile, openInTry } from "./try-actions.js";

const DEFINITIONS = JSON.stringify([{ name: "moon", description: "Gives the moon's phase." }]);
const UTF8 = { encoding: "utf8" };
const step = (page, name) => page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name }).click();

async function importMoon(page) {
  await drop(page, join(writeFolder("import", { "moon.json": DEFINITIONS }), "moon.json"));
  await button(page, "Add 1 tool").click();
  await expect(page.locator("#import-outcome")).toBeVisible();
}

/** A generated project on disk, of which the browser knows nothing. */
async function repository(page) {
  await page.goto("");
  await answer(page, ANSWERS);
  const project = await unpackedProject(page);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  return project;
}

test("an edited draft takes a tool and a new name", async ({ page }) => {
  await page.goto("#/try");
  await editor(page, "my_extension/tools.py").pressSequentially("# mine\n");
  await openFile(page, "pyproject.toml");
  await editor(page, "pyproject.toml").pressSequentially("# also mine\n");
  await step(page, "Create");
  await answer(page, { extension_name: "Tides" });
  await importMoon(page);
  await expect(page.getByText("leaves out edits")).toBeVisible();
  await reloadOnceSaved(page);

  const project = await unpackedProject(page);
  expect(project.read("tides/tools.py")).toMatch(/^# mine\n[^]*class Tides\([^]*services\.search[^]*class Moon\(/);
  expect(project.read("pyproject.toml")).toContain("# also mine\n");
  expectTestsPass(project);
  await step(page, "Try");
  await expect(editor(page, "tides/tools.py")).toContainText("# mine");
  await page.getByRole("link", { name: "Check it" }).click();
  await expectVerdict(page, "valid");
});

test("an existing project opens with its answers, and its conflict is resolved in Changes", async ({ page }) => {
  const project = await repository(page);
  const tools = join(project.root, "reading_time/tools.py");
  writeFileSync(tools, readFileSync(tools, "utf8").replace("cache_ttl = 0", "cache_ttl = 5"));
  await page.getByRole("button", { name: "Existing project" }).click();
  await drop(page, project.root);
  await expect(field(page, "description")).toHaveValue(ANSWERS.description);
  await answer(page, { cache_ttl: "60" });
  await importMoon(page);

  await step(page, "Try");
  await button(page, "Review the changes").click();
  await openPart(page, "Project");
  await button(page, "Download project").click();
  await expect(button(page, "Keep mine")).toBeFocused();
  await expect(page.locator(".sides")).toContainText(/arguments_model[^]*cache_ttl = 5[^]*cache_ttl = 60/);
  await expectAccessible(page);
  await button(page, "Edit").click();
  await page.getByLabel("Combined lines").fill("    cache_ttl = 7");
  await button(page, "Use this text").click();
  await expect(page.getByRole("region", { name: "Difference" })).toContainText("class Moon(");
  await expectAccessible(page);
  await page.getByText("Left alone").click();
  await page.getByRole("button", { name: "Makefile" }).click();
  await expect(page.getByRole("region", { name: "Unchanged file" })).toContainText("validate:");

  await step(page, "Check");
  await expectVerdict(page, "valid");
  await step(page, "Create");
  const patch = await download(page, "Download patch");
  execFileSync("git", ["init", "--quiet"], { cwd: project.root });
  execFileSync("git", ["apply", patch.path], { cwd: project.root });
  expect(project.read("reading_time/tools.py")).toMatch(/cache_ttl = 7\n[^]*class Moon\(/);
  expectTestsPass(project);
});

test("a project that Toolsmith did not make is adopted", async ({ page }) => {
  await page.goto("");
  await drop(page, join(process.cwd(), "tests/fixtures/foreign"));
  await expectVerdict(page, "valid");
  await step(page, "Create");
  await expect(field(page, "extension_name")).toHaveValue("Harbor News");
  await openPart(page, "Tools");
  await expect(page.getByText("edit its code in Try")).toBeVisible();
  await expect(field(page, "tools.0.name")).toHaveCount(0);
  await expectAccessible(page);
  await openPart(page, "Changes");
  await button(page, "Add the scripts that run it without Docker").click();
  await expect(page.getByText("python -m scripts.validate")).toBeVisible();
  expect((await unpackedProject(page)).read("scripts/call.py")).toContain("Call a tool");
});

test("every project with edits is reopened and deleted from the header", async ({ page, context }) => {
  const other = await context.newPage();
  for (const [tab, name] of [
    [page, "x"],
    [other, "y"],
  ]) {
    // The second tab starts on the first one's project, which has a file of the same name.
    await tab.goto("#/try");
    await button(tab, "Call tool").waitFor();
    await openInTry(tab, { ...demoProject(), [`demo/${name}.py`]: "" }, name);
    await button(tab, `${name}.py`).waitFor();
    await editor(tab, "demo/tools.py").pressSequentially(`# ${name}\n`);
    await expect.poll(() => tab.evaluate(() => Object.values(localStorage).join())).toContain(`# ${name}\\n`);
    await reloadOnceSaved(tab);
  }
  await other.close();
  const third = await context.newPage();
  await third.goto("#/try");
  await third.getByLabel("Open project").selectOption("x.zip");
  await expect(editor(third, "demo/tools.py")).toContainText("# x");
  await button(third, "Delete project").click();
  await expectAccessible(third);
  await button(third, "Delete it").click();
  await expect(third.getByLabel("Open project").locator("option")).toHaveText(["My Extension", "y.zip"]);

  await expect(page.getByText("discarded in another tab")).toBeVisible();
  await expect(editor(page, "demo/tools.py")).toContainText("# x");
  await button(page, "Keep them").click();
  await reloadOnceSaved(page);
  await expect(editor(page, "demo/tools.py")).toContainText("# x");
});

test("two tabs with different drafts each keep theirs until the user decides", async ({ page, context }) => {
  const stored = () => page.evaluate(() => localStorage.getItem("toolsmith.draft-edits"));
  await page.goto("#/try");
  await editor(page, "my_extension/tools.py").pressSequentially("# first\n");
  await expect.poll(stored).toContain("# first\\n");
  const other = await context.newPage();
  await other.goto("");
  await button(other, "Start over").click();
  await button(other, "Replace it").click();
  await answer(other, { extension_name: "Second" });
  await step(other, "Try");
  await editor(other, "second/tools.py").pressSequentially("# second\n");
  await expect.poll(stored).toContain("# second\\n");

  await editor(page, "my_extension/tools.py").pressSequentially("# more\n");
  await expect(page.getByText("replaces your answers for “Second” and your edits to 1 file")).toBeVisible();
  expect(await stored()).toContain("# second");
  await button(page, "Keep them").click();
  await expect(other.getByText("discarded in another tab")).toBeVisible();
  await expect(editor(other, "second/tools.py")).toContainText("# second");
  await button(other, "Discard them here too").click();
  await expect(editor(other, "my_extension/tools.py")).toContainText("# more");
});

test("a page that comes back through the history catches up with other tabs", async ({ page }) => {
  await page.goto("");
  await answer(page, { extension_name: "Before" });
  await expect.poll(() => page.evaluate(() => localStorage["toolsmith.draft"])).toContain("Before");
  // A page hears nothing of its own writes, just as a kept one hears nothing of another tab's.
  await page.evaluate(() => {
    dispatchEvent(new Event("pagehide"));
    localStorage["toolsmith.draft"] = localStorage["toolsmith.draft"].replace("Before", "After");
    dispatchEvent(new Event("pageshow"));
  });
  await expect(field(page, "extension_name")).toHaveValue("After");
});

test("a second tab does not bring back an old author", async ({ page, context }) => {
  await page.goto("");
  await answer(page, { author_name: "Old" });
  const other = await context.newPage();
  await other.goto("");
  await answer(page, { author_name: "New" });
  await expect(field(other, "author_name")).toHaveValue("New");
  await answer(other, { github_owner: "pat" });
  await button(other, "Start over").click();
  await expect(field(other, "author_name")).toHaveValue("New");
});

test("a fix is undone after a reload", async ({ page }) => {
  await page.goto("#/check");
  await drop(page, writeZip("slow", demoProject("timeOut = 5\n")));
  await button(page, "Fix").click();
  await expectVerdict(page, "valid");
  await reloadOnceSaved(page);
  await button(page, "Undo the last fix").click();
  await expectVerdict(page, "invalid");
});

for (const name of ["stray.json", "stray.yaml"]) {
  test(`${name} dropped on Check changes no draft and leaves no verdict`, async ({ page }) => {
    await page.goto("#/check");
    await drop(page, writeZip("demo", demoProject()));
    await expectVerdict(page, "valid");
    await drop(page, join(writeFolder("stray", { [name]: DEFINITIONS }), name));
    await expect(page.getByRole("alert")).toContainText("not a project");
    await expect(banner(page)).toHaveCount(0);
    expect(await page.evaluate(() => localStorage.getItem("toolsmith.draft"))).toBeNull();
  });
}

test("a folder that changes on disk is read again on request", async ({ page }) => {
  const folder = writeFolder("demo", demoProject());
  await page.goto("#/check");
  await drop(page, folder);
  await expectVerdict(page, "valid");
  appendFileSync(join(folder, "pyproject.toml"), "timeout = 600\n");
  await expect(page.getByText("has changed on disk")).toBeVisible();
  await field(page, "reread").setInputFiles(folder);
  await expectVerdict(page, "invalid");
  await expect(page.getByText("has changed on disk")).toHaveCount(0);
});

test("a file that is added to a dropped folder is noticed", async ({ page }) => {
  const folder = writeFolder("demo", demoProject());
  await page.goto("#/check");
  await drop(page, folder);
  await expectVerdict(page, "valid");
  writeFolder("demo", { "demo/__pycache__/tools.pyc": "" });
  await page.waitForTimeout(1500);
  await expect(page.getByText("has changed on disk")).toHaveCount(0);
  writeFolder("demo", { "demo/data/new.txt": "" });
  await expect(page.getByText("has changed on disk")).toBeVisible();
});

test("the header and the form follow a draft's edited manifest", async ({ page }) => {
  await page.goto("#/try");
  await openFile(page, "pyproject.toml");
  const manifest = editor(page, "pyproject.toml");
  await manifest.getByText('"My Extension"').click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(" Two");
  await expect(page.locator(".open-project")).toContainText("My Extension Two");
  await step(page, "Create");
  await expect(field(page, "extension_name")).toHaveValue("My Extension Two");
  await answer(page, { timeout: "45" });
  await reloadOnceSaved(page);
  const project = await unpackedProject(page);
  expect(project.read("pyproject.toml")).toMatch(/slug = "my-extension"[^]*"My Extension Two"[^]*timeout = 45/);
  expect(project.read("README.md")).toContain("# My Extension Two");
});

test("a draft of the first release opens whole", async ({ page }) => {
  const read = (path) => execFileSync("unzip", ["-p", "tests/fixtures/first-release-design.zip", `*/${path}`], UTF8);
  const path = "two_services/tools.py";
  const stored = {
    "toolsmith.draft": read(".toolsmith.json"),
    "toolsmith.draft-edits": JSON.stringify({
      files: { [path]: { text: `# mine\n${read(path)}` }, "prod.env": { text: "KEY=hunter2" } },
      repack: false,
    }),
  };
  await page.goto("");
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await page.reload();
  expectTestsPass(await unpackedProject(page));
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("hunter2");

  await step(page, "Try");
  await editor(page, path).pressSequentially("# more\n");
  await step(page, "Create");
  await importMoon(page);
  await reloadOnceSaved(page);
  const project = await unpackedProject(page);
  expect(project.read(path)).toMatch(/# more\n# mine\n[^]*services\.send\([^]*class Moon\(/);
  expectTestsPass(project);
});

test("a copy that the first release stored loses its files of secrets", async ({ page }) => {
  const zip = [...readFileSync(writeZip("old", { ...demoProject(), "prod.env": "KEY=hunter2" }))];
  await page.goto("");
  await page.evaluate(async (zip) => {
    const edits = { files: { "notes.txt": { text: "mine" } }, repack: false };
    localStorage.setItem("toolsmith.dropped-edits.1-1", JSON.stringify(edits));
    const opening = indexedDB.open("toolsmith", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("dropped");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("dropped", "readwrite");
    const handles = [{ path: "old.zip", file: new File([new Uint8Array(zip)], "old.zip") }];
    transaction.objectStore("dropped").put({ handles }, "1-1");
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, zip);
  await page.reload();
  await page.getByLabel("Open project").selectOption("old.zip");
  await step(page, "Try");
  await expect(page.getByText("It lacks prod.env")).toBeVisible();
  await openFile(page, "notes.txt");
  await expect(editor(page, "notes.txt")).toContainText("mine");
  await expect(page.getByRole("main").getByText("prod.env")).toHaveCount(1);
});
