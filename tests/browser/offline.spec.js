// Python without its host, and with one that misbehaves.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../scripts/static-server.js";
import { button, expectAccessible, field } from "./actions.js";
import { APP, test as base, expect } from "./fixtures.js";
import { call, openInTry, run, STARTED, toolProject } from "./try-actions.js";

const test = base.extend({
  // Each test has a host of its own to break, which forbids caching in every way that it can.
  // eslint-disable-next-line no-empty-pattern
  host: async ({}, use) => {
    const host = await serve("dist", { "cache-control": "no-store", vary: "*" });
    await use(host);
    host.close();
  },
  baseURL: ({ host }, use) => use(host.url),
});

const unavailable = (response) => response.writeHead(503).end("Down for maintenance");
const hang = () => {};
const hangHalfway = (response) => response.writeHead(200, { "content-type": "text/html" }).write("<!doctype html>");
const otherPage = (response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>Sign in");
const framePageWith = (headers) => (response) =>
  response
    .writeHead(200, { "content-type": "text/html", ...headers })
    .end(readFileSync(join("dist", APP, "sandbox.html")));

async function expectFailure(page, cause) {
  await run(page, "Call tool");
  await expect(page.getByRole("alert").filter({ hasText: "Python could not be loaded" })).toContainText(cause);
}

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("Python can be kept before the first run, with all its libraries", async ({ page, host }) => {
    await openInTry(page, toolProject("return 1"));
    const offer = page.getByRole("button", { name: /Keep Python for offline use \(up to \d+ MB\)/ });
    host.fault = { path: /holidays/, answer: hang };
    await offer.click();
    await button(page, "Stop").click();

    host.fault = { path: /holidays/, answer: unavailable };
    await offer.click();
    await expect(page.getByRole("alert")).toContainText("The host answered 503 for on-demand/holidays.zip");
    await expectAccessible(page);
    host.fault = undefined;
    await button(page, "Try again").click();
    await expect(page.getByText("are kept for offline use")).toBeVisible(STARTED);

    host.close();
    await page.reload();
    await openInTry(page, toolProject('import inflection\nreturn inflection.pluralize("tool")'));
    await expect(page.getByText("are kept for offline use")).toBeVisible();
    expect(await call(page)).toBe("tools");
  });

  test("the kept page stands in for a host that fails or hangs", async ({ page, host }) => {
    await page.goto("");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    for (const answer of [unavailable, hang, hangHalfway]) {
      host.fault = { path: /./, answer };
      await page.reload();
      await expect(field(page, "extension_name")).toBeVisible();
    }
    host.close();
    await openInTry(page, toolProject("return 1"));
    await expectFailure(page, "is not kept for offline use");
  });
});

test("a failure to start names its cause, and the next run starts afresh", async ({ page, host }) => {
  await openInTry(page, toolProject("return 1"));
  const faults = [
    [/pyodide\.asm\.wasm/, unavailable, "The host answered 503 for pyodide.asm.wasm.xz"],
    [/pyodide\.asm\.wasm/, otherPage, "The host sent something else for pyodide.asm.wasm.xz"],
    [/sandbox\.html/, unavailable, "The host did not send sandbox.html"],
    [/sandbox\.html/, framePageWith({ "x-frame-options": "DENY" }), "forbids showing it in a frame"],
    [/sandbox\.html/, framePageWith({ "content-security-policy": "worker-src 'self'" }), "refused its worker"],
  ];
  for (const [path, answer, cause] of faults) {
    host.fault = { path, answer };
    await expectFailure(page, cause);
  }
  host.fault = undefined;
  expect(await call(page)).toBe(1);
});

test("a host that stops answering is given up on", async ({ page, host }) => {
  await page.clock.install();
  await openInTry(page, toolProject("return 1"));
  for (const [path, cause] of [
    [/pyodide\.mjs/, "The host sent nothing for 10 seconds"],
    [/sandbox\.html/, "The host did not send sandbox.html within 10 seconds"],
  ]) {
    const asked = new Promise((answer) => (host.fault = { path, answer }));
    await button(page, "Call tool").click();
    await asked;
    await expect(async () => {
      await page.clock.fastForward(10_000);
      await expect(page.getByRole("alert")).toContainText(cause, { timeout: 500 });
    }).toPass();
  }
});

test("a damaged download says so", async ({ page, host }) => {
  await openInTry(page, toolProject("return 1"));
  const { size } = statSync(join("dist", APP, "python/pyodide.asm.wasm.xz"));
  host.fault = { path: /pyodide\.asm\.wasm/, answer: (response) => response.end(Buffer.alloc(size)) };
  await expectFailure(page, "pyodide.asm.wasm.xz is damaged");
});
