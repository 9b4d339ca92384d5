import { ANSWERS, answer, button, expectAccessible, expectVerdict, field } from "./actions.js";
import { expect, test } from "./fixtures.js";

test("Create is accessible, with errors and on each tab", async ({ page }) => {
  await page.goto("#/create");
  await answer(page, { ...ANSWERS, extension_slug: "weather", timeout: "600" });
  await expectAccessible(page);
  await page.getByText("What the LLM sees").click();
  await page.locator(".tool-card summary").click();
  await expectAccessible(page);
  await page.getByText("Next steps").click();
  await button(page, "Start over").click();
  await expectAccessible(page);
});

test("Check and Publish are accessible", async ({ page }) => {
  await page.goto("#/check");
  await field(page, "archive").waitFor({ state: "attached" });
  await expectAccessible(page);
  await page.getByText("One that is refused").click();
  await button(page, "Fix all and download").click();
  await page.getByText("Still to do").waitFor();
  await expectVerdict(page, "invalid");
  await expectAccessible(page);
  await button(page, "pyproject.toml").click();
  await page.getByRole("dialog").locator("pre").waitFor();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Publish" }).click();
  await page.getByRole("alert").waitFor();
  await expectAccessible(page);
  await page.getByLabel("Open project").selectOption("draft");
  await field(page, "publisher").fill("pat");
  await field(page, "version").fill("1.0.0");
  await button(page, "Download archive").waitFor();
  await expectAccessible(page);
});

test("Rules is accessible", async ({ page }) => {
  await page.goto("#/rules/timeout-out-of-range");
  await page.getByLabel("Find a rule").fill("time");
  await page.locator(".examples").waitFor();
  await expectAccessible(page);
});

test("the whole journey works by keyboard, and each result is announced", async ({ page }) => {
  async function tabTo(target) {
    await target.waitFor({ state: "attached" });
    const isFocused = await target.evaluateHandle((element) => () => element === document.activeElement);
    for (let presses = 0; !(await isFocused.evaluate((test) => test())); presses++) {
      expect(presses).toBeLessThan(200);
      // The editor takes Tab for itself, unless Escape comes first.
      await page.keyboard.press("Escape");
      await page.keyboard.press("Tab");
    }
  }
  async function activate(target) {
    await tabTo(target);
    await page.keyboard.press("Enter");
  }
  const step = (name) => page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name });
  const announced = (text) => expect(page.getByRole("status").filter({ hasText: text }).first()).toBeAttached();

  await page.goto("#/create");
  for (const [name, text] of Object.entries(ANSWERS)) {
    await tabTo(field(page, name));
    await page.keyboard.type(text);
  }
  const [saved] = await Promise.all([page.waitForEvent("download"), activate(button(page, "Download project"))]);
  expect(saved.suggestedFilename()).toBe("smarter-extension-reading-time.zip");

  await activate(step("Try"));
  await activate(button(page, "Call tool"));
  await activate(button(page, "Use a placeholder"));
  await activate(button(page, "Call tool"));
  await page.getByRole("figure", { name: "Result" }).waitFor({ timeout: 90_000 });

  await activate(step("Check"));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), activate(field(page, "archive"))]);
  await chooser.setFiles("tests/conformance/archives/finder-compress-folder.zip");
  await announced("Smarter would refuse this");
  await activate(button(page, "Fix all and download"));
  await announced("Smarter would install this");

  await activate(step("Publish"));
  const release = button(page, "Download archive");
  const [archive] = await Promise.all([page.waitForEvent("download"), activate(release)]);
  expect(archive.suggestedFilename()).toMatch(/\.zip$/);
});
