import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  button,
  drop,
  expectAccessible,
  expectTestsPass,
  expectVerdict,
  field,
  openPart,
  unpackedProject,
  writeFolder,
} from "./actions.js";
import { expect, test } from "./fixtures.js";

const BOOKING = {
  name: "book",
  description: "Books a trip.",
  input_schema: {
    type: "object",
    properties: {
      from: { type: "string", pattern: "^(?!x)" },
      stops: { type: "array", items: { type: "object", properties: { town: { type: "string" } } } },
    },
    required: ["from"],
  },
};

const HELPDESK = `
openapi: 3.1.0
info: {title: Acme Helpdesk, version: "2"}
servers: [{url: "https://api.acme.example/v2"}]
security: [{token: []}]
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  schemas:
    Ticket: {type: object, properties: {id: {type: integer}, subject: {type: string}, body: {type: string}}}
paths:
  /tickets:
    get:
      operationId: search_tickets
      summary: Search tickets
      tags: [Tickets]
      parameters: [{name: q, in: query, required: true, schema: {type: string}}]
      responses:
        "200":
          description: The tickets.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Ticket"}}}}
  /tickets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {operationId: get_ticket, summary: Get a ticket, tags: [Tickets], responses: {}}
    delete: {operationId: delete_ticket, summary: Delete a ticket, tags: [Tickets], responses: {}}
  /attachments:
    post:
      summary: Upload <b>an attachment</b>
      tags: [Files]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema: {type: object, required: [file], properties: {file: {type: string, format: binary}}}
      responses: {}
`;

const operation = (page, text) => page.locator(".operation", { hasText: text });
const toolNames = (page) => page.locator(".items code");
const saved = (name, text) => join(writeFolder(crypto.randomUUID(), { [name]: text }), name);

async function paste(page, source) {
  await field(page, "definitions").fill(typeof source === "string" ? source : JSON.stringify(source));
  await button(page, "Continue").click();
}

test.beforeEach(({ page }) => page.goto("#/create"));

test("an OpenAPI file becomes working tools with small answers in under ten actions", async ({ page }) => {
  const actions = [
    () => page.getByRole("button", { name: "OpenAPI document" }).click(),
    () => page.getByLabel("Choose a file").setInputFiles(saved("helpdesk.yaml", HELPDESK)),
    () => button(page, "Add 2 tools").click(),
    () => page.getByRole("checkbox", { name: "body" }).uncheck(),
    () => page.getByLabel("Cap lists at").fill("20"),
    () => unpackedProject(page),
  ];
  let project;
  for (const action of actions) project = await action();

  await expect(page.locator(".intro")).toContainText("Acme HelpdeskStarted from helpdesk.yaml");
  await expect(toolNames(page)).toHaveText(["search_tickets", "get_ticket"]);
  expectTestsPass(project);

  const requests = [];
  const api = createServer((request, response) => {
    requests.push([request.url, request.headers.authorization]);
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify([{ id: 7, subject: "Printer", body: "A long text." }]));
  });
  await once(api.listen(0, "127.0.0.1"), "listening");
  const settings = JSON.stringify({ api_key: "s3cret-value", api_url: `http://127.0.0.1:${api.address().port}/v2` });
  const call = ["-m", "scripts.call", "search_tickets", '{"q": "printer"}', "--settings", settings];
  const { stdout } = await promisify(execFile)("python3", call, { cwd: project.root }).finally(() => api.close());
  expect(requests).toEqual([["/v2/tickets?q=printer", "Bearer s3cret-value"]]);
  expect(JSON.parse(stdout)).toEqual([{ id: 7, subject: "Printer" }]);

  await drop(page, project.zip);
  await expectVerdict(page, "valid");
});

test("the picker preselects nothing that writes, gives reasons, and lets the API be corrected", async ({ page }) => {
  await drop(page, saved("helpdesk.yaml", HELPDESK));
  await expect(page.locator(".operation:has(:checked) .summary")).toHaveText(["Search tickets", "Get a ticket"]);
  await expect(operation(page, "/attachments").getByRole("checkbox")).toBeDisabled();
  await expect(operation(page, "/attachments")).toContainText(/Not supported.*file/);
  await expect(page.locator(".total")).toHaveText(/2 tools, about \d+ tokens/);
  await expect(page.getByLabel("Base URL")).toHaveValue("https://api.acme.example/v2");
  await page.getByLabel("Base URL").fill("https://eu.acme.example");
  await page.getByLabel("Authentication").selectOption("API key in header");
  await page.getByLabel("Name of the key").fill("X-Key");
  await expectAccessible(page);

  await operation(page, "Deletes").click();
  await button(page, "Add 3 tools").click();
  await expect(page.locator(".api-summary")).toContainText(/eu\.acme\.example.*API key in header/);
  await expectAccessible(page);
  await openPart(page, "APIs");
  await expect(page.getByLabel("Header name")).toHaveValue("X-Key");
});

test("markup in a document stays text, also in a file that PowerShell saved", async ({ page }) => {
  const markup = "<video src=x onerror=alert(1)>";
  const schema = { type: "object", properties: { [markup]: { type: "string", description: markup, not: {} } } };
  const content = { content: { "application/json": { schema } } };
  const post = { summary: markup, tags: [markup], requestBody: content, responses: { 200: content } };
  const document = { openapi: "3.1.0", info: { title: markup }, paths: { [`/${markup}`]: { post } } };
  await drop(page, saved(`${markup}.json`, Buffer.from(`\ufeff${JSON.stringify(document)}\r\n`, "utf16le")));
  await operation(page, markup).click();
  await expect(page.locator("aside").getByRole("listitem").filter({ hasText: markup })).not.toHaveCount(0);
  await expect(page.locator("video")).toHaveCount(0);
  await button(page, "Add 1 tool").click();
  await button(page, "Show preview").click();
  await page.getByText("What the LLM sees").click();
  await expect(page.locator(".tool-card")).toContainText(markup);
  await expect(page.locator(".keep")).toContainText(markup);
  await expect(page.locator("video")).toHaveCount(0);
});

test("a corrected base URL holds for every API that was detected with it", async ({ page }) => {
  await drop(page, saved("helpdesk.yaml", HELPDESK.replace("get_ticket,", "get_ticket, security: [],")));
  await expect(page.getByLabel("Base URL")).toHaveCount(2);
  await page.getByLabel("Base URL").first().fill("https://eu.acme.example");
  await button(page, "Add 2 tools").click();
  await expect(page.locator(".api-summary")).toContainText(/eu\.acme\.example.*Bearer/);
  await toolNames(page).last().click();
  await expect(page.locator(".api-summary")).toContainText(/eu\.acme\.example.*None/);
});

test("a second import calls the API that the author gave its authentication", async ({ page }) => {
  const open = HELPDESK.replace("security: [{token: []}]", "").replace(/ {2}securitySchemes:\n.*\n/, "");
  await drop(page, saved("helpdesk.yaml", open));
  await page.getByLabel("Authentication").selectOption("Bearer token");
  await button(page, "Add 2 tools").click();
  await button(page, "Import tools").click();
  await paste(page, open);
  await expect(page.getByLabel("The tools call")).toHaveValue("Acme Helpdesk");
  await button(page, "Add 2 tools").click();
  await expect(page.locator(".subtabs .count")).toHaveText(["4", "1", "2"]);
  await expect(page.locator(".detail h2")).toHaveText("search_tickets_2");
  await expect(page.locator(".api-summary")).toContainText("Bearer token from api_key");
});

test("a thousand operations are drawn a part at a time, and searched", async ({ page }) => {
  const path = (index) => [`/things/${index}`, { get: { summary: `Get thing ${index}`, tags: [`Tag ${index % 4}`] } }];
  const paths = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => path(index)));
  await drop(page, saved("large.json", JSON.stringify({ openapi: "3.0.0", info: { title: "Things" }, paths })));
  await expect(button(page, "Add 0 tools")).toBeDisabled();
  await page.getByText("Tag 2").click();
  await expect(page.locator(".operation")).toHaveCount(100);
  await page.getByRole("searchbox").fill("THING 999");
  await page.getByRole("checkbox").check();
  await page.getByRole("searchbox").clear();
  await page.getByRole("radio", { name: "Selected (1)" }).check();
  await expect(page.locator(".operation code")).toHaveText(["/things/999"]);
});

test("pasted and dropped definitions become tools, with a list of what was left out", async ({ page }) => {
  const outcome = page.locator("#import-outcome");
  await page.getByRole("button", { name: "Tool definitions" }).click();
  await paste(page, "{ nope");
  await expect(page.getByRole("alert")).toContainText("Nothing was imported.");
  await expect(field(page, "definitions")).toHaveValue("{ nope");
  await expectAccessible(page);
  await paste(page, BOOKING);
  await expect(page.locator("aside").getByRole("listitem")).toContainText([/from.*pattern/]);
  await button(page, "Add 1 tool").click();
  await outcome.locator("summary").click();
  await expect(outcome.getByRole("listitem")).toContainText([/from.*pattern/]);
  await button(page, "More about stops").click();
  await expect(field(page, "tools.0.arguments.1.item.fields.0.name")).toHaveValue("town");
  await expectAccessible(page);

  const tools = ["ping", "book"].map((name) => ({ name, description: "Pings.", inputSchema: { type: "object" } }));
  await drop(page, saved("list.json", JSON.stringify({ result: { tools } })));
  await button(page, "Add 2 tools").click();
  await expect(outcome).toBeInViewport();
  await expect(toolNames(page)).toHaveText(["book", "ping", "book_2"]);
  await button(page, "Undo").click();
  await expect(toolNames(page)).toHaveText(["book"]);
});

test("pasted Python functions become tools that run the author's code", async ({ page }) => {
  const source = `def total(prices: list[int], tip: int = 0) -> int:\n    """Add up a bill."""\n    return sum(prices) + tip\n`;
  await page.getByRole("button", { name: "Python functions" }).click();
  await paste(page, source);
  await expect(page.locator(".operation")).toContainText(["Add up a bill."]);
  await expectAccessible(page);
  await button(page, "Add 1 tool").click();
  await expect(field(page, "tools.0.function.name")).toHaveValue("total");

  await button(page, "More about prices").click();
  await field(page, "tools.0.arguments.0.item.max").fill("500");
  await button(page, "Show preview").click();
  await page.getByText("What the LLM sees").click();
  await expect(page.locator(".tool-card").getByRole("row", { name: "prices" })).toContainText("500");

  const project = await unpackedProject(page);
  const call = ["-m", "scripts.call", "total", '{"prices": [2, 3], "tip": 1}'];
  expect((await promisify(execFile)("python3", call, { cwd: project.root })).stdout).toContain("6");

  await openPart(page, "More");
  await page.getByText("Python modules").click();
  await page.getByLabel("File name").fill("renamed.py");
  await button(page, "Download project").click();
  await expect(field(page, "tools.0.function.module")).toBeFocused();
});

test("a double click imports once, and does not go on to download", async ({ page }) => {
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await drop(page, saved("book.json", JSON.stringify(BOOKING)));
  await button(page, "Add 1 tool").dblclick({ delay: 100 });
  await expect(toolNames(page)).toHaveText(["book"]);
  await unpackedProject(page);
  expect(downloads).toHaveLength(1);
});

test("Cancel withdraws an import that is under way", async ({ page }) => {
  await drop(page, saved("book.json", JSON.stringify(BOOKING)));
  await button(page, "Add 1 tool").evaluate((add) => [add, add.nextElementSibling].forEach((one) => one.click()));
  await page.getByText("What the LLM sees").click();
  await expect(page.locator(".tool-card h3")).toHaveText("ext_my_extension_my_extension");
  await expect(page.locator("#import-outcome")).toHaveCount(0);
});

test("more definitions than an extension holds are picked from", async ({ page }) => {
  const tools = Array.from({ length: 108 }, (_, index) => ({ ...BOOKING, name: `book_${index}` }));
  await drop(page, saved("many.json", JSON.stringify(tools)));
  await button(page, "Select all").click();
  await expect(button(page, "Add 108 tools")).toBeDisabled();
  await expect(page.locator(".total")).toContainText("room for 100");
  await button(page, "Clear").click();
  await page.getByRole("searchbox").fill("book_107");
  await page.getByRole("checkbox").check();
  await button(page, "Add 1 tool").click();
  await expect(toolNames(page)).toHaveText(["book_107"]);
});

test("a file that is too large, or holds no tools, is refused and changes nothing", async ({ page }) => {
  await drop(page, saved("huge.json", Buffer.alloc(32 * 2 ** 20 + 1, " ")));
  await expect(page.getByRole("alert")).toContainText("32 MiB");
  await drop(page, saved("package.json", '{"name": "site", "version": "1.0.0", "scripts": {}}'));
  await expect(page.getByRole("alert")).toContainText("no tool definition");
  await button(page, "Cancel").click();
  await expect(page.locator("[name=starter][value=web-api]")).toBeChecked();
});
