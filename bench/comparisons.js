// Each target that is a ratio, with its peer measured beside it.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { visit } from "./browser.js";
import { answersToZip, callTool, drops, floor, openTool } from "./in-page.js";
import {
  commandTime,
  input,
  median,
  met,
  ms,
  NO_DATA,
  peer,
  repeat,
  row,
  RUNS,
  scratch,
  TOOLSMITH,
} from "./measure.js";
import { ANSWERS, commit, edited, generated, PAIRS } from "./projects.js";

const OPERATIONS = [
  "repos/get",
  "repos/get-content",
  "repos/list-commits",
  "issues/list-for-repo",
  "issues/get",
  "issues/create",
  "issues/create-comment",
  "pulls/list",
  "pulls/get",
  "search/repos",
];

/** @type {(work: string, ours: number, name: string, theirs: number, target: number) => void} */
const faster = (work, ours, name, theirs, target) =>
  row(
    work,
    ms(ours),
    `${name}, ${ms(theirs)}`,
    `${(theirs / ours).toFixed(1)}× as fast`,
    met(`${target}×`, theirs / ours >= target),
  );

/** @type {(kind: "cookiecutter" | "copier", project: string, template: string) => unknown} */
const writeTemplate = (kind, project, template) =>
  execFileSync("python3", ["bench/templates.py", kind, project, JSON.stringify(ANSWERS), template]);

async function creating() {
  const template = scratch();
  writeTemplate("cookiecutter", generated(), template);
  const inPage = await visit("#/create", async (page) => {
    for (const [name, text] of Object.entries(ANSWERS)) await page.fill(`[name=${name}]`, text);
    return answersToZip(page);
  });
  faster("Answers to zip bytes, in the page", inPage, "Cookiecutter in-process", peer("cookiecutter", template), 10);
  const ours = commandTime("new", ...PAIRS, "--out", "OUT");
  const theirs = peer("process", "cookiecutter", "--no-input", template, "--output-dir", "OUT");
  faster("`toolsmith new`, whole process", ours, "Cookiecutter", theirs, 30);
}

function importing() {
  const [work, document] = ["Import ten of GitHub's operations, whole process", input("github.json")];
  if (!existsSync(document)) return row(work, NO_DATA, "", "", "");
  const ours = commandTime("new", "--import", document, ...OPERATIONS.map((id) => `--only=${id}`), "--out", "OUT");
  faster(work, ours, "FastMCP", peer("process", "python3", "bench/fastmcp_import.py", document, ...OPERATIONS), 20);
}

/** Copier's template has the project without the tool as one version, and with it as the next. */
function updating() {
  const [project, template, copy] = [generated(), scratch(), scratch()];
  const addTool = ["--import", input("one-tool.json")];
  writeTemplate("copier", project, template);
  commit(template, "v1");
  execFileSync("copier", ["copy", "--defaults", "--quiet", template, copy]);
  execFileSync(TOOLSMITH, ["update", project, ...addTool], { stdio: "pipe" });
  writeTemplate("copier", project, template);
  commit(template, "v2");

  const ours = peer("change", edited(generated()), TOOLSMITH, "update", "OUT", ...addTool);
  const theirs = peer("change", edited(copy), "copier", "update", "--defaults", "OUT");
  faster("`toolsmith update` adding a tool, whole process", ours, "Copier", theirs, 30);
}

async function checking() {
  const archive = input("near-limit.zip");
  const baseline = peer("check", archive);
  const firsts = await repeat(3, () => visit("#/check", async (page) => (await drops(page, archive, 1)).time));
  const [later, bare] = await visit("#/check", async (page) => {
    await drops(page, archive, 1);
    return [(await drops(page, archive, 9)).time, await floor(page, archive)];
  });
  faster("Near-limit archive, drop to drawn verdict", later, "CPython", baseline, 2);
  faster("The same, on a page's first drop", median(firsts), "CPython", baseline, 1.2);
  faster("The same, `toolsmith check`", commandTime("check", archive), "CPython", baseline, 3);
  const ratio = later / bare;
  const cells = [ms(later), `Inflate and CRC, ${ms(bare)}`, `${ratio.toFixed(2)}× as long`, met("2×", ratio <= 2)];
  row("The drop, against the floor", ...cells);
}

async function calling() {
  const [first, ...later] = await visit("#/create", async (page) => {
    await openTool(page);
    return repeat(RUNS + 1, async () => (await callTool(page)).time);
  });
  faster("A repeated call in Try", median(later), "The first call", first, 10);
}

/** @type {import("./measure.js").Table} */
export const comparisons = {
  titles: ["Work", "Toolsmith", "Peer", "Ratio", "Target"],
  measures: { new: creating, import: importing, update: updating, check: checking, call: calling },
};
