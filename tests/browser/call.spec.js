import { button, demoProject } from "./actions.js";
import { expect, test } from "./fixtures.js";
import { BODY_LINE, call, callStatus, callWithBody, editor, figure, openInTry, openTab } from "./try-actions.js";
import { rewrite, run, STARTED, toolProject, toolSource } from "./try-actions.js";

test("a call gives exactly what the LLM would get", async ({ page }) => {
  await openInTry(page, toolProject("return 1"));
  const fields = "n: int = Field(le=5); on: bool = False; tags: list[str] = []";
  await rewrite(page, "demo/tools.py", toolSource("return arguments.model_dump()", fields));
  await page.getByLabel("n required").fill("4");
  await page.getByLabel("on default false").selectOption("true");
  await page.getByLabel("tags default").fill('["<b>a</b>"]');
  expect(await call(page)).toEqual({ n: 4, on: true, tags: ["<b>a</b>"] });
  await expect(button(page, "Call tool")).toBeFocused();

  await page.getByLabel("n required").fill("6");
  expect(await call(page)).toEqual({ error: "Invalid arguments: n: Input should be less than or equal to 5" });

  await button(page, "Edit as JSON").click();
  const json = page.getByLabel("Arguments, as JSON");
  expect(JSON.parse(await json.inputValue())).toEqual({ n: 6, on: true, tags: ["<b>a</b>"] });
  await json.fill("{");
  expect((await call(page)).error).toMatch(/^The arguments are not valid JSON: /);

  await json.fill('{"from": 1}');
  const secondValidation = await callWithBody(page, "return 1", 'start: int = Field(alias="from")');
  expect(secondValidation).toEqual({ error: "Invalid arguments: from: Field required" });
  expect(await callWithBody(page, 'raise ExtensionToolError("No.")')).toEqual({ error: "No." });
  expect((await callWithBody(page, "return (1, 2)")).error).toMatch(/^The tool returned a result that is not JSON: /);

  const failed = await callWithBody(page, 'print("<i>hi</i>")\ncontext.logger.info("n=%d", 3)\nreturn 1 / 0');
  expect(failed).toEqual({ error: "The tool failed: ZeroDivisionError: division by zero" });
  await openTab(page, "Logs");
  await expect(figure(page, "Logs").getByRole("listitem")).toHaveText([
    `demo/tools.py:${BODY_LINE} print <i>hi</i>`,
    `demo/tools.py:${BODY_LINE + 1} INFO n=3`,
  ]);
  await openTab(page, "Result");
  await figure(page, "Traceback").getByRole("button").click();
  await expect(page.getByText(`Line ${BODY_LINE + 2}, column 1`)).toBeVisible();
  await expect(editor(page, "demo/tools.py")).toBeFocused();

  const waiting =
    "import asyncio\nasync def wait():\n    await asyncio.sleep(0.01)\n    return 3\nreturn asyncio.run(wait())";
  expect(await callWithBody(page, waiting)).toBe(3);

  await rewrite(page, "demo/tools.py", toolSource('return [float("nan")]'));
  await expect(callStatus(page)).toContainText("Stale");
  await run(page, "Call tool");
  await expect(callStatus(page)).toContainText("Not valid JSONResult: 5 characters");

  await callWithBody(page, "import pandas");
  await expect(page.getByText("This needed pandas, which the sandbox lacks")).toBeVisible();

  await rewrite(page, "demo/tools.py", "def broken(:\n");
  await run(page, "Call tool");
  await expect(figure(page, "Traceback")).toContainText("demo/tools.py:1");
});

test("calls share an interpreter but import anew, and another project gets its own", async ({ page }) => {
  const counting = `import builtins, sys
for holder in (builtins, sys.modules[__name__]):
    holder.calls = getattr(holder, "calls", 0) + 1
return [builtins.calls, holder.calls]`;
  await openInTry(page, toolProject(counting), "first");
  expect(await call(page)).toEqual([1, 1]);
  expect(await call(page)).toEqual([2, 1]);
  await openInTry(page, toolProject(counting), "second");
  await expect(figure(page, "Result")).toHaveCount(0);
  expect(await call(page)).toEqual([1, 1]);
});

test("a schema that reading cannot tell gets its form from the first call", async ({ page }) => {
  const source = toolSource("return arguments.n1").replace(
    "class Hello",
    'import os, pydantic\nArguments = pydantic.create_model("A", **{os.getenv("ZZQ", "n1"): (int, 7)})\nclass Hello',
  );
  await openInTry(page, { ...demoProject(), "demo/tools.py": source });
  await expect(page.getByLabel("Arguments, as JSON")).toBeVisible();
  expect(await call(page)).toBe(7);
  await page.getByLabel("n1 default 7").fill("8");
  await page.keyboard.press("Enter");
  await expect(figure(page, "Result").locator("pre")).toHaveText("8");
});

test("a timeout, Stop, a flood and running out of memory each leave the page usable", async ({ page }) => {
  test.slow();
  await openInTry(page, toolProject('print("begun")\nwhile True: pass', "timeout = 1\n"), "brief");
  expect(await call(page)).toEqual({ error: "The tool did not finish within 1 seconds." });
  await openTab(page, "Logs");
  await expect(figure(page, "Logs")).toContainText("begun");

  await openInTry(page, toolProject('while True: print("x" * 10_000)', "timeout = 300\n"), "patient");
  await expect(figure(page, "Result")).toHaveCount(0);
  await button(page, "Call tool").click();
  await openTab(page, "Logs");
  await expect(figure(page, "Logs")).toContainText("Further output is left out.", STARTED);
  await button(page, "Stop").click();
  await openTab(page, "Result");
  await expect(page.getByText("Stopped.")).toBeVisible();

  await rewrite(page, "demo/tools.py", toolSource("return list(range(10**5))"));
  await run(page, "Call tool");
  await expect(page.getByText("Only the first 100,000 are shown.")).toBeVisible();
  await expect(callStatus(page)).toContainText("688,890 characters, about 172,223 tokensLarge");

  const filling = 'with open("big", "wb") as file:\n    file.write(bytes(2**28 + 1))';
  expect((await callWithBody(page, filling)).error).toContain("No space left");
  expect((await callWithBody(page, "return len(bytes(2**30))")).error).toContain("MemoryError");
  expect(await callWithBody(page, "return 5")).toBe(5);
});

test("each test has its outcome and detail, and lines that no test ran are linked", async ({ page }) => {
  const tests = `import unittest, pytest
from demo.tools import Hello

class Tests(unittest.TestCase):
    def test_name(self):
        self.assertEqual(Hello.name, "hello")

    def test_each(self):
        for n in (1, 2):
            with self.subTest(n=n):
                self.assertEqual(n, 1)

    @unittest.skip("later")
    def test_later(self): ...

@pytest.mark.parametrize("word", ["a.b"])
def test_plain(word, tmp_path):
    assert word == "c"
`;
  const files = { "tests/test_a.py": tests, "tests/test_b.py": "import zzq_missing\n", "demo/hooks.py": "" };
  await openInTry(page, { ...toolProject("return 1"), ...files });
  await openTab(page, "Tests");
  await run(page, "Run tests");
  await expect(page.locator(".results > li")).toHaveText([
    /^failed.*tests\/test_b.py.*No module named 'zzq_missing'/,
    /^failed.*test_each \(n=2\).*tests\/test_a.py:11.*2 != 1/,
    /^failed.*test_plain\[a.b\].*tests\/test_a.py:18.*'a.b' == 'c'/,
    /^skipped.*test_later.*later/,
    /^passed.*test_name$/,
  ]);
  await expect(page.locator(".gauge")).toContainText("88% of lines");
  await expect(page.getByRole("rowheader", { name: "demo/hooks.py" })).toBeVisible();
  await button(page, String(BODY_LINE)).click();
  await expect(page.getByText(`Line ${BODY_LINE}, column 1`)).toBeVisible();
  await page.keyboard.type("\n");
  await expect(page.locator(".tally")).toContainText("Stale");
});
