// The page in a real browser, from disk and served.

import { existsSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { countTours, duel, findTour, formatTour, verifyTour } from "../../src/index.js";
import { expectRefusal, ROOT, run, scratch, start, until } from "../processes.js";

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath) console.warn("The page's tests are skipped: install chromium to run them.");
test.runIf(process.env.CI)("CI has chromium", () => expect(executablePath).toBeDefined());

const FILE = pathToFileURL(join(ROOT, "dist/page.html")).href;

test.each([
  ["play 2x3x4", /flat board/, 2],
  ["play 30x30", /up to 20 squares a side/, 3],
  ["play 5x5 --prefix a1,a2", /not a knight's move/, 2],
  ["play --port 70000", /--port/, 2],
])("%s is refused", async (command, cause, status) => expectRefusal(await run(`${command} --no-open`), cause, status));

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  /** Every test also checks that nothing is thrown or fetched. */
  async function open(address, options = {}, url = FILE) {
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
    const poll = (read) => expect.poll(read, { timeout: 60_000 });
    return {
      page,
      text: (id) => poll(() => page.textContent(`#${id}`)),
      label: (name) => poll(() => page.textContent(`#square-${name} .unseen`)),
      moves: () => new URLSearchParams(page.url().split("#")[1]).get("moves")?.split(",") ?? [],
      async tap(names) {
        for (const name of names.split(" ")) await page.click(`#square-${name}`);
      },
    };
  }

  test("served on loopback, 5x5 shows 304 in the corner and 64 in the centre, and nothing else is served", async () => {
    const { output } = start("play 5x5 --no-open");
    await until(() => output.stdout.includes("\n"));
    const url = output.stdout.trim();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const { text } = await open("", {}, url);
    await text("square-a1 .tally").toBe("304");
    await text("square-c3 .tally").toBe("64");
    expect((await fetch(`${url}package.json`)).status).toBe(404);
    expectRefusal(await run(`play --no-open --port ${new URL(url).port}`), /in use/);
  });

  test("--out writes one small file, which starts at the position that was asked for", async () => {
    const path = scratch()("page.html");
    await run(`play #..../...../...../....# --prefix a1,c2 --out ${path}`);
    expect(statSync(path).size).toBeLessThan(600_000);
    const { label } = await open("", {}, pathToFileURL(path).href);
    await label("a4").toBe("a4, hole");
    const { count } = await countTours({ board: "#..../...../...../....#", kind: "open", prefix: "a1,c2,b4" });
    await label("b4").toBe(`b4, in reach, ${count} tours`);
  });

  test("a tour by keyboard alone, with take back, redo, a reload and restart", async () => {
    const { page, text, moves } = await open("#board=3x4");
    const { tour } = await findTour({ board: "3x4" });
    for (let tabs = 0; tabs < 2; tabs++) await page.keyboard.press("Tab");
    let at = [2, 0];
    for (const square of tour) {
      for (const [axis, keys] of [
        ["ArrowUp", "ArrowDown"],
        ["ArrowLeft", "ArrowRight"],
      ].entries()) {
        const steps = square[axis] - at[axis];
        for (let step = 0; step < Math.abs(steps); step++) await page.keyboard.press(keys[Number(steps > 0)]);
      }
      await page.keyboard.press("Enter");
      at = square;
    }
    await text("status").toBe("The tour is complete. It is not closed.");
    await page.keyboard.press("Backspace");
    expect(moves()).toHaveLength(11);
    await page.click("#redo");
    await page.reload();
    await text("status").toMatch(/complete/);
    await page.click("#restart");
    expect(moves()).toEqual([]);
  });

  test("a wrong tap, a stuck knight, a hopeless start and a broken link are explained", async () => {
    const { page, text, tap, label } = await open("#board=5x5");
    await tap("b1");
    await text("notice").toMatch(/b1 is on the rarer colour/);
    await tap("b2");
    await text("notice").toBe("b2 is not a move from b1.");
    await page.goto(`${FILE}#board=5x5&moves=c2,d4,b3,a1`);
    await text("status").toBe("The knight is stuck on a1, with 21 squares left.");
    await page.goto(`${FILE}#board=5x5&moves=a1,<b>a2</b>`);
    await text("notice").toBe('The link is broken: the piece cannot move to "<b>a2</b>". Here is a fresh board.');
    await label("h8").toMatch(/^h8/);
  });

  test("hints: an estimate is marked, onward moves and jumps are shown, and no number outlives its position", async () => {
    const { page, text, label } = await open("#board=12x12&moves=a1");
    await text("square-b3 .tally").toMatch(/^≈\d/);
    await label("b3").toMatch(/about .* \(an estimate/);
    const tapAndLook = () => {
      document.querySelector("#square-b3").click();
      return document.querySelectorAll(".tally").length;
    };
    expect(await page.evaluate(tapAndLook)).toBe(0);
    for (const hint of ["tours", "onward", "graph"]) await page.click(`#show-${hint}`);
    await label("c5").toBe("c5, in reach, 7 onward, +1 across and +2 up");
  });

  test("finishing goes on from the position, or blames a square and offers the last move that had a tour", async () => {
    const { page, text, label, moves } = await open("#board=5x5&moves=a1,b3,c5,d3,b2,c4,e3,c2,b4");
    await page.click("#finish");
    await text("notice").toMatch(/a5 cannot be reached/);
    await label("a5").toMatch(/to blame/);
    await page.click("#rescue");
    const countAfter = async (prefix) => (await countTours({ board: "5x5", kind: "open", prefix })).count;
    expect([moves(), (await countAfter(moves())) > 0n, await countAfter([...moves(), "d3"])]).toEqual([
      ["a1", "b3", "c5"],
      true,
      0n,
    ]);
    await page.click("#finish");
    await text("status").toMatch(/complete/);
    expect(verifyTour({ tour: moves().join(" "), from: "a1" }).valid).toBe(true);
    expect(await page.locator("span.helped").count()).toBe(22);
  });

  test("the computer wins a duel that it should win, and the matching is drawn", async () => {
    const { page, text, tap, moves } = await open("#board=5x5&game=duel&moves=a1");
    expect(duel({ board: "5x5", prefix: "a1" }).moverWins).toBe(false);
    await page.click("#show-winner");
    await text("notice").toMatch(/^The computer should win/);
    expect((await page.getAttribute("path.matching", "d")).match(/M/g)).toHaveLength(12);
    while ((await page.locator(".reach").count()) > 0) {
      const played = moves().length;
      await tap((await page.locator(".reach").first().getAttribute("id")).slice("square-".length));
      await until(() => moves().length === played + 2);
    }
    await text("status").toBe("You cannot move. The computer wins.");
  });

  test("the board is counted, with holes and a heat map; a large one is estimated, and can be stopped", async () => {
    const { page, text, tap } = await open("#board=4x5");
    await page.click("#show-tours");
    await page.click("#edit-holes");
    await tap("a1 a4");
    await page.click("#count");
    await text("total").toMatch(/^856 open tours/);
    await until(async () => (await page.locator(".heat").count()) === 18);
    await page.goto(`${FILE}#board=12x12&kind=closed`);
    await page.click("#count");
    await page.click("#count");
    await text("total").toBe("Stopped.");
    await page.click("#count");
    await text("total").toMatch(/^About \S+e\d+ closed tours \(an estimate/);
    await text("command").toBe("tourcount count 12x12 --closed");
  });

  test("a pasted tour is checked and shown, can be copied and saved, and stays text", async () => {
    const { page, text, moves } = await open("#board=3x4", { permissions: ["clipboard-read", "clipboard-write"] });
    const found = await findTour({ board: "6x6", kind: "closed" });
    await page.click("summary");
    await page.fill("#pasted", `<img src=x onerror="document.title='run'">\n${formatTour(found)}`);
    await page.click("#check");
    await text("notice").toBe("That is a knight's tour of 6x6, closed.");
    expect([moves().join(" "), await page.locator("img").count()]).toEqual([formatTour(found, "algebraic"), 0]);
    await page.click("#copy");
    await text("notice").toMatch(/copied/);
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(moves().join(" "));
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    expect(readFileSync(await download.path(), "utf8")).toBe(formatTour(found, "svg"));
  });

  test.each([
    ["light", 1200, "#board=5x5&moves=a1,b3"],
    ["dark", 340, "#board=5x6&holes=a5&moves=a1,b3,c5&own=1"],
    ["light", 340, "#board=6x6&game=duel&moves=a1"],
  ])("it passes an accessibility check, %s and %i wide: %s", async (colorScheme, width, address) => {
    const { page } = await open(address, { colorScheme, viewport: { width, height: 800 } });
    if (!address.includes("duel")) await page.waitForSelector(".tally");
    await page.evaluate(() => document.querySelector("details").toggleAttribute("open"));
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate(() => window.axe.run());
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(passes.length).toBeGreaterThan(15);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  });
});
