import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { ANSWERS, answer, banner, download, expectVerdict, field } from "./actions.js";
import { expect, test } from "./fixtures.js";
import { call, callStatus, openFile, openTab, rewrite, run } from "./try-actions.js";

const TOOLS = "reading_time/tools.py";
const TESTS = "tests/test_tools.py";

const replaced = (text, ...pairs) =>
  pairs.reduce((text, [old, fresh]) => {
    expect(text).toMatch(old);
    return text.replace(old, fresh);
  }, text);

test("an author goes from the form to a published reading-time tool with nothing installed", async ({ page }) => {
  const failures = page.locator(".results > .is-fail code");
  const tally = page.locator(".tally .badge");
  await page.goto("");
  await answer(page, { ...ANSWERS, starter: "pure-function" });
  await page.getByRole("link", { name: "Try it" }).click();
  const starter = await download(page, "Download project");
  const source = (path) => execFileSync("unzip", ["-p", starter.path, `*/${path}`]).toString();

  await openTab(page, "Tests");
  await run(page, "Run tests");
  await expect(tally).toHaveText(["6 passed"]);
  await expect(page.locator(".gauge")).toContainText("100%");

  const pace = '    pace: int = Field(230, ge=50, le=1000, description="Words read in a minute.")\n';
  const estimate = `words = len(arguments.text.split())
        return {"words": words, "minutes": -(-words // arguments.pace)}\n`;
  await rewrite(page, TOOLS, replaced(source(TOOLS), [/ {4}text: str.*\n/, `$&${pace}`], [/return \{[^]*/, estimate]));
  await run(page, "Run tests");
  await expect(tally).toHaveText(["2 failed", "4 passed"]);
  await expect(failures).toHaveText(["test_counts", "test_empty_text"]);
  await expect(page.locator(".results > .is-fail").first()).toContainText("'minutes': 1");

  await openFile(page, TESTS);
  const fixed = replaced(
    source(TESTS),
    [/"characters": 13, "lines": 2/, '"minutes": 1'],
    [/"characters": 0, "lines": 0/, '"minutes": 0'],
  );
  await rewrite(page, TESTS, fixed);
  await run(page, "Run tests");
  await expect(tally).toHaveText(["6 passed"]);

  await expect(page.getByLabel("pace default 230, 50 to 1000")).toBeVisible();
  await page.getByLabel("text required").fill("word ".repeat(460));
  expect(await call(page)).toEqual({ words: 460, minutes: 2 });
  await expect(callStatus(page)).toContainText("Success");

  await page.getByRole("link", { name: "Check it" }).click();
  await expectVerdict(page, "valid");
  await expect(page.locator(".tool-card")).toContainText("Words read in a minute.");
  await run(page, "Run to confirm");
  await expect(banner(page)).toHaveAttribute("data-checked-by", "running");
  await expectVerdict(page, "valid");

  await page.getByRole("link", { name: "Publish" }).first().click();
  await field(page, "version").fill("1.0.0");
  await expect(page.locator("main")).toContainText("/v1.0.0/reading-time-1.0.0.zip");
  const release = await download(page, "Download archive");
  expect(execFileSync("unzip", ["-p", release.path, TOOLS]).toString()).toContain("arguments.pace");
  const entry = await download(page, "Download entry");
  expect(entry.bytes.toString()).toContain(createHash("sha256").update(release.bytes).digest("hex"));
});
