import { pythonLanguage } from "@codemirror/lang-python";
import { StreamLanguage } from "@codemirror/language";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { yaml } from "@codemirror/legacy-modes/mode/yaml";

const yamlLanguage = StreamLanguage.define(yaml);

const BY_ENDING = new Map([
  ["py", pythonLanguage],
  ["sh", StreamLanguage.define(shell)],
  ["toml", StreamLanguage.define(toml)],
  ["json", yamlLanguage],
  ["yaml", yamlLanguage],
  ["yml", yamlLanguage],
]);

/** @param {string} path */
export const languageOf = (path) => BY_ENDING.get(path.slice(path.lastIndexOf(".") + 1)) ?? [];
