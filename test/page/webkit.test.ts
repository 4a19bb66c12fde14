// The page's main paths in WebKit, which is driven by the WebDriver protocol on a screen of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { findTour, formatTour, play } from "../../src/index.js";
import { programOnPath } from "../processes.js";
import { LONG } from "../sizes.js";

const hasWebKit = ["WebKitWebDriver", "xvfb-run"].every(programOnPath);
if (!hasWebKit) console.warn("The page's test in WebKit is skipped: install webkit2gtk-driver and xvfb to run it.");
test.runIf(process.env.CI)("CI has WebKit", () => expect(hasWebKit).toBe(true));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Gives a function that sends a command to a new session. */
async function openSession() {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`], {
    stdio: "ignore",
    detached: true,
  });
  onTestFinished(() => void process.kill(-driver.pid, "SIGTERM"));
  const send = async (path, body = {}) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), { timeout: 60_000 });
  const { sessionId } = await send("", { capabilities: {} });
  return (path, body) => send(`/${sessionId}/${path}`, body);
}

test.skipIf(!hasWebKit)(
  "in WebKit a game is counted, finished, walked back, reloaded, pasted and seen in space",
  LONG,
  async () => {
    const [send, server] = [await openSession(), await play()];
    onTestFinished(server.close);
    const evaluate = (script, ...args) => send("execute/sync", { script, args });
    const poll = (...query) => expect.poll(() => evaluate(...query), { timeout: 60_000 });
    const text = (selector) => poll("return document.querySelector(arguments[0])?.textContent", selector);
    const address = () => poll("return location.hash");
    const click = async (selector) => {
      const [id] = Object.values(await send("element", { using: "css selector", value: selector }));
      await send(`element/${id}/click`);
    };

    await send("url", { url: `${server.url}#board=6x6` });
    await click("#square-a1");
    await text("#move-b3").toBe("b3: 262,243 tours");
    await click("#finish");
    await text("#status").toMatch(/complete/);
    await click("#undo");
    await address().toBe("#board=6x6&moves=a1");
    await send("refresh");
    await send("back");
    await address().toBe("#board=6x6");
    for (const expected of [/^On a1/, /complete/]) await click("#redo").then(() => text("#status").toMatch(expected));

    // WebKit refuses a page's writes to its history past 100 in a few seconds.
    const names = formatTour(await findTour({ board: "8x8" }), "algebraic").split(" ");
    const presses = [...names.map((name) => `square-${name}`), "restart"];
    await send("url", { url: `${server.url}#board=8x8` });
    await evaluate(
      "for (const id of arguments) document.getElementById(id).click()",
      ...presses,
      ...presses,
      "square-c3",
    );
    await text("#status").toMatch(/^On c3/);
    await address().toBe("#board=8x8&moves=c3");

    await click("summary");
    await evaluate("document.querySelector('#pasted').value = arguments[0]", "Hi,\n# board=4x4&topology=torus\na1 d3");
    await click("#check");
    await address().toBe("#board=4x4&topology=torus&moves=a1,d3");
    await text("#space .first + text").toBe("1");
    await text("#failure").toBe("");
  },
);
