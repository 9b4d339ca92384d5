// What a user does in Try and with "Run to confirm".

import { expect } from "@playwright/test";
import { button, demoProject, drop, writeZip } from "./actions.js";

// Python starts slowly on a busy machine.
export const STARTED = { timeout: 90_000 };

export const editor = (page, path) => page.getByRole("textbox", { name: path, exact: true });
export const figure = (page, name) => page.getByRole("figure", { name, exact: true });
export const callStatus = (page) => page.locator(".outcome > .panel-foot");
export const openTab = (page, name) => page.locator(".tab", { hasText: name }).click();

const indented = (text) => text.replace(/^/gm, " ".repeat(8));

/** The line of `toolSource` at which `call`'s body starts. */
export const BODY_LINE = 14;

export const toolSource = (body, fields = "pass") => `from pydantic import BaseModel, Field
from smarter.apps.llmtool.extension import ExtensionToolError, SmarterExtensionTool

class Arguments(BaseModel):
    ${fields}

class Hello(SmarterExtensionTool):
    """Say hello."""

    name = "hello"
    arguments_model = Arguments

    def call(self, arguments, context):
${indented(body)}
`;

export const toolProject = (body, smarter = "") => ({ ...demoProject(smarter), "demo/tools.py": toolSource(body) });

export async function openInTry(page, files, name = "demo") {
  if (!page.url().endsWith("#/try")) await page.goto("#/try");
  await drop(page, writeZip(name, files));
  await expect(editor(page, "demo/tools.py")).toBeVisible();
}

export async function openFile(page, path) {
  await page
    .locator(".tree")
    .getByRole("button", { name: path.split("/").at(-1), exact: true })
    .click();
  await expect(editor(page, path)).toBeVisible();
}

/** Pastes over the whole of the open file. */
export async function rewrite(page, path, text) {
  await editor(page, path).press("ControlOrMeta+a");
  await editor(page, path).evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function run(page, name) {
  await button(page, name).click();
  await expect(button(page, "Stop")).toHaveCount(0, STARTED);
}

/** Calls the tool, and gives what the LLM would get. */
export async function call(page) {
  await run(page, "Call tool");
  if (!(await page.getByRole("radio", { name: "Result" }).isChecked())) await openTab(page, "Result");
  return JSON.parse(await figure(page, "Result").locator("pre").textContent());
}

export async function callWithBody(page, body, fields) {
  await rewrite(page, "demo/tools.py", toolSource(body, fields));
  return call(page);
}
