import { readFileSync } from "node:fs";
import { banner, button, demoProject, download, drop, expectVerdict, finding, writeZip } from "./actions.js";
import { expect, test } from "./fixtures.js";
import { run, STARTED } from "./try-actions.js";

const CASES = readFileSync("tests/conformance/code.jsonl", "utf8").trim().split("\n").map(JSON.parse);
// Each case starts an interpreter, so `make test` takes those that only running can tell, and a few of the others.
const isTaken = ({ dynamic }, index) => process.env.TOOLSMITH_EXHAUSTIVE || dynamic || index % 30 === 15;

const withInit = (code) => ({ ...demoProject(), "demo/__init__.py": `"""Demo."""\n${code}\n` });

async function check(page, name, files) {
  await page.goto("#/check");
  await drop(page, writeZip(name, files));
  await expect(banner(page)).toContainText(`${name}.zip`);
  await expect(banner(page)).toHaveAttribute("data-checked-by", "reading");
}

async function confirm(page, name, files) {
  await check(page, name, files);
  await run(page, "Run to confirm");
  return JSON.parse((await download(page, "Download report")).bytes);
}

test("the corpus's cases end with the recorded verdict and tools", async ({ page }) => {
  const cases = CASES.filter(isTaken);
  test.setTimeout(cases.length * 30_000);
  for (const { id, files, accepted, stage, tools } of cases) {
    const report = await confirm(page, id, files);
    expect.soft(report.verdict, id).toBe(accepted ? "valid" : "invalid");
    // Only reading knows which of Smarter's other modules exist.
    const unsettled = report.findings.find(({ rule }) => rule === "run-inconclusive");
    if (unsettled) expect.soft(unsettled.message, id).toContain("needs `smarter.");
    else expect.soft(report.checked_by, id).toBe("running");
    const offered = report.tools?.map(({ name, description, parameters }) => ({ name, description, parameters }));
    if (accepted) expect.soft(offered, id).toEqual(tools);
    else expect.soft(report.stages[stage], id).toBe("failed");
  }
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
with contextlib.suppress(ImportError):
    import pandas
with contextlib.suppress(RuntimeError):
    threading.Thread(target=print).start()
with contextlib.suppress(OSError):
    socket.getaddrinfo("localhost", 80)
import smarter.apps.account`;
  const report = await confirm(page, "needy", withInit(needs));
  expect(report).toMatchObject({ verdict: "undetermined", checked_by: "reading" });
  await expect(finding(page, "run-inconclusive")).toContainText("pandas, threads, a network and smarter.apps.account");
});

test("each run gets a fresh interpreter, which looks like a platform's", async ({ page }) => {
  const once = `
import builtins, platform, sys
assert platform.system() == "Linux"
assert not hasattr(builtins, "seen") and sys.platform == "linux" and sys.maxsize == 2**63 - 1
setattr(builtins, "seen", True)`;
  await confirm(page, "once", withInit(once));
  await run(page, "Run to confirm");
  await expect(page.getByText("Checked by running.")).toBeVisible();
  await expectVerdict(page, "valid");
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("Stop ends a load that never would, and a failed download can be tried again", async ({ page }) => {
  await check(page, "endless", withInit("while True:\n    pass"));
  await page.route("**/python/libraries.zip", (route) => route.fulfill({ status: 404 }), { times: 1 });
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
