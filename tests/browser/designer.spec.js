import {
  ANSWERS,
  answer,
  button,
  drop,
  expectAccessible,
  expectTestsPass,
  expectVerdict,
  field,
  group,
  openPart,
  unpackedProject,
} from "./actions.js";
import { expect, test } from "./fixtures.js";

const unfold = (page, title) => page.locator(".designer summary", { hasText: title }).click();
const focused = (page) => page.locator(":focus");
const select = (scope, name) => scope.getByRole("combobox", { name }).first();
const toolNames = (page) => page.locator(".items code");
const valuesOf = (fields) => fields.evaluateAll((all) => all.map((one) => one.value));

/** Types over the made-up name of a new row, once that has the focus. */
async function typeName(page, name) {
  await page.locator("input:focus").waitFor();
  await page.keyboard.type(name);
}

const TICKETS = {
  data: Array.from({ length: 25 }, (_, id) => ({ id, body: "word ".repeat(80), owner: { name: "Pat", age: 40 } })),
  next: "c8",
};

test.beforeEach(async ({ page }) => {
  await page.goto("#/create");
  await answer(page, { ...ANSWERS, extension_name: "Tide Times" });
  await openPart(page, "Tools");
});

test("two tools, an API, a choice and a hook give a project that passes its own tests", async ({ page }) => {
  await answer(page, { starter: "custom", "tools.0.name": "next_tides" });
  await select(page, "API").selectOption("New API…");
  await expect(select(page, "API")).toHaveValue("API");
  await field(page, "tools.0.request.path").fill("/harbors/{harbor}");
  await group(page, "text").getByLabel("Name").fill("harbor");
  await expect(select(group(page, "harbor"), "Sent in")).toHaveValue("Path");

  await button(page, "Add argument").click();
  await typeName(page, "kind");
  const kind = group(page, "kind");
  await select(kind, "Type").selectOption("enum");
  await kind.getByLabel("Choices").fill("high, low, both");
  await kind.getByLabel("Required").uncheck();
  await kind.getByLabel("Default").fill("both");

  await button(page, "Edit API").click();
  await typeName(page, "Tides");
  await page.getByLabel("Base URL").fill("https://tides.example.com/v2");
  await select(page, "Authentication").selectOption("API key in header");
  await page.getByLabel("Header name").fill("X-Key");
  await button(page, "Add header").click();
  await typeName(page, "X-Version");
  await field(page, "apis.0.headers.0.value").fill("2");

  await openPart(page, "Tools");
  await expect(page.locator(".api-summary")).toContainText("X-Version: 2");
  await button(page, "Add tool").click();
  await typeName(page, "water_height");
  await field(page, "tools.1.description").fill("Estimates the water's height.");
  await openPart(page, "More");
  await unfold(page, "Lifecycle hooks");
  await page.getByLabel("on_enable").check();

  const project = await unpackedProject(page);
  expect(project.read("pyproject.toml")).toMatch(/type = "secret"/);
  expect(project.read("pyproject.toml")).toContain("https://tides.example.com/v2");
  expect(project.read("tide_times/services.py")).toMatch(/X-Key[^]*X-Version/);
  expect(project.read("tide_times/lifecycle.py")).toContain("def on_enable");
  expect(expectTestsPass(project)).toMatch(/Lifecycle[^]*NextTides[^]*WaterHeight/);

  await drop(page, project.zip);
  await expectVerdict(page, "valid");
  await expect(page.locator(".tool-card").first()).toContainText("high | low | both");
});

test("a tool keeps its API when another is added and the settings move, and never falls back", async ({ page }) => {
  const summary = page.locator(".api-summary");
  await button(page, "Duplicate").click();
  await select(page, "API").selectOption("New API…");
  await button(page, "Edit API").click();
  await group(page, "API API 2").getByLabel("Base URL").fill("https://second.example");
  await openPart(page, "Settings");
  await button(page, "Move api_2_url up").click();
  await openPart(page, "Tools");
  await expect(summary).toContainText("https://second.example");
  await toolNames(page).first().click();
  await expect(summary).toContainText(/api\.example\.com.*api_key/);

  await openPart(page, "APIs");
  await button(page, "Remove API").click();
  await button(page, "Download project").click();
  await expect(focused(page)).toHaveValue("Choose an API");
});

test("a secret that no tool uses is not left required", async ({ page }) => {
  await select(page, "API").selectOption("None (Python only)");
  expect((await unpackedProject(page)).read("pyproject.toml")).not.toContain("required = true");
});

test("the description reaches the LLM until the tool has its own, and says so", async ({ page }) => {
  await button(page, "Add argument").click();
  await openPart(page, "Project");
  await answer(page, { description: "Tells the tides." });
  await page.getByText("What the LLM sees").click();
  await expect(page.locator(".tool-card > p")).toHaveText("Tells the tides.");
  await expect(field(page, "description")).toHaveAccessibleDescription(/the LLM reads it/);
  await openPart(page, "Tools");
  await field(page, "tools.0.description").fill("Its own.");
  await openPart(page, "Project");
  await expect(field(page, "description")).not.toHaveAccessibleDescription(/LLM/);
});

test("response fields are chosen from a pasted sample, with the size before and after", async ({ page }) => {
  const [sizes, result] = [page.locator(".savings [role=status]"), page.locator(".response pre")];
  const kept = (name) => page.getByRole("checkbox", { name, exact: true });
  await page.getByRole("radio", { name: "Pasted sample" }).check();
  await page.getByLabel("Sample response").fill("{ nope");
  await expect(page.locator(".response")).toContainText("not JSON");
  await page.getByLabel("Sample response").fill(JSON.stringify(TICKETS));
  await expect(sizes).toHaveText(/11,539\s*to 11,539/);

  await kept("data.body").uncheck();
  await expect(kept("data")).toBeChecked({ indeterminate: true });
  await expect(page.locator(".keep")).toContainText("this list lacks is dropped too");
  await expect(sizes).toHaveText(/11,539\s*to 1,239/);
  await button(page, "None").click();
  await kept("data.owner.name").check();
  await page.getByLabel("Cap lists at").fill("2");
  await expect(page.locator(".response")).toContainText("drops 23 items");
  const owner = { owner: { name: "Pat" } };
  expect(JSON.parse(await result.textContent())).toEqual({ data: [owner, owner], omitted: ["23 items of data"] });
  await expectAccessible(page);

  const project = await unpackedProject(page);
  expect(project.read("tide_times/tools.py")).toMatch(/owner[^]*max_items=2/);
  expect(project.read(".toolsmith.json")).not.toContain("word word");
  expectTestsPass(project);
});

test("every other part of a design reaches the project, and survives a reload", async ({ page }) => {
  await openPart(page, "Settings");
  await button(page, "Add setting").click();
  await typeName(page, "units");
  await select(group(page, "units"), "Type").selectOption("choice");
  await field(page, "settings.2.choices").fill("meters, feet");
  await openPart(page, "More");
  await unfold(page, "Switches");
  await button(page, "Add switch").click();
  await page.getByLabel("On by default").check();
  await unfold(page, "Libraries");
  await page.getByLabel("Find a library").fill("YAML");
  await button(page, "pyyaml").click();
  await unfold(page, "Icon");
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>';
  await field(page, "icon").setInputFiles({ name: "a.svg", mimeType: "image/svg+xml", buffer: Buffer.from(svg) });
  await expect(page.getByAltText("The icon")).toHaveJSProperty("naturalWidth", 7);
  await unfold(page, "Documentation pages");
  await button(page, "Add page").click();
  await group(page, "guide.md").getByLabel("Contents").fill("# Tides\n");
  await unfold(page, "SAM manifests");
  await button(page, "Add manifest").click();
  const manifest = "apiVersion: smarter.sh/v1\nkind: LLMClient\nmetadata:\n  name: tides\nspec: {}\n";
  await group(page, "resource.yaml").getByLabel("Contents").fill(manifest);
  await expectAccessible(page);

  await page.reload();
  const project = await unpackedProject(page);
  expect(project.read("pyproject.toml")).toMatch(
    /pyyaml[^]*icon\.svg[^]*"meters", "feet"[^]*"feature"[^]*default = true/,
  );
  expect(project.read("tide_times/static/icon.svg")).toBe(svg);
  expect(project.read("tide_times/docs/guide.md")).toBe("# Tides\n");
  expect(project.read("tide_times/manifests/resource.yaml")).toBe(manifest);
});

test("rows are added, moved, removed and brought back by keyboard", async ({ page }) => {
  const rows = async () => [
    await valuesOf(page.locator(".argument-name input")),
    await valuesOf(page.locator("select[name$=kind]")),
  ];
  for (const name of ["second", "third"]) {
    await button(page, "Add argument").press("Enter");
    await typeName(page, name);
  }
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await button(page, "Remove second").press("Enter");
  await expect(focused(page)).toHaveAccessibleName("Add argument");
  await button(page, "More about third").press("Enter");
  await button(page, "Move third up").press("Enter");
  await expect(focused(page)).toHaveAccessibleName("Move third up");
  await expect.poll(rows).toEqual([
    ["third", "query"],
    ["integer", "string"],
  ]);

  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(rows).toEqual([
    ["query", "second", "third"],
    ["string", "string", "integer"],
  ]);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(group(page, "second")).toHaveCount(0);
});

test("Undo shows what it brings back, and does not reach into the next project", async ({ page }) => {
  await button(page, "Add tool").click();
  await button(page, "Delete").click();
  await openPart(page, "Settings");
  await button(page, "Undo").click();
  await expect(group(page, "Tool new_tool")).toBeVisible();
  await button(page, "Delete").click();
  await button(page, "Start over").click();
  await button(page, "Replace it").click();
  await openPart(page, "Tools");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(toolNames(page)).toHaveText(["my_extension"]);
});

test("a problem stands beside its field, and is found from another tool and tab", async ({ page }) => {
  await field(page, "tools.0.name").fill("Next tides");
  await expect(field(page, "tools.0.name")).toHaveAccessibleDescription(/letters/);
  await page.locator(".designer .field-error").getByRole("button").click();
  await expect(focused(page)).toHaveValue(/^next_tides$/i);

  await select(group(page, "query"), "Type").selectOption("list");
  await page.getByLabel("Pattern").fill("(");
  await button(page, "Add tool").click();
  await openPart(page, "More");
  await button(page, "Download project").click();
  await expect(focused(page)).toHaveAccessibleName("Pattern");
});

test("choosing a starter sets the author's design aside, and does not lose it", async ({ page }) => {
  await answer(page, { "tools.0.name": "mine", starter: "web-api" });
  await button(page, "Go back to it").click();
  await expect(field(page, "tools.0.name")).toHaveValue("mine");
});

test("Try opens on the tool that was open", async ({ page }) => {
  await button(page, "Duplicate").click();
  await field(page, "tools.1.arguments.0.name").fill("harbor");
  await page.locator(".detail").getByRole("link", { name: "Try" }).click();
  await expect(page.getByLabel("harbor required")).toBeVisible();
});

test("the Tools, APIs and Settings tabs are accessible", async ({ page }) => {
  await select(group(page, "query"), "Type").selectOption("object");
  await button(page, "Add field").click();
  await select(group(page, "argument"), "Type").selectOption("one of several");
  await button(page, "Add alternative").click();
  await unfold(page, "Advanced");
  await button(page, "Add header").click();
  await button(page, "Show preview").click();
  await expectAccessible(page);
  await button(page, "Edit API").click();
  await select(page, "Authentication").selectOption("OAuth 2 client credentials");
  await button(page, "Add query parameter").click();
  await expectAccessible(page);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await openPart(page, "Settings");
  await expect(page.getByText("An administrator fills these in")).toBeInViewport();
  await expectAccessible(page);
});
