// Each other feature at its usual size and at ten times that. A ratio well over ten would be faster than linear.

import { execFileSync } from "node:child_process";
import { drops, keystrokes, untilDrawn } from "./in-page.js";
import { input, median, ms, peer, processTime, repeat, row, table, TOOLSMITH } from "./measure.js";

/** @typedef {import("./in-page.js").Visit} Visit */

/**
 * @param {string} work
 * @param {(size: string) => Promise<number> | number} time Is given the ending of the inputs' names.
 */
async function atBothSizes(work, time) {
  const [usual, tenfold] = [await time(""), await time("-x10")];
  row(work, ms(usual), ms(tenfold), `${(tenfold / usual).toFixed(1)}×`);
}

/** @param {Visit} visit */
export async function growth(visit) {
  /** @type {(name: string) => Promise<number>} */
  const dropping = (name) => visit("#/check", async (page) => (await drops(page, input(name), 5)).time);
  /** @type {(...words: string[]) => number} */
  const command = (...words) => processTime(TOOLSMITH, ...words);

  table("Work, at its usual size", "Usual", "Ten times", "Growth");
  await atBothSizes("200 imported modules, CPython", (size) => peer("check", input(`imported${size}.zip`), "3"));
  await atBothSizes("200 imported modules, page", (size) => dropping(`imported${size}.zip`));
  await atBothSizes("200 imported modules, command", (size) =>
    command("check", "--strict", input(`imported${size}.zip`)),
  );
  await atBothSizes("Folder of 200 files and 4.8 MB, page", (size) => dropping(`mixed${size}`));
  await atBothSizes("The same, `toolsmith package`", (size) =>
    command("package", input(`mixed${size}`), "--out", "OUT"),
  );
  await atBothSizes("Fix 19 imports among 40 files, page", (size) =>
    visit("#/check", async (page) => {
      await drops(page, input(`mistakes${size}.zip`), 1);
      /** @type {(name: string) => () => Promise<void>} */
      const click = (name) => () => page.getByRole("button", { name }).click();
      const times = await repeat(3, async () => {
        const { time } = await untilDrawn(page, "click", "[data-verdict=valid]", click("Fix all and download"));
        await click("Undo the last fix")();
        return time;
      });
      return median(times);
    }),
  );
  await atBothSizes("The same, `toolsmith fix`", (size) =>
    command("fix", input(`mistakes${size}.zip`), "--out", "OUT"),
  );
  await atBothSizes("Import 10 tools, `toolsmith new`", (size) =>
    command("new", "--import", input(`tools${size}.json`), "--out", "OUT"),
  );
  await atBothSizes("Import 10 tools, from Add to the drawn design, page", (size) =>
    visit("#/create", async (page) => {
      await page.getByRole("button", { name: "Tool definitions" }).click();
      await page.getByLabel("Choose a file").setInputFiles(input(`tools${size}.json`));
      const add = () => page.getByRole("button", { name: /^Add \d+ tools/ }).click();
      return (await untilDrawn(page, "click", ".detail", add)).time;
    }),
  );
  await atBothSizes("Keystroke in a design of 10 tools, 95th percentile", (size) =>
    visit("#/create", async (page) => {
      execFileSync(TOOLSMITH, [
        "new",
        "repository_name=made",
        "--import",
        input(`tools${size}.json`),
        "--out",
        input(`design${size}`),
      ]);
      await page.setInputFiles("[name=recipe]", input(`design${size}/made/.toolsmith.json`));
      await page.locator("[name=starter][value=custom]:checked").waitFor();
      await page.getByRole("button", { name: "tools.py", exact: true }).click();
      return keystrokes(page.locator("[name=extension_name]"));
    }),
  );
  await atBothSizes("Keystroke in a file of 1,300 lines in Try, 95th percentile", (size) =>
    visit("#/check", async (page) => {
      await drops(page, input(`long-file${size}.zip`), 1);
      await page.getByRole("link", { name: "Try" }).click();
      await page.getByRole("button", { name: "part_0.py" }).click();
      await page.locator(".cm-content", { hasText: "LIMITS" }).waitFor();
      return keystrokes(page.locator(".cm-content"));
    }),
  );
}
