// Options, inputs, timing and printing, shared by the benchmark's tables.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

/** @typedef {{ titles: string[], measures: Record<string, () => unknown> }} Table Each measure prints its rows. */

const { values, positionals } = parseArgs({
  options: {
    site: { type: "string", default: "dist" },
    command: { type: "string", default: "target/release/toolsmith" },
  },
  allowPositionals: true,
});

export const NAMES = positionals;
export const SITE = values.site;
export const TOOLSMITH = resolve(values.command);
export const RUNS = 15;
export const NO_DATA = "Skipped without the public test data";

const INPUTS = resolve("target/bench/inputs");
const SCRATCH = resolve("target/bench/scratch");

/** @param {string} name */
export const input = (name) => join(INPUTS, name);

/** A new, empty folder. */
export const scratch = () => mkdtempSync(`${SCRATCH}/`);

/** The inputs are kept from one run to the next, until their script changes. */
export function prepareInputs() {
  /** @type {(path: string) => number} */
  const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  rmSync(SCRATCH, { recursive: true, force: true });
  mkdirSync(SCRATCH, { recursive: true });
  if (changed(INPUTS) > changed("bench/inputs.py")) return;
  rmSync(INPUTS, { recursive: true, force: true });
  execFileSync("python3", ["bench/inputs.py", INPUTS]);
}

/**
 * @param {number[]} values
 * @param {number} share
 */
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** @param {number[]} values */
export const median = (values) => percentile(values, 0.5);

/** @param {number} milliseconds */
export const ms = (milliseconds) =>
  milliseconds < 999.5 ? `${milliseconds.toPrecision(3)} ms` : `${(milliseconds / 1000).toPrecision(3)} s`;

/** @param {string[]} cells */
export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @type {(target: string, isMet: boolean) => string} */
export const met = (target, isMet) => (isMet ? target : `${target}, **missed**`);

/**
 * The figure that bench/peers.py gives for these words.
 * @param {string[]} words
 */
export const peer = (...words) => Number(execFileSync("python3", ["bench/peers.py", ...words]));

/**
 * The median time of the command. The word `OUT` becomes a path that does not exist yet.
 * @param {string[]} words
 */
export const commandTime = (...words) => peer("process", TOOLSMITH, ...words);

/**
 * @template T
 * @param {number} count
 * @param {(run: number) => Promise<T>} work
 */
export async function repeat(count, work) {
  const results = [];
  for (let run = 0; run < count; run++) results.push(await work(run));
  return results;
}
