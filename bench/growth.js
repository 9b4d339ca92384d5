// Each feature at its usual size and at ten times that. A ratio well over ten would be faster than linear.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { visit } from "./browser.js";
import { clickUntil, drop, drops, fixAll, keystrokes, untilDrawn } from "./in-page.js";
import { commandTime, input, median, ms, peer, repeat, row, scratch, TOOLSMITH } from "./measure.js";
import { edited, generated } from "./projects.js";

/** @typedef {(size: string) => Promise<number> | number} Time Is given the ending of the inputs' names. */

/**
 * A measure with a row for each way of doing the work.
 * @param {string} work
 * @param {Record<string, Time>} ways
 */
const atBothSizes = (work, ways) => async () => {
  for (const [index, [way, time]] of Object.entries(ways).entries()) {
    const [usual, tenfold] = [await time(""), await time("-x10")];
    row(`${index ? "The same" : work}, ${way}`, ms(usual), ms(tenfold), `${(tenfold / usual).toFixed(1)}×`);
  }
};

/** @param {string} name */
const checkInPage = (name) => visit("#/check", async (page) => (await drops(page, input(name), 3)).time);

/** @param {string} name */
const listInPage = (name) => visit("#/create", async (page) => (await drops(page, input(name), 1, ".candidates")).time);

/** @param {string} name */
const addInPage = (name) =>
  visit("#/create", async (page) => {
    await drop(page, input(name));
    return (await clickUntil(page, /^Add \d+ tools/, ".detail")).time;
  });

/** @type {Time} */
const fixInPage = (size) =>
  visit("#/check", async (page) => {
    await drops(page, input(`mistakes${size}.zip`), 1);
    const times = await repeat(3, async () => {
      const { time } = await fixAll(page);
      await page.getByRole("button", { name: "Undo the last fix" }).click();
      return time;
    });
    return median(times);
  });

/**
 * The new description conflicts with the author's, so the page says when the merge is done.
 * @type {Time}
 */
const mergeInPage = (size) =>
  visit("#/check", async (page) => {
    await drops(page, edited(generated(`nine-tools${size}.json`)), 1);
    await page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name: "Create" }).click();
    const answer = () => page.fill("form [name=description]", "Gives the tides.");
    return (await untilDrawn(page, "input", ".action-status button", answer)).time;
  });

/**
 * Two releases whose tools have the same names and other arguments.
 * @param {string} size
 */
const releases = (size) =>
  [`nine-tools${size}.json`, `tools${size}.json`].map((definitions) => {
    const zip = join(scratch(), "release.zip");
    execFileSync(TOOLSMITH, ["fix", generated(definitions), "--out", zip]);
    return zip;
  });

/** @type {Time} */
const compareInPage = (size) =>
  visit("#/publish", async (page) => {
    const [previous, next] = releases(size);
    await drop(page, next);
    await page.getByRole("heading", { name: "Publish Tide Times" }).waitFor();
    const choose = () => page.setInputFiles("[name=previous]", previous);
    return (await untilDrawn(page, "change", ".panel:has([name=previous]) .results", choose)).time;
  });

/** @type {(name: string, work: (page: import("./browser.js").Page) => Promise<number>) => Promise<number>} */
const inTry = (name, work) =>
  visit("#/check", async (page) => {
    await drops(page, input(name), 1);
    await page.getByRole("link", { name: "Try" }).click();
    return work(page);
  });

/** @type {Time} */
const saveCallInPage = (size) =>
  inTry(`calls${size}.zip`, async (page) => {
    const times = await repeat(3, async (run) => {
      await page.getByRole("button", { name: "Save call" }).click();
      await page.getByRole("dialog").getByLabel("Name").fill(`New ${run}`);
      return (await clickUntil(page, /^Save$/, `[aria-label="Delete New ${run}"]`)).time;
    });
    return median(times);
  });

/** @type {Time} */
const typeInTry = (size) =>
  inTry(`long-file${size}.zip`, async (page) => {
    await page.getByRole("button", { name: "part_0.py" }).click();
    await page.locator(".cm-content", { hasText: "LIMITS" }).waitFor();
    return keystrokes(page.locator(".cm-content"));
  });

/** @type {import("./measure.js").Table} */
export const growth = {
  titles: ["Work, at its usual size", "Usual", "Ten times", "Growth"],
  measures: {
    modules: atBothSizes("Check 200 imported modules", {
      page: (size) => checkInPage(`imported${size}.zip`),
      command: (size) => commandTime("check", "--strict", input(`imported${size}.zip`)),
      CPython: (size) => peer("check", input(`imported${size}.zip`)),
    }),
    folder: atBothSizes("Package a folder of 200 files and 4.8 MB", {
      page: (size) => checkInPage(`mixed${size}`),
      command: (size) => commandTime("package", input(`mixed${size}`), "--out", "OUT"),
    }),
    access: atBothSizes("List 90 things that the code can access", {
      page: (size) => checkInPage(`access${size}.zip`),
      command: (size) => commandTime("check", input(`access${size}.zip`)),
    }),
    fix: atBothSizes("Fix 19 imports among 40 files", {
      page: fixInPage,
      command: (size) => commandTime("fix", input(`mistakes${size}.zip`), "--out", "OUT"),
    }),
    definitions: atBothSizes("Import 10 tool definitions", {
      page: (size) => addInPage(`tools${size}.json`),
      command: (size) => commandTime("new", "--import", input(`tools${size}.json`), "--out", "OUT"),
    }),
    python: atBothSizes("Import 10 Python functions", {
      page: (size) => addInPage(`server${size}.py`),
      command: (size) => commandTime("new", "--import", input(`server${size}.py`), "--out", "OUT"),
    }),
    openapi: atBothSizes("List 100 OpenAPI operations in YAML", {
      page: (size) => listInPage(`openapi${size}.yaml`),
      command: (size) => commandTime("new", "--import", input(`openapi${size}.yaml`), "--list"),
    }),
    merge: atBothSizes("Update an edited project of 9 tools", {
      "page, changing an answer": mergeInPage,
      "command, adding a tool": (size) => {
        const project = edited(generated(`nine-tools${size}.json`));
        return peer("change", project, TOOLSMITH, "update", "OUT", "--import", input("one-tool.json"));
      },
    }),
    compare: atBothSizes("Compare two releases of 10 tools", {
      page: compareInPage,
      command: (size) => commandTime("compare", ...releases(size)),
    }),
    "saved-calls": atBothSizes("Save a call beside 15 others", { page: saveCallInPage }),
    editor: atBothSizes("Keystroke in a file of 1,300 lines in Try", { "95th percentile": typeInTry }),
  },
};
