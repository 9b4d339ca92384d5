// Each stated target, with its peer measured beside it.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { answersToZip, drops, floor, keystrokes, untilDrawn, workerBytes } from "./in-page.js";
import { input, median, ms, peer, processTime, repeat, row, RUNS, table, TOOLSMITH } from "./measure.js";

/** @typedef {import("./in-page.js").Visit} Visit */

const ANSWERS = {
  extension_name: "Tide Times",
  extension_slug: "tide-times",
  package_name: "tide_times",
  repository_name: "smarter-extension-tide-times",
  description: "Gives the next high and low tides at a harbour.",
  tool_class: "TideTimes",
  author_name: "Example Author",
  author_email: "author@example.org",
  github_owner: "example-owner",
};
const PAIRS = Object.entries(ANSWERS).map((pair) => pair.join("="));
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

/** @type {(target: string, isMet: boolean) => string} */
const met = (target, isMet) => (isMet ? target : `${target}, **missed**`);

/** @param {Visit} visit */
async function creating(visit) {
  execFileSync(TOOLSMITH, ["new", ...PAIRS, "--out", input("created")]);
  peer("template", input(`created/${ANSWERS.repository_name}`), JSON.stringify(ANSWERS), input("template"));
  const inPage = await visit("#/create", async (page) => {
    for (const [name, text] of Object.entries(ANSWERS)) await page.fill(`[name=${name}]`, text);
    return answersToZip(page);
  });
  faster(
    "Answers to zip bytes, in the page",
    inPage,
    "Cookiecutter in-process",
    peer("cookiecutter", input("template"), `${RUNS}`),
    10,
  );
  const ours = processTime(TOOLSMITH, "new", ...PAIRS, "--out", "OUT");
  const theirs = processTime("cookiecutter", "--no-input", input("template"), "--output-dir", "OUT");
  faster("`toolsmith new`, whole process", ours, "Cookiecutter", theirs, 30);
}

function importing() {
  const [work, document] = ["Import ten of GitHub's operations, whole process", input("github.json")];
  if (!existsSync(document)) return row(work, "Skipped without the public test data", "", "", "");
  const only = OPERATIONS.map((id) => `--only=${id}`);
  const ours = processTime(TOOLSMITH, "new", "--import", document, ...only, "--out", "OUT");
  faster(work, ours, "FastMCP", processTime("python3", "bench/fastmcp_import.py", document, ...OPERATIONS), 20);
}

/** @param {Visit} visit */
async function checking(visit) {
  const archive = input("near-limit.zip");
  const baseline = peer("check", archive, `${RUNS}`);
  const { dropped, memory, bare } = await visit("#/check", async (page) => {
    const dropped = await drops(page, archive, 10);
    const memory = [await workerBytes(page)];
    await drops(page, archive, 40);
    memory.push(await workerBytes(page));
    return { dropped, memory, bare: await floor(page, archive) };
  });
  faster("Near-limit archive, drop to drawn verdict", dropped.time, "CPython", baseline, 2);
  faster("The same, on a page's first drop", dropped.first, "CPython", baseline, 2);
  faster("The same, `toolsmith check`", processTime(TOOLSMITH, "check", archive), "CPython", baseline, 3);
  const ratio = dropped.time / bare;
  row(
    "The drop, against the floor",
    ms(dropped.time),
    `Inflate and CRC, ${ms(bare)}`,
    `${ratio.toFixed(2)}× as long`,
    met("2×", ratio <= 2),
  );
  return { longestTask: dropped.longestTask, memory };
}

/** @param {Visit} visit */
async function calling(visit) {
  const times = await visit("#/create", async (page) => {
    await page.check("[name=starter][value=pure-function]");
    await page.getByRole("link", { name: "Try it" }).click();
    await page.getByLabel("text").first().fill("one two three");
    const call = () => page.getByRole("button", { name: "Call tool" }).click();
    return repeat(RUNS + 1, async () => (await untilDrawn(page, "click", "figure[aria-label=Result]", call)).time);
  });
  faster("A repeated call in Try", median(times.slice(1)), "The first call", times[0], 10);
}

/** @param {Visit} visit */
async function downloads(visit) {
  /** @type {(paths: string[]) => number} */
  const kilobytes = (paths) =>
    paths.reduce((sum, path) => sum + brotliCompressSync(readFileSync(join("dist", path))).length, 0) / 1000;
  const { form, all } = await visit("#/check", async (page) => {
    const list = `performance.getEntriesByType("resource").map(({ name }) => name.replace(/.*\\/app-/, "app-"))`;
    await drops(page, input("small.zip"), 1);
    /** @type {string[][]} */
    const [inPage, inWorker] = await Promise.all([page.evaluate(list), page.workers()[0].evaluate(list)]);
    const form = ["index.html", ...inPage.filter((path) => !path.includes("worker"))];
    return { form, all: [...new Set([...form, ...inPage, ...inWorker])] };
  });
  const [first, whole] = [kilobytes(form), kilobytes(all)];
  row("Download before the form works, Brotli", `${first.toFixed(0)} KB`, met("450 KB", first <= 450));
  row("More for checking, Brotli", `${(whole - first).toFixed(0)} KB`, met("900 KB", whole - first <= 900));
}

/** @param {Visit} visit */
export async function targets(visit) {
  table("Work", "Toolsmith", "Peer", "Ratio", "Target");
  await creating(visit);
  importing();
  const { longestTask, memory } = await checking(visit);
  await calling(visit);

  table("Budget", "Measured", "Target");
  const typing = await visit("#/create", (page) => keystrokes(page.locator("[name=extension_name]")));
  row("Keystroke to redrawn preview, 95th percentile", ms(typing), met("16.7 ms", typing <= 16.7));
  const findings = await visit("#/check", (page) => drops(page, input("findings.zip"), 5));
  for (const [work, task] of Object.entries({ "2,000 files": longestTask, "5,000 findings": findings.longestTask })) {
    row(`Longest task, checking and showing ${work}`, task ? ms(task) : "Under 50 ms", met("50 ms", task <= 50));
  }
  const [early, late] = memory.map((bytes) => bytes / 1e6);
  const isFlat = late < 100 && late - early < 1;
  row(
    "Worker memory after 10 and 50 near-limit drops",
    `${early.toFixed(1)} and ${late.toFixed(1)} MB`,
    met("100 MB, flat", isFlat),
  );
  await downloads(visit);
}
