// Measures Toolsmith and its peers in one run, and prints Markdown tables. docs/performance.md has the method.
//
// Usage: node bench/run.js [--site FOLDER] [--command FILE] [NAME]...

import { cpus } from "node:os";
import { browser, closeBrowser } from "./browser.js";
import { budgets } from "./budgets.js";
import { comparisons } from "./comparisons.js";
import { growth } from "./growth.js";
import { NAMES, prepareInputs, row } from "./measure.js";

const TABLES = { comparisons, budgets, growth };

/** @param {string[]} names */
const isChosen = (...names) => NAMES.length === 0 || names.some((name) => NAMES.includes(name));

const known = Object.entries(TABLES).flatMap(([name, { measures }]) => [name, ...Object.keys(measures)]);
const unknown = NAMES.find((name) => !known.includes(name));
try {
  if (unknown) throw new Error(`Nothing is called ${unknown}. The names are: ${[...new Set(known)].join(", ")}`);
  prepareInputs();
  console.log(`${cpus().length} cores of ${cpus()[0].model}; Chromium ${browser.version()}`);
  for (const [tableName, { titles, measures }] of Object.entries(TABLES)) {
    const chosen = Object.entries(measures).filter(([name]) => isChosen(tableName, name));
    if (chosen.length === 0) continue;
    console.log();
    row(...titles);
    row(...titles.map(() => "---"));
    for (const [, measure] of chosen) await measure();
  }
} finally {
  await closeBrowser();
}
