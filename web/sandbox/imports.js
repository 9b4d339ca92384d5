// Python cannot wait for a download in the middle of an import, so the libraries that a job needs are found first.

/* global FILES_BY_MODULE */

const TEST_TOOLS = ["pytest", "coverage"];

/** Each of these also matches inside a string, which `exec` may be given. */
const IMPORTS = [
  /(?:\b|\\n)from[ \t]+(\w+)[\w.]{0,200}[ \t]+import\b/g,
  /(?:^|[:;"']|\\n)[ \t]{0,200}import[ \t]+((?:[\w., \t]|\\\r?\n)+)/gm,
  /(?:__import__|import_module|importorskip|find_spec)\(\s*\\?["'](\w+)/g,
];

/**
 * The files in python/on-demand/ that a job needs.
 * @param {{ kind: string, platform: { package: string } }} job
 * @param {[string, Uint8Array][]} files The project.
 */
export function librariesFor({ kind, platform }, files) {
  const roots = kind === "test" ? [platform.package, "tests", "conftest.py"] : [platform.package];
  const imported = files
    .filter(([path]) => path.endsWith(".py") && roots.includes(path.split("/")[0]))
    .flatMap(([, bytes]) => importedModules(new TextDecoder().decode(bytes)));
  const modules = new Set(imported);
  for (const tool of TEST_TOOLS) {
    if (kind === "test") modules.add(tool);
    else modules.delete(tool);
  }
  return [...new Set(Object.entries(FILES_BY_MODULE).flatMap(([module, paths]) => (modules.has(module) ? paths : [])))];
}

/** @param {string} source */
function importedModules(source) {
  return IMPORTS.flatMap((pattern) => [...source.matchAll(pattern)])
    .flatMap(([, list]) => list.split(","))
    .map((name) => name.match(/\w+/)?.[0]);
}
