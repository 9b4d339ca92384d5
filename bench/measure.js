// Timing and printing, shared by the benchmark's parts.

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const WORK = resolve("target/bench");
export const TOOLSMITH = resolve("target/release/toolsmith");
export const RUNS = 15;

/** @param {string} name */
export const input = (name) => join(WORK, name);

/**
 * @param {number[]} values
 * @param {number} share
 */
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** @param {number[]} values */
export const median = (values) => percentile(values, 0.5);

/** @param {number} milliseconds */
export const ms = (milliseconds) => `${milliseconds.toPrecision(milliseconds < 1000 ? 3 : 4)} ms`;

/** @param {string[]} cells */
export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {string[]} titles */
export function table(...titles) {
  console.log();
  row(...titles);
  row(...titles.map(() => "---"));
}

/** @param {string[]} words */
export const peer = (...words) => median(JSON.parse(execFileSync("python3", ["bench/peers.py", ...words]).toString()));

/**
 * The median time of a whole process. The word `OUT` becomes a path that does not exist yet.
 * @param {string[]} words
 */
export const processTime = (...words) => peer("process", `${RUNS}`, ...words);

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
