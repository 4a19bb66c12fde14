// Opens the built page in Chromium.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { programOnPath, ROOT } from "../processes.js";

const executablePath = programOnPath("chromium");
export const hasChromium = Boolean(executablePath);
if (!hasChromium) console.warn("The page's tests are skipped: install chromium to run them.");

export const FILE = pathToFileURL(join(ROOT, "dist/page.html")).href;

/** For a suite. Every test also checks that nothing is thrown or fetched. */
export function pagesInChromium() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  return async (address, options = {}, url = FILE) => {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on(
      "request",
      (request) =>
        !request.url().match(/^(blob|data):/) && !request.url().startsWith(url) && faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url + address);
    const poll = (read) => expect.poll(read, { timeout: 60_000, interval: 10 });
    return {
      page,
      text: (id) => poll(() => page.textContent(`#${id}`)),
      label: (name) => poll(() => page.textContent(`#square-${name} .unseen`)),
      moves: () => new URLSearchParams(page.url().split("#")[1]).get("moves")?.split(",") ?? [],
      async tap(names) {
        for (const name of names.split(" ")) await page.click(`[id="square-${name}"]`);
      },
      address: () => poll(() => page.url().split("#")[1]),
      async paste(text) {
        await page.evaluate(() => document.querySelector("details").setAttribute("open", ""));
        await page.fill("#pasted", text);
        await page.click("#check");
      },
    };
  };
}
