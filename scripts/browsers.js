// How the tests and the benchmark start the browsers that scripts/tools.sh found.

import { realpathSync } from "node:fs";

/** @param {"chromium" | "firefox" | "webkit"} name */
export const browserPath = (name) => realpathSync(new URL(`../.tools/bin/test-${name}`, import.meta.url));

export const chromiumOptions = {
  executablePath: browserPath("chromium"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};
