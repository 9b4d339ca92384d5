// Inputs that the command generates.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { input, scratch, TOOLSMITH } from "./measure.js";

export const ANSWERS = {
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
export const PAIRS = Object.entries(ANSWERS).map((pair) => pair.join("="));

/**
 * Generates a project, and gives its folder.
 * @param {string} [definitions] The input that has its tools. Without one it is the web-api starter.
 */
export function generated(definitions) {
  const out = scratch();
  const imports = definitions ? ["--import", input(definitions)] : [];
  execFileSync(TOOLSMITH, ["new", ...PAIRS, ...imports, "--out", out], { stdio: "pipe" });
  return join(out, ANSWERS.repository_name);
}

/**
 * Edits the code and the README as an author would, and commits the project to a new repository.
 * @param {string} project
 */
export function edited(project) {
  /** @type {(path: string, change: (text: string) => string) => void} */
  const edit = (path, change) => writeFileSync(join(project, path), change(readFileSync(join(project, path), "utf8")));
  edit(`${ANSWERS.package_name}/tools.py`, (text) => `# Copyright Example Author.\n${text}`);
  edit("README.md", (text) => text.replace(ANSWERS.description, "Tide tables, for sailors."));
  commit(project);
  return project;
}

/**
 * @param {string} folder
 * @param {string} [tag]
 */
export function commit(folder, tag) {
  const author = ["-c", `user.name=${ANSWERS.author_name}`, "-c", `user.email=${ANSWERS.author_email}`];
  /** @param {string[]} words */
  const git = (...words) => execFileSync("git", [...author, ...words], { cwd: folder, stdio: "pipe" });
  git("init");
  git("add", "--all");
  git("commit", "--message=Save");
  if (tag) git("tag", tag);
}
