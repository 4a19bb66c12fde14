// The page's main paths in a second browser. Playwright drives only its own build of Firefox, and Puppeteer any.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { programOnPath, ROOT } from "../processes.js";
import { LONG } from "../sizes.js";

const executablePath = programOnPath("firefox-esr");
if (!executablePath) console.warn("The page's test in Firefox is skipped: install firefox-esr to run it.");
test.runIf(process.env.CI)("CI has Firefox", () => expect(executablePath).toBeDefined());

test.skipIf(!executablePath)(
  "in Firefox a game is counted, finished, walked back, pasted and seen in space",
  LONG,
  async () => {
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    const poll = (read, ...values) => expect.poll(() => page.evaluate(read, ...values), { timeout: 60_000 });
    const text = (selector) => poll((own) => document.querySelector(own)?.textContent, selector);
    const address = () => poll(() => location.hash);

    await page.goto(`${pathToFileURL(join(ROOT, "dist/page.html")).href}#board=6x6`);
    // Hints may arrive, and redraw a square, between the press and the release.
    await text("#square-a1 .tally").toBeDefined();
    await page.hover("#square-a1");
    await page.mouse.down();
    await page.evaluate(() => document.querySelector("#show-onward").click());
    await page.mouse.up();
    await text("#move-b3").toBe("b3: 262,243 tours");
    await page.click("#finish");
    await text("#status").toMatch(/complete/);
    await page.select("#rows", "3");
    await address().toMatch(/^#board=3x6/);
    await page.click("#undo");
    await text("#status").toMatch(/complete/);
    await page.evaluate(() => history.back());
    await address().toBe("#board=6x6&moves=a1");

    await page.click("summary");
    await page.type("#pasted", "a1 b3 a1");
    await page.click("#check");
    await text("#notice").toMatch(/visited twice.*Nothing was changed/);
    await page.select("#topology", "torus");
    await poll(() => document.querySelector("#space").getBoundingClientRect().height).toBeGreaterThan(100);
    expect(faults).toEqual([]);
  },
);
