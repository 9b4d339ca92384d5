// The libraries that the sandbox downloads only for a project that imports them.

import { readFileSync } from "node:fs";
import { drop, expectVerdict, writeZip } from "./actions.js";
import { expect, test } from "./fixtures.js";
import { call, callWithBody, openInTry, openTab, run, toolProject } from "./try-actions.js";

/** Gives a list that gains the name of each library as it is downloaded. */
function watchDownloads(page) {
  const names = [];
  page.on("request", (request) => names.push(...(request.url().match(/(?<=on-demand\/).*(?=\.zip)/) ?? [])));
  return names;
}

test("a library is downloaded once, when the code first imports it", async ({ page }) => {
  const downloaded = watchDownloads(page);
  await openInTry(page, {
    ...toolProject('# We import holidays from a list.\nreturn {"pint": "pycountry"}'),
    "tests/test_demo.py": "import pytest, pypdf\ndef test_it(): pass",
  });
  await call(page);
  expect(downloaded).toEqual([]);

  const holiday = 'import json, holidays as days\nreturn days.country_holidays("DE", language="de")["2027-12-25"]';
  expect(await callWithBody(page, holiday)).toBe("Erster Weihnachtstag");
  await expect(page.getByText("which the sandbox lacks")).toHaveCount(0);
  expect(downloaded.splice(0)).toEqual(["holidays"]);

  await openTab(page, "Tests");
  await run(page, "Run tests");
  expect(downloaded.sort()).toEqual(["coverage", "iniconfig", "pluggy", "pygments", "pypdf", "pytest"]);
});

test("Pint finds a NumPy that the code imports later, whose other version is named", async ({ page }) => {
  test.skip(!process.env.TOOLSMITH_EXHAUSTIVE, "It is slow.");
  await openInTry(page, toolProject('import pint\nreturn pint.Quantity("2 km").m_as("m")', "timeout = 120"));
  expect(await call(page)).toBe(2000);
  const array = 'import numpy, pint\nreturn pint.Quantity([3, 4], "km").m_as("m").tolist()';
  expect(await callWithBody(page, array)).toEqual([3000, 4000]);
  await expect(page.getByText("another version of numpy")).toBeVisible();
});

test("Run to confirm settles code that uses them", async ({ page }) => {
  const uses = `
import importlib, io
import googlemaps, inflect, pint
from pypdf import PdfReader, PdfWriter
assert importlib.import_module("pycountry").countries.get(alpha_2="PT").name == "Portugal"
assert inflect.engine().plural("mouse") == "mice"
assert pint.Quantity("2 km").m_as("m") == 2000
assert googlemaps.convert.latlng((1.5, 2)) == "1.5,2"
writer, file = PdfWriter(), io.BytesIO()
writer.add_blank_page(10, 10)
writer.write(file)
assert len(PdfReader(file).pages) == 1`;
  await page.goto("#/check");
  await drop(
    page,
    writeZip("uses", { ...toolProject("return 1"), "demo/__init__.py": `exec(${JSON.stringify(uses)})` }),
  );
  await expectVerdict(page, "undetermined");
  await run(page, "Run to confirm");
  await expectVerdict(page, "valid");
});

test("every one of the platform's can be imported", async ({ page }) => {
  test.skip(!process.env.TOOLSMITH_EXHAUSTIVE, "It is slow.");
  const wheels = readFileSync("web/sandbox/wheels.txt", "utf8").match(/^[\w-]+(?===.*on-demand$)/gm);
  const { libraries } = JSON.parse(readFileSync("src/platform/libraries.json", "utf8"));
  const modules = libraries.filter(({ name }) => wheels.includes(name)).flatMap(({ imports }) => imports);
  await openInTry(page, toolProject(`import ${modules.join(", ")}\nreturn "imported"`, "timeout = 120"));
  expect(await call(page)).toBe("imported");
});
