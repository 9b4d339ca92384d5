import { readFileSync } from "node:fs";
import {
  banner,
  button,
  demoProject,
  download,
  drop,
  expectAccessible,
  expectVerdict,
  field,
  finding,
  writeFolder,
  writeZip,
} from "./actions.js";
import { expect, test } from "./fixtures.js";
import { openFile, openTab, rewrite, run, STARTED } from "./try-actions.js";

const casesOf = (name) => readFileSync(`tests/conformance/${name}.jsonl`, "utf8").trim().split("\n").map(JSON.parse);
// Each run starts an interpreter, so `make test` takes some that only running can tell, and a few of the others.
const isTaken = ({ dynamic }, index) =>
  process.env.TOOLSMITH_EXHAUSTIVE || (dynamic ? index % 4 === 0 : index % 80 === 15);

const withInit = (code) => ({ ...demoProject(), "demo/__init__.py": `"""Demo."""\n${code}\n` });
/** A project with this code in a form that reading cannot follow, so that only the run decides. */
const withUnreadable = (code) => withInit(`exec(${JSON.stringify(code)})`);
const step = (page, name) => page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name }).click();
const downloadReport = async (page) => JSON.parse((await download(page, "Download report")).bytes);

async function check(page, name, files) {
  await page.goto("#/check");
  await drop(page, writeZip(name, files));
  await expect(banner(page)).toContainText(`${name}.zip`);
  await expect(banner(page)).toHaveAttribute("data-checked-by", "reading");
}

async function confirm(page, name, files) {
  await check(page, name, files);
  await run(page, "Run to confirm");
  return downloadReport(page);
}

async function choosePlatform(page, freeze) {
  await button(page, "Change the platform").click();
  await field(page, "pip_freeze").fill(freeze);
  await button(page, "Use this platform").click();
  await expect(banner(page)).toHaveAttribute("data-checked-by", "reading");
}

for (const corpus of ["code", "loading"]) {
  test(`the cases of ${corpus}.jsonl end with the recorded verdict and tools`, async ({ page }) => {
    const cases = casesOf(corpus).filter(isTaken);
    test.setTimeout(cases.length * 30_000);
    for (const { id, files, accepted, stage, tools } of cases) {
      await check(page, id, files);
      // These are not run. Their reports would also come too fast: Chromium drops the 11th download in a second.
      if (!accepted && (await banner(page).getAttribute("data-verdict")) === "invalid") continue;
      const canRun = await button(page, "Run to confirm").isVisible();
      if (canRun) await run(page, "Run to confirm");
      const report = await downloadReport(page);
      const unsettled = report.findings.find(({ rule }) => rule === "run-inconclusive");
      if (unsettled) expect.soft(unsettled.help, id).toContain("pip install");
      if (!canRun && report.verdict === "undetermined") await expect(page.getByText("pip install")).toBeVisible();
      if ((unsettled || !canRun) && report.verdict === "undetermined") continue;
      expect.soft(report.verdict, id).toBe(accepted ? "valid" : "invalid");
      const offered = report.tools?.map(({ name, description, parameters }) => ({ name, description, parameters }));
      if (!accepted) expect.soft(report.stages[stage], id).toBe("failed");
      else if (canRun && !unsettled) expect.soft([report.checked_by, offered], id).toEqual(["running", tools]);
    }
  });
}

test("an open verdict leads to the run, which is offered only where it can help", async ({ page }) => {
  const runButton = button(page, "Run to confirm");
  await check(page, "refused", withInit("import zzq_not_a_library"));
  await expect(runButton).toHaveCount(0);
  await check(page, "proven", demoProject());
  await expect(runButton).not.toHaveClass(/primary/);

  await check(page, "open", withUnreadable("LIMIT = 10"));
  await expect(page.getByRole("heading", { name: "Not confirmed yet" })).toBeVisible();
  await expect(banner(page).locator(".primary")).toHaveText(["Run to confirm"]);
  await expectAccessible(page);
  await run(page, "Run to confirm");
  await expectVerdict(page, "valid");
  await expect(runButton).toHaveCount(0);
  await expect(page.locator("main")).toBeFocused();
});

test("a failed run holds in every step, until the code changes", async ({ page }) => {
  const { "pyproject.toml": misspelled } = demoProject("timeOut = 5");
  const files = { ...withInit('import os\nos.environ["DEMO_KEY"]'), "pyproject.toml": misspelled, "notes.txt": "" };
  expect(await confirm(page, "failing", files)).toMatchObject({ verdict: "invalid", checked_by: "running" });
  await download(page, "Fix all and download");
  await expect(page.locator(".stack", { hasText: /^Still to do/ })).toContainText("DEMO_KEY");
  expect(await downloadReport(page)).toMatchObject({ verdict: "invalid", checked_by: "running" });

  await step(page, "Publish");
  await expect(page.getByRole("alert")).toContainText("DEMO_KEY");
  await expect(button(page, "Download archive")).toHaveCount(0);

  await step(page, "Try");
  await openTab(page, "Problems");
  await expect(finding(page, "load-failed")).toBeVisible();
  await openFile(page, "demo/__init__.py");
  await rewrite(page, "demo/__init__.py", '"""Demo."""\nexec("LIMIT = 10")\n');
  await expect(finding(page, "load-failed")).toHaveCount(0);
  await step(page, "Check");
  await expectVerdict(page, "undetermined");
  await expect(button(page, "Run to confirm")).toBeVisible();
});

test("a folder's passed run holds for another version in Publish", async ({ page }) => {
  await page.goto("#/check");
  await drop(
    page,
    writeFolder("folder", {
      ...withInit("import decimal\nROOT = decimal.Decimal(2).sqrt()"),
      "tests/test_demo.py": "",
    }),
  );
  await run(page, "Run to confirm");
  await step(page, "Try");
  await openFile(page, "demo/__init__.py");
  await step(page, "Publish");
  await field(page, "version").fill("2.0.0");
  await expect(page.getByText("demo-2.0.0.zip").first()).toBeVisible();
  await expect(page.getByText(/would install it/)).toBeVisible();
});

test("a run respects the chosen platform, and ends with it", async ({ page }) => {
  expect(await confirm(page, "yaml", withUnreadable("import yaml"))).toMatchObject({ verdict: "valid" });
  await choosePlatform(page, "pydantic==2.14.3\nzzq-own==1.0");
  await run(page, "Run to confirm");
  await expect(finding(page, "load-failed")).toContainText("No module named 'yaml'");
  await choosePlatform(page, "pydantic==2.14.3\nPyYAML==5.4");
  await run(page, "Run to confirm");
  await expect(finding(page, "run-inconclusive")).toContainText("pyyaml==5.4");
  await expectVerdict(page, "undetermined");
});

test("the sandbox refuses what a platform does", async ({ page }) => {
  const refusals = `
import asyncio, zoneinfo
zoneinfo.ZoneInfo("Asia/Kolkata")
for line in ["asyncio.get_event_loop()", "zoneinfo.ZoneInfo('Asia/Mumbai')", "import coverage", "import pyodide"]:
    try:
        exec(line)
    except Exception:
        continue
    raise AssertionError(line)
from ..shared import LIMIT`;
  await confirm(page, "above", { ...withUnreadable(refusals), "shared.py": "LIMIT = 1" });
  await expect(finding(page, "load-failed")).toContainText("No module named 'shared'");
});

test("nothing is fetched or run until the click", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await check(page, "quiet", demoProject());
  expect(fetched.filter((url) => /python\/|sandbox|editor/.test(url))).toEqual([]);
  await expect(page.locator("iframe")).toHaveCount(0);
});

for (const rule of ["load-failed", "run-inconclusive"]) {
  test(`the wrong example of ${rule} gives it, and the right one does not`, async ({ page }) => {
    await page.goto(`#/rules/${rule}`);
    const examples = page.locator(".examples pre");
    await expect(examples).toHaveCount(2);
    const texts = await examples.evaluateAll((all) =>
      all.map((pre) => [...pre.querySelectorAll(".line")].map((line) => line.textContent).join("\n")),
    );
    const [wrong, right] = texts.map((text) => ({ ...demoProject(), "demo/__init__.py": text }));
    await confirm(page, "wrong", wrong);
    await expect(finding(page, rule)).toBeVisible();
    expect(await confirm(page, "right", right)).toMatchObject({ verdict: "valid", checked_by: "running" });
  });
}

test("what the sandbox lacks is named, and leaves the verdict from reading", async ({ page }) => {
  const needs = `
import contextlib, os, socket, threading
os.environ["HOME"]
with contextlib.suppress(RuntimeError):
    threading.Thread(target=print).start()
with contextlib.suppress(OSError):
    socket.getaddrinfo("localhost", 80)
import smarter.apps.account`;
  const report = await confirm(page, "needy", withInit(needs));
  expect(report).toMatchObject({ verdict: "undetermined", checked_by: "reading" });
  await expect(finding(page, "run-inconclusive")).toContainText("threads, a network and smarter.apps.account");
});

test("a run is not offered where loading needs a library that the sandbox lacks", async ({ page }) => {
  await page.goto("#/check");
  await drop(page, writeZip("frames", withInit("import pandas\npandas.DataFrame({})")));
  await expect(page.getByText(/Loading this needs pandas==.*toolsmith check --run/)).toBeVisible();
  await expect(button(page, "Run to confirm")).toHaveCount(0);
});

test("a failure that comes of the sandbox's own build settles nothing", async ({ page }) => {
  const failures = `
try:
    from yaml import CSafeLoader
except ImportError:
    len(range(2**40))`;
  await confirm(page, "narrow", withUnreadable(failures));
  await expect(finding(page, "run-inconclusive")).toContainText("a 64-bit Python and PyYAML's compiled part");
});

test("each run gets a fresh interpreter, which looks like a platform's", async ({ page }) => {
  const once = `
import builtins, platform, sys
assert platform.system() == "Linux"
assert not hasattr(builtins, "seen") and sys.platform == "linux" and sys.maxsize == 2**63 - 1
setattr(builtins, "seen", True)`;
  await confirm(page, "once", withInit(once));
  await confirm(page, "again", withInit(once));
  await expect(page.getByText("Checked by running.")).toBeVisible();
  await expectVerdict(page, "valid");
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("Stop ends a load that never would, and a failed download can be tried again", async ({ page }) => {
  await check(page, "endless", withInit("while True:\n    pass"));
  await page.route("**/python/libraries.zip.xz", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await run(page, "Run to confirm");
  await expect(page.getByRole("alert")).toContainText("Python could not be loaded");

  await button(page, "Run to confirm").click();
  await expect(page.getByText("Loading the code")).toBeVisible(STARTED);
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await expect(button(page, "Run to confirm")).toBeFocused();
  await expect(page.locator("iframe")).toHaveCount(0);
  await expect(banner(page)).toHaveAttribute("data-checked-by", "reading");
});
