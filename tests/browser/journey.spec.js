import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { ANSWERS, answer, banner, download, drop, expectVerdict } from "./actions.js";
import { expect, test } from "./fixtures.js";

test("a newcomer creates a project, drops it and sees it pass, and nothing leaves the browser", async ({
  page,
  site,
}) => {
  const requests = [];
  const refusals = [];
  page.context().on("request", (request) => requests.push(request));
  page.on("console", (message) => message.type() === "error" && refusals.push(message.text()));

  await page.goto("");
  await answer(page, ANSWERS);
  const zip = await download(page, "Download project");
  expect(zip.name).toBe("smarter-extension-reading-time.zip");
  await expect(page.getByText("make init")).toBeVisible();

  await drop(page, zip.path);
  await expectVerdict(page, "valid");
  await expect(banner(page)).toHaveAttribute("data-sha256", createHash("sha256").update(zip.bytes).digest("hex"));
  await expect(banner(page)).toHaveAttribute("data-checked-by", "reading");
  await expect(page.locator(".finding")).toHaveCount(0);
  await expect(page.locator(".tool-card h3")).toHaveText("ext_reading_time_reading_time");

  const report = await download(page, "Download report");
  const fromCommand = execFileSync("target/debug/toolsmith", ["check", zip.path, "--format", "json"]);
  expect(report.bytes.toString()).toBe(fromCommand.toString());

  expect(requests.length).toBeGreaterThan(4);
  for (const request of requests) {
    expect(request.url().replace(site.url, "")).toMatch(/^(app-[0-9a-f]{12}\/[\w./-]+)?$/);
    expect(request.url()).not.toMatch(/reading|pat\b/i);
    expect([request.method(), request.postData()]).toEqual(["GET", null]);
  }
  expect(refusals).toEqual([]);
});

test("the page's policy stops an inline script", async ({ page }) => {
  await page.goto("");
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    return window.ran;
  });
  expect(ran).toBeUndefined();
});
