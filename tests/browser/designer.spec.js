import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { ANSWERS, answer, button, download, drop, expectVerdict, field, writeFolder } from "./actions.js";
import { expect, test } from "./fixtures.js";

const toggle = (page, title) => page.locator("#designer summary", { hasText: title }).click();
const group = (scope, name) => scope.getByRole("group", { name, exact: true });
const focused = (page) => page.locator(":focus");
const valuesOf = (fields) => fields.evaluateAll((all) => all.map((one) => one.value));

const BOOKING = {
  name: "book",
  description: "Books a trip.",
  input_schema: {
    type: "object",
    properties: {
      from: { type: "string", pattern: "^(?!x)" },
      seats: { type: "integer", minimum: 1 },
      stops: { type: "array", items: { type: "object", properties: { town: { type: "string" } } } },
    },
    required: ["from"],
  },
};

async function paste(page, definitions) {
  await field(page, "definitions").fill(typeof definitions === "string" ? definitions : JSON.stringify(definitions));
  await button(page, "Import").click();
}

/** Downloads the project, and gives its zip and its unpacked folder. */
async function unpacked(page) {
  const zip = await download(page, "Download project");
  const folder = test.info().outputPath(crypto.randomUUID());
  execFileSync("unzip", ["-q", zip.path, "-d", folder]);
  const root = join(folder, zip.name.replace(/\.zip$/, ""));
  return { zip: zip.path, root, read: (path) => readFileSync(join(root, path), "utf8") };
}

test.beforeEach(async ({ page }) => {
  await page.goto("#/create");
  await answer(page, { ...ANSWERS, extension_name: "Tide Times", starter: "custom" });
});

test("two tools, a secret, a choice and a hook give a project that passes its own tests", async ({ page }) => {
  await field(page, "tools.0.name").fill("next_tides");
  const tides = group(page, "Tool next_tides");
  await tides.getByLabel("What it does").selectOption("Calls a web API");
  await tides.getByLabel("Address").fill("https://tides.example.com/v2");
  await tides.getByLabel("Path").fill("/harbours/{harbour}");
  await field(page, "tools.0.request.auth").selectOption("In a header");
  await tides.getByRole("textbox", { name: "Header" }).fill("X-Key");
  await group(tides, "text").getByLabel("Name").fill("harbour");
  await expect(group(tides, "harbour")).toContainText("in the path");

  await button(tides, "Add an argument").click();
  await page.keyboard.type("kind");
  await group(tides, "kind").getByLabel("Type").selectOption("choice");
  await group(tides, "kind").getByRole("textbox", { name: "Choices" }).fill("high, low, both");
  await group(tides, "kind").getByLabel("Required").uncheck();
  await group(tides, "kind").getByLabel("Default").fill("both");

  await button(page, "Add a tool").click();
  await page.keyboard.type("water_height");
  await group(page, "Tool water_height").getByLabel("Description").fill("Estimates the water's height.");
  await toggle(page, "Lifecycle hooks");
  await page.getByLabel("on_enable").check();

  const project = await unpacked(page);
  expect(project.read("pyproject.toml")).toMatch(/type = "secret"/);
  expect(project.read("pyproject.toml")).toContain("https://tides.example.com/v2");
  expect(project.read("tide_times/lifecycle.py")).toContain("def on_enable");
  const tests = spawnSync("python3", ["-m", "unittest", "--verbose"], { cwd: project.root, encoding: "utf8" });
  expect(tests.status, tests.stderr).toBe(0);
  expect(tests.stderr).toMatch(/Lifecycle[^]*NextTides[^]*WaterHeight/);

  await drop(page, project.zip);
  await expectVerdict(page, "valid");
  await expect(page.locator(".tool-card").first()).toContainText("high | low | both");
});

test("every other part of a design reaches the project, and survives a reload", async ({ page }) => {
  await toggle(page, "Settings");
  await button(page, "Add a setting").click();
  await page.keyboard.type("units");
  await group(page, "units").getByLabel("Type").selectOption("choice");
  await field(page, "settings.0.choices").fill("metres, feet");
  await toggle(page, "Switches");
  await button(page, "Add a switch").click();
  await page.getByLabel("On at first").check();
  await toggle(page, "Libraries");
  await page.getByLabel("Find a library").fill("YAML");
  await button(page, "pyyaml").click();
  await toggle(page, "Icon");
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>';
  await field(page, "icon").setInputFiles({ name: "a.svg", mimeType: "image/svg+xml", buffer: Buffer.from(svg) });
  await expect(page.getByAltText("The icon")).toHaveJSProperty("naturalWidth", 7);
  await toggle(page, "Documentation pages");
  await button(page, "Add a page").click();
  await group(page, "guide.md").getByLabel("Contents").fill("# Tides\n");
  await toggle(page, "SAM manifests");
  await button(page, "Add a manifest").click();
  const manifest = "apiVersion: smarter.sh/v1\nkind: LLMClient\nmetadata:\n  name: tides\nspec: {}\n";
  await group(page, "resource.yaml").getByLabel("Contents").fill(manifest);

  await page.reload();
  const project = await unpacked(page);
  expect(project.read("pyproject.toml")).toMatch(
    /pyyaml[^]*icon\.svg[^]*"metres", "feet"[^]*"feature"[^]*default = true/,
  );
  expect(project.read("tide_times/static/icon.svg")).toBe(svg);
  expect(project.read("tide_times/docs/guide.md")).toBe("# Tides\n");
  expect(project.read("tide_times/manifests/resource.yaml")).toBe(manifest);
});

test("rows are added, moved, removed and brought back by keyboard", async ({ page }) => {
  const names = () => valuesOf(page.locator(".spec-name input"));
  const kinds = () => valuesOf(page.locator("select[name$=kind]"));
  for (const name of ["second", "third"]) {
    await button(page, "Add an argument").press("Enter");
    await page.keyboard.type(name);
  }
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");

  await button(page, "Move third up").press("Enter");
  await page.keyboard.press("Enter");
  expect([await names(), await kinds()]).toEqual([
    ["third", "text", "second"],
    ["integer", "text", "text"],
  ]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(await names()).toEqual(["text", "second"]);
  await expect(focused(page)).toHaveAccessibleName("Undo removing third");

  await group(page, "second").getByLabel("Name").fill("later");
  await button(page, "Undo removing third").press("Enter");
  expect([await names(), await kinds()]).toEqual([
    ["third", "text", "later"],
    ["integer", "text", "text"],
  ]);
  await expect(focused(page)).toHaveAccessibleName("Remove third");
});

test("a problem stands beside its field, and is found even when folded away", async ({ page }) => {
  await field(page, "tools.0.name").fill("Next tides");
  await expect(field(page, "tools.0.name")).toHaveAccessibleDescription(/letters/);
  await page.locator(".spec-problem").getByRole("button").click();
  await expect(focused(page)).toHaveValue(/^next_tides$/i);

  await button(page, "More about text").click();
  await page.getByLabel("Pattern").fill("(");
  await button(page, "More about text").click();
  await page.locator(".tool-toggle").click();
  await toggle(page, "Tools and arguments");
  await button(page, "Download project").click();
  await expect(focused(page)).toHaveAccessibleName("Pattern");
});

test("pasted and dropped definitions become tools, with a list of what was left out", async ({ page }) => {
  const outcome = page.locator("#import-outcome");
  await toggle(page, "Import");
  await paste(page, "{ nope");
  await expect(outcome).toContainText("Nothing was imported. This is not JSON");
  await expect(field(page, "definitions")).toHaveValue("{ nope");
  await paste(page, BOOKING);
  await expect(outcome.getByRole("listitem")).toContainText([/from.*pattern/]);
  await expect(field(page, "tools.0.arguments.2.item.fields.0.name")).toHaveValue("town");

  await page.getByRole("link", { name: "Check" }).click();
  const listed = { tools: [{ name: "ping", description: "Pings.", inputSchema: { type: "object" } }] };
  await drop(page, join(writeFolder("mcp", { "list.json": JSON.stringify({ result: listed }) }), "list.json"));
  await expect(outcome).toContainText("Added 1 tool");
  await expect(outcome).toBeInViewport();
  await expect(page.locator(".tool-toggle .hint")).toHaveText(["book", "ping"]);

  const many = Array.from({ length: 99 }, (_, index) => ({ ...BOOKING, name: `book_${index}` }));
  await paste(page, many);
  await expect(outcome).toContainText("That would make 101 tools");
});

test("choosing a starter sets the author's design aside, and does not lose it", async ({ page }) => {
  await field(page, "tools.0.name").fill("mine");
  await answer(page, { starter: "web-api" });
  await button(page, "Go back to it").click();
  await expect(field(page, "tools.0.name")).toHaveValue("mine");
});

for (const [width, colorScheme] of [
  [1440, "light"],
  [360, "dark"],
]) {
  test(`the unfolded designer is accessible and fits ${width} pixels`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    for (const summary of (await page.locator("#designer summary").all()).slice(1)) await summary.click();
    await paste(page, BOOKING);
    await group(page, "Tool book").getByLabel("What it does").selectOption("Calls a web API");
    for (const name of ["More about seats", "Add a switch", "Add a page", "Remove from"])
      await button(page, name).click();
    await page.getByLabel("Find a library").fill("py");

    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  });
}
