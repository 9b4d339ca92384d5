// Drives WebKitGTK through WebDriver, on a display of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { browserPath } from "../../scripts/browsers.js";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function launchWebKit(home, timeout) {
  const port = await freePort();
  const driver = spawn(
    "xvfb-run",
    ["--auto-servernum", "--server-args=-screen 0 1440x1000x24", browserPath("webkit"), `--port=${port}`],
    {
      env: { ...process.env, HOME: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
      cwd: home,
      stdio: "ignore",
      detached: true,
    },
  );
  const close = () => process.kill(-driver.pid);

  let url = `http://127.0.0.1:${port}/session`;
  async function send(path, body = {}) {
    const { value } = await (await fetch(url + path, { method: "POST", body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path} ${JSON.stringify(body).slice(0, 100)}: ${value.error} ${value.message}`);
    return value;
  }
  const evaluate = (run, ...args) => send("/execute/sync", { script: `return (${run})(...arguments)`, args });
  async function find(xpath) {
    try {
      return Object.values(await send("/element", { using: "xpath", value: xpath }))[0];
    } catch (cause) {
      throw new Error(`The page says: ${await evaluate(() => document.body.innerText.slice(0, 1000))}`, { cause });
    }
  }

  try {
    await expect(() => fetch(url)).toPass({ timeout });
    const capabilities = { alwaysMatch: { timeouts: { implicit: timeout } } };
    url += `/${(await send("", { capabilities })).sessionId}`;
    await send("/window/rect", { x: 0, y: 0, width: 1440, height: 1000 });
  } catch (error) {
    close();
    throw error;
  }
  return {
    goto: (url) => send("/url", { url }),
    reload: () => send("/refresh"),
    waitFor: find,
    // The page may draw the element anew, or move it, between the two requests.
    click: (xpath) => expect(async () => send(`/element/${await find(xpath)}/click`)).toPass({ timeout }),
    upload: async (xpath, text) => send(`/element/${await find(xpath)}/value`, { text }),
    type(text) {
      const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    evaluate,
    async evaluateInSandbox(run, ...args) {
      await send("/frame", { id: 0 });
      await send("/frame", { id: 0 });
      return evaluate(run, ...args).finally(() => send("/frame", { id: null }));
    },
    close,
  };
}
