import { execFileSync } from "node:child_process";
import { drop } from "./actions.js";
import { expect, test } from "./fixtures.js";
import { call, openTab, run } from "./try-actions.js";

const DESIGN = ["--recipe", "docs/tide-times.json"];
const PROJECTS = {
  "the web-api starter": [["layout=minimal"], "5 passed"],
  "a design": [DESIGN, "25 passed"],
};

async function openGenerated(page, info, answers) {
  const zip = info.outputPath("project.zip");
  execFileSync("target/debug/toolsmith", ["new", ...answers, "--out", zip], { stdio: "ignore" });
  await page.goto("#/try");
  await drop(page, zip);
}

test("a generated tool sends its request in Try, and trims the mock response", async ({ page }, info) => {
  await openGenerated(page, info, DESIGN);
  await page.getByLabel("harbor required").fill("St Ives");
  await page.getByLabel(/^api_key/).fill("a-secret-key");
  expect(await call(page)).toEqual({});
  await openTab(page, "Requests");
  await expect(page.locator("main")).toContainText("https://api.example.com/v1/harbors/St%20Ives/tides");
  await page.getByLabel("Body").fill('{"tides": [{"time": "04:12", "station": 7}]}');
  expect(await call(page)).toEqual({ tides: [{ time: "04:12" }] });
});

for (const [name, [answers, tally]] of Object.entries(PROJECTS)) {
  test(`the generated tests of ${name} pass in Try`, async ({ page }, info) => {
    await openGenerated(page, info, answers);
    await openTab(page, "Tests");
    await run(page, "Run tests");
    await expect(page.getByText(tally, { exact: true }).first()).toBeVisible();
    await expect(page.locator(".gauge")).toContainText("100%");
  });
}
