// Drives headless Chromium over a pipe, on one local file.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** Opens `file`, runs `use` on it, and fails if the page logged an error or asked for anything. */
export async function withPage(file, use) {
  const flags = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    `--user-data-dir=${mkdtempSync("profile-")}`, ...process.getuid() == 0 ? ["--no-sandbox"] : []];
  const chromium = spawn("chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const address = pathToFileURL(file).href, waiting = new Map(), faults = [];
  let unread = "", sessionId;
  chromium.stdio[4].setEncoding("utf8").on("data", text => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const { id, result, error, method, params } of messages.map(text => JSON.parse(text))) {
      waiting.get(id)?.(result, error);
      const url = params?.request?.url;
      if (url && url != address && !url.startsWith("data:")) faults.push(`a request for ${url}`);
      if (["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"].includes(method)) faults.push(params);
    }
  });
  const send = (method, params = {}) => new Promise((resolve, reject) => {
    const id = waiting.size + 1;
    waiting.set(id, (result, error) => error ? reject(Error(`${method}: ${error.message}`)) : resolve(result));
    chromium.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  });
  const page = {
    async value(expression) {
      const { result, exceptionDetails } = await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
      assert.equal(exceptionDetails, undefined);
      return result.value;
    },
    async until(condition) {
      for (const deadline = Date.now() + 60_000; !await page.value(condition);) {
        assert.deepEqual(faults, []);
        assert(Date.now() < deadline, `never true: ${condition}`);
        await new Promise(resolve => setTimeout(resolve, 20));
      }
    },
    async open(hash) {
      await send("Page.navigate", { url: address + hash });
    },
    async press(key) {
      for (const type of ["keyDown", "keyUp"]) await send("Input.dispatchKeyEvent", { type, key });
    },
    async click({ x, y }) {
      for (const type of ["mousePressed", "mouseReleased"]) {
        await send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
      }
    },
    resize: (width, height) => send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false }),
    async photograph(name, clip) {
      writeFileSync(name, (await send("Page.captureScreenshot", { clip })).data, "base64");
    },
  };
  try {
    const { targetId } = await send("Target.createTarget", { url: "about:blank" });
    ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
    for (const domain of ["Runtime", "Log", "Network"]) await send(`${domain}.enable`);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    sessionId = undefined;
    send("Browser.close");
    await once(chromium, "exit");
  }
}
