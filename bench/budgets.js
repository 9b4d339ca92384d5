// Each target that is a figure of its own.

import { existsSync, readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { coldVisit, visit } from "./browser.js";
import { callTool, drop, drops, fixAll, keystrokes, openTool, whenShown, workerBytes } from "./in-page.js";
import { input, median, met, ms, NO_DATA, peer, repeat, row, TOOLSMITH } from "./measure.js";
import { generated } from "./projects.js";

const FRAME_MS = 16.7;
const NAME_FIELD = "[name=extension_name]";

/** @type {(work: string, time: number, target: number) => void} */
const within = (work, time, target) => row(work, ms(time), met(ms(target), time <= target));

/** @type {(work: string, time: number) => void} */
const longestTask = (work, time) =>
  row(`Longest task, ${work}`, time ? ms(time) : "Under 50 ms", met("50 ms", time <= 50));

/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/**
 * The time from the start of a cold visit until something is drawn, and the files that had started and ended by then.
 * @param {string} route
 * @param {string} selector
 * @param {(page: import("./browser.js").Page) => Promise<unknown>} [act]
 */
async function coldUntil(route, selector, act) {
  const visits = await repeat(3, () =>
    coldVisit(route, async (page, sent) => {
      const [{ time, at }] = await Promise.all([whenShown(page, selector), act?.(page)]);
      /** @param {"start" | "end"} moment */
      const past = (moment) => new Set(sent.filter((file) => file[moment] <= at).map(({ path }) => path));
      return { time, started: past("start"), ended: past("end") };
    }),
  );
  return visits.toSorted((a, b) => a.time - b.time)[1];
}

/** @param {string[]} paths */
function sizes(paths) {
  const [brotli, gzip] = [brotliCompressSync, gzipSync].map((compress) =>
    Math.round(paths.reduce((sum, path) => sum + compress(readFileSync(path)).length, 0) / 1000),
  );
  return { brotli, text: `${brotli} and ${gzip} KB` };
}

/** @type {(work: string, paths: string[], target: number) => void} */
function download(work, paths, target) {
  const { brotli, text } = sizes(paths);
  row(`${work}, Brotli and gzip`, text, met(`${target} KB with Brotli`, brotli <= target));
}

async function cold() {
  const form = await coldUntil("#/create", NAME_FIELD);
  const verdict = await coldUntil("#/check", "[data-verdict]", async (page) => {
    await whenShown(page, "[name=archive]");
    await drop(page, input("small.zip"));
  });
  const preview = await coldUntil("#/create", ".preview .line");
  /** @param {Set<string>} paths */
  const beyondForm = (paths) => [...paths].filter((path) => !form.started.has(path));
  download("Download before the form works", [...form.started], 450);
  download("More for a first verdict", beyondForm(verdict.started), 900);
  // The worker's download starts at about the moment that the preview is drawn, and is no part of it.
  row("More for the preview and the project's zip, Brotli and gzip", sizes(beyondForm(preview.ended)).text, "");
  within("Cold visit, until the form works", form.time, 500);
  row("Cold visit, until the preview is drawn", ms(preview.time), "");
  within("Cold visit, until a first verdict", verdict.time, 1800);
}

async function firstResult() {
  /** @type {(pause: number) => ReturnType<typeof callTool>} */
  const callAfter = (pause) =>
    coldVisit("#/create", async (page) => {
      await page.waitForTimeout(pause);
      await openTool(page);
      return callTool(page);
    });
  within("Cold visit, until a first result in Try", (await callAfter(0)).end, 10_000);
  within("That result from the click, after 15 s on the page", (await callAfter(15_000)).time, 1500);
}

async function typing() {
  const starter = await visit("#/create", (page) => keystrokes(page.locator(NAME_FIELD)));
  within("Keystroke to redrawn preview, 95th percentile", starter, FRAME_MS);
  for (const [tools, definitions] of Object.entries({ 10: "tools.json", 100: "tools-x10.json" })) {
    const [inName, inTool] = await visit("#/create", async (page) => {
      await page.setInputFiles("[name=recipe]", `${generated(definitions)}/.toolsmith.json`);
      await page.locator("[name=starter][value=custom]:checked").waitFor();
      await page.getByRole("button", { name: "tools.py", exact: true }).click();
      const inName = await keystrokes(page.locator(NAME_FIELD));
      await page.locator(".subtabs .tab", { hasText: "Tools" }).click();
      return [inName, await keystrokes(page.locator("[name='tools.0.description']"))];
    });
    within(`The same in a design of ${tools} tools`, inName, FRAME_MS);
    within(`The same in a tool's description, of ${tools}`, inTool, FRAME_MS);
  }
}

async function github() {
  const [work, document] = ["GitHub's OpenAPI document, drop to operation list", input("github.json")];
  if (!existsSync(document)) return row(work, NO_DATA, "");
  const visits = await repeat(3, () => visit("#/create", (page) => drops(page, document, 1, ".candidates")));
  within(work, median(visits.map(({ time }) => time)), 300);
  longestTask("listing those operations", Math.max(...visits.map((visit) => visit.longestTask)));
}

async function tasks() {
  for (const [what, name] of Object.entries({ "2,000 files": "near-limit.zip", "5,000 findings": "findings.zip" })) {
    const dropped = await visit("#/check", (page) => drops(page, input(name), 5));
    longestTask(`checking and showing ${what}`, dropped.longestTask);
  }
}

async function memory() {
  const [early, late] = await visit("#/check", async (page) => {
    /** @type {(count: number) => Promise<number>} */
    const after = (count) => drops(page, input("near-limit.zip"), count).then(() => workerBytes(page));
    return [await after(10), await after(40)];
  });
  const target = met("100 MB, flat", late < 100e6 && late - early < 1e6);
  row("Worker memory after 10 and 50 near-limit drops", `${megabytes(early)} and ${megabytes(late)}`, target);
}

async function fixMemory() {
  const archive = input("near-limit-mistakes.zip");
  const peaks = {
    "Peak memory of `toolsmith fix`, near-limit archive": peer("memory", TOOLSMITH, "fix", archive, "--out", "OUT"),
    "The worker's, for “Fix all” on that archive": await visit("#/check", async (page) => {
      await drops(page, archive, 1);
      await fixAll(page);
      return workerBytes(page);
    }),
  };
  for (const [work, bytes] of Object.entries(peaks)) row(work, megabytes(bytes), met("120 MB", bytes <= 120e6));
}

/** @type {import("./measure.js").Table} */
export const budgets = {
  titles: ["Budget", "Measured", "Target"],
  measures: { cold, "first-result": firstResult, typing, github, tasks, memory, "fix-memory": fixMemory },
};
