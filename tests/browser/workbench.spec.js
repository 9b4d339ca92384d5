import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { button, download, drop, expectAccessible, reloadOnceSaved } from "./actions.js";
import { expect, test } from "./fixtures.js";
import { call, callStatus, callWithBody, editor, figure, openFile, openInTry, openTab } from "./try-actions.js";
import { rewrite, run, toolProject, toolSource } from "./try-actions.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const SETTINGS = `
[[tool.smarter.settings]]
name = "api_key"
type = "secret"
required = true
[[tool.smarter.settings]]
name = "units"
type = "choice"
choices = ["m", "ft"]
default = "m"
[[tool.smarter.switches]]
name = "loud"
`;
const SECRET = "s3cret key/é";

const exchange = (page, number) => page.getByRole("group", { name: `Request ${number}` });

async function copied(page, name) {
  await button(page, name).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("a request shows with its secret as a variable, and gets the author's mock response", async ({ page }) => {
  const body = `import requests
key = context.settings.api_key.get_secret_value()
print(key)
response = requests.post("https://tides.example/v1", params={"key": key}, json={"key": key}, auth=("me", key), timeout=5)
return [response.status_code, response.json(), response.headers.get("X-Left"), context.switch_is_active("loud")]`;
  await openInTry(page, toolProject(body, SETTINGS));
  await button(page, "Call tool").click();
  await expect(page.getByText("Give api_key a value")).toBeVisible();
  await expect(page.getByLabel("api_key")).toBeFocused();
  await page.keyboard.type(SECRET);
  await page.getByLabel("loud").selectOption("on");
  expect(await call(page)).toEqual([200, {}, null, true]);

  await openTab(page, "Requests");
  await expect(exchange(page, 1)).toContainText("POSThttps://tides.example/v1?key=$DEMO_API_KEY");
  await expect(exchange(page, 1)).toContainText("Authorization: Basic base64(me:$DEMO_API_KEY)");
  const curl = await copied(page, "Copy as curl");
  expect(curl).toContain(`--data-raw '{"key": "'"$DEMO_API_KEY"'"}'`);
  expect(curl).not.toContain("s3cret");
  await expect(page.locator("main")).not.toContainText("s3cret");

  await page.getByLabel("Status").fill("abc");
  await expect(exchange(page, 1)).toContainText("The status must be a number from 200 to 599, not abc.");
  await page.getByLabel("Status").fill("201");
  await page.getByLabel("Headers").fill("X-Left: 9");
  await page.getByLabel("Body").fill('{"height": 1.5}');
  expect(await call(page)).toEqual([201, { height: 1.5 }, "9", true]);
  await openTab(page, "Requests");
  await page.getByLabel("Status").fill("");
  expect((await call(page)).error).toContain("ConnectionError");

  await callWithBody(page, "return context.settings.api_key.get_secret_value()");
  await expect(page.getByText("The result holds the value of a secret")).toBeVisible();

  const manifest = toolProject("", SETTINGS)["pyproject.toml"];
  await openFile(page, "pyproject.toml");
  await rewrite(page, "pyproject.toml", manifest.replace('type = "secret"', 'type = "string"'));
  await expect(page.getByLabel("api_key")).toHaveValue("");
  await rewrite(page, "pyproject.toml", manifest);
  await expect(page.getByLabel("api_key")).toHaveValue(SECRET);

  const stored = await page.context().storageState({ indexedDB: true });
  const kept = JSON.stringify([stored, await page.evaluate(() => ({ ...sessionStorage })), page.url()]);
  expect(kept).toContain("get_secret_value");
  expect(kept).not.toContain("s3cret");
  await page.reload();
  await expect(page.getByLabel("api_key")).toHaveValue("");
});

test("on a phone, a call scrolls to its output, where each placeholder has its own variable", async ({ page }) => {
  const body = `import requests
requests.get("https://tides.example/", params={name: value.get_secret_value() for name, value in context.settings})`;
  const secret = (name) => `[[tool.smarter.settings]]\nname = "${name}"\ntype = "secret"\nrequired = true\n`;
  await page.setViewportSize({ width: 360, height: 500 });
  await openInTry(page, toolProject(body, secret("key") + secret("key_2")));
  await button(page, "Call tool").click();
  await button(page, "Use a placeholder").click();
  await run(page, "Call tool");
  await expect(figure(page, "Result")).toBeInViewport();
  await openTab(page, "Requests");
  await expect(exchange(page, 1)).toContainText("?key=$DEMO_KEY&key_2=$DEMO_KEY_2");
});

test("httpx and urllib are intercepted too, in a call and in its test", async ({ page }) => {
  const body = `import asyncio, datetime, httpx, json, urllib.request
async def fetch():
    async with httpx.AsyncClient() as client:
        return (await client.post("https://b.example/", json=[1])).json()
with urllib.request.urlopen("https://c.example/") as opened:
    return [httpx.get("https://a.example/").json(), asyncio.run(fetch()), json.load(opened), str(datetime.datetime.now())]`;
  await openInTry(page, toolProject(body));
  expect(await call(page)).toEqual([{}, {}, {}, expect.any(String)]);
  await openTab(page, "Requests");
  await expect(page.locator(".exchange figcaption")).toHaveText([/GET.*c\.example/, /GET.*a\.ex/, /POST.*b\.ex/]);

  await button(page, "Save as test").click();
  await expect(editor(page, "tests/test_hello.py")).toBeVisible();
  await openTab(page, "Tests");
  await run(page, "Run tests");
  await expect(page.locator(".tally")).toHaveText("1 passed");
});

test("a saved call and its test hold no secret, and the test passes here and on disk", async ({ page }, info) => {
  const zip = info.outputPath("project.zip");
  execFileSync("target/debug/toolsmith", ["new", "extension_name=Tides", "--out", zip], { stdio: "ignore" });
  await page.goto("#/try");
  await drop(page, zip);
  await page.getByLabel("query").fill('it\'s "high" tide');
  await page.getByLabel("api_key").fill(SECRET);
  expect(await call(page)).not.toHaveProperty("error");
  await openTab(page, "Requests");
  const token = `ghp_${"Zq8xT3mW9vK2pL7nR4sD6fH1jC5bY0aE".padEnd(36, "u7Gi")}`;
  await page.getByLabel("Body").fill(JSON.stringify({ results: [{ title: token, echo: SECRET }] }, null, 2));
  await call(page);
  await expect(callStatus(page)).toContainText("Success");

  await button(page, "Save call").click();
  await page.getByLabel("Name").fill("High tide");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await button(page, "Save as test").click();
  await expect(editor(page, "tests/test_high_tide.py")).toBeVisible();
  await openTab(page, "Tests");
  await run(page, "Run tests");
  await expect(page.locator(".tally")).toHaveText(/^\d+ passed$/);
  await expect(page.locator(".results")).toContainText("test_high_tide");

  await reloadOnceSaved(page);
  await page.getByRole("button", { name: /^High tide/ }).click();
  await expect(page.getByLabel("query")).toHaveValue('it\'s "high" tide');
  await expectAccessible(page);

  const saved = await download(page, "Download project");
  execFileSync("unzip", ["-q", saved.path], { cwd: dirname(saved.path) });
  const cwd = join(dirname(saved.path), "project-edited");
  for (const path of ["tests/saved_calls.json", "tests/test_high_tide.py"]) {
    expect(readFileSync(join(cwd, path), "utf8")).not.toMatch(/s3cret|ghp_/);
  }
  const tool = (name, ...options) => execFileSync(resolve(".tools/venv/bin", name), options, { cwd }).toString();
  expect(tool("pytest", "tests/test_high_tide.py")).toContain("1 passed");
  tool("ruff", "check");
  tool("ruff", "format", "--check");
});

test("typed arguments stay with their tool when the tools are reordered, and all definitions copy", async ({
  page,
}) => {
  const source = `${toolSource("return 1", "word: str")}\nclass Bye(Hello):\n    """Say bye."""\n    name = "bye"\n`;
  const project = { ...toolProject(""), "demo/tools.py": source };
  const listing = (tools) => project["pyproject.toml"].replace('"demo.tools:Hello"', tools);
  await openInTry(page, { ...project, "pyproject.toml": listing('"demo.tools:Hello", "demo.tools:Bye"') });
  await page.getByLabel("word required").fill("kept");
  await openFile(page, "pyproject.toml");
  await rewrite(page, "pyproject.toml", listing('"demo.tools:Bye", "demo.tools:Hello"'));
  await expect(page.getByLabel("Tool", { exact: true }).locator("option")).toHaveText(["bye", "hello"]);
  await expect(page.getByLabel("word required")).toHaveValue("kept");

  const definitions = JSON.parse(await copied(page, "Copy all tool definitions"));
  expect(definitions.map((each) => [each.type, each.function.description])).toEqual([
    ["function", "Say bye."],
    ["function", "Say hello."],
  ]);
});

test("a dropped project's call gets the sample response of its own design", async ({ page }) => {
  const tool = { name: "hello", description: "Says hello.", response: { schema_sample: '{"tide": "high"}' } };
  const files = toolProject('import requests\nreturn requests.get("https://tides.example", timeout=5).json()');
  await openInTry(page, { ...files, ".toolsmith.json": JSON.stringify({ format: 2, design: { tools: [tool] } }) });
  expect(await call(page)).toEqual({ tide: "high" });
});
