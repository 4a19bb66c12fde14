// The page in a real browser, from disk and served.

import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { countTours, duel, findTour, formatTour, verifyTour } from "../../src/index.js";
import { expectRefusal, run, scratch, start, until } from "../processes.js";
import { LONG } from "../sizes.js";
import { FILE, hasChromium, pagesInChromium } from "./chromium.js";

test.runIf(process.env.CI)("CI has chromium", () => expect(hasChromium).toBe(true));

test.each([
  ["play 1x3x4", /one layer is flat/, 2],
  ["play 30x30", /up to 20 squares a side/, 3],
  ["play 5x5 --prefix a1,a2", /not a knight's move/, 2],
  ["play --port 70000", /--port/, 2],
])("%s is refused", async (command, cause, status) => expectRefusal(await run(`${command} --no-open`), cause, status));

describe.skipIf(!hasChromium)("in Chromium", () => {
  const open = pagesInChromium();

  test("served on loopback, it starts on 5x5, which shows 304 in the corner and 64 in the centre, and nothing else is served", async () => {
    const { output } = start("play --no-open");
    await until(() => output.stdout.includes("\n"));
    const url = output.stdout.trim();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const { text } = await open("", {}, url);
    await text("square-a1 .tally").toBe("304");
    await text("square-c3 .tally").toBe("64");
    await text("key").toBe("Each number counts the tours that start there.");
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
    await text("status").toMatch(/^The tour is complete.*open tour/);
    await page.keyboard.press("Backspace");
    await until(() => moves().length === 11);
    await page.click("#redo");
    await until(() => moves().length === 12);
    await page.reload();
    await text("status").toMatch(/complete/);
    await page.click("#restart");
    expect(moves()).toEqual([]);
  });

  test("a wrong tap, a stuck knight, a hopeless start and a broken link are explained", LONG, async () => {
    const { page, text, tap, label } = await open("#board=5x5");
    await tap("b1");
    await text("warning").toMatch(/b1 is on the rarer colour/);
    await tap("b2");
    await text("notice").toBe("b2 is not a move from b1.");
    await text("warning").toMatch(/b1 is on the rarer colour/);
    await tap("c3");
    expect(await page.textContent("#warning")).toMatch(/No tour goes on/);
    await page.click("#restart");
    await text("warning").toBe("");
    await page.goto(`${FILE}#board=5x5&moves=c2,d4,b3,a1`);
    await text("status").toBe("The knight is stuck on a1, with 21 squares left.");
    await page.goto(`${FILE}#board=5x5&moves=A1,B3,<b>a2</b>,c1`);
    await text("notice").toBe(
      'The link is damaged: the piece cannot move to "<b>a2</b>". The 2 good moves before it are kept.',
    );
    await page.goto(`${FILE}#board=99x5`);
    await text("notice").toMatch(/^The link is broken.*The board is as it was/);
    await label("b3").toMatch(/the piece is here/);
  });

  test(
    "hints: an estimate is marked, onward moves and jumps are shown, and no number outlives its position",
    LONG,
    async () => {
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
    },
  );

  test("finishing goes on from the position, or blames a square and offers the last move that had a tour", async () => {
    const { page, text, label, moves } = await open("#board=5x5&moves=a1,b3,c5,d3,b2,c4,e3,c2,b4");
    await page.click("#finish");
    await text("warning").toMatch(/a5 cannot be reached/);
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

  test("the computer wins a duel that it should win, and the matching is drawn", LONG, async () => {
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

  test(
    "the board is counted, with holes and a heat map; a large one is estimated, and can be stopped",
    LONG,
    async () => {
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
      await text("command").toBe("tourcount approximate 12x12 --closed --time-limit 60");
    },
  );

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
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`# board=6x6\n${moves().join(" ")}\n`);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    expect(readFileSync(await download.path(), "utf8")).toBe(formatTour(found, "svg"));
  });

  test.each([
    ["board=3x4&piece=king&holes=a3&moves=a1,a2,b1,c1,d1,d2,d3,c3,c2,b2,b3", /king's tour of 3x4 with 1 hole/],
    ["board=8x8&kind=closed&moves=a1,b3,c1", /unfinished/],
    ["board=2x3x4&moves=(0,0,0),(0,1,2)", /unfinished/],
    ["board=4x4&topology=torus&moves=a1,d3", /unfinished/],
  ])("what is copied pastes back whole: %s", LONG, async (game, verdict) => {
    const { page, text, paste, address } = await open(`#${game}`, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await page.click("summary");
    await page.click("#copy");
    await text("notice").toMatch(/copied/);
    await page.goto(`${FILE}#board=5x6`);
    await paste(await page.evaluate(() => navigator.clipboard.readText()));
    await text("notice").toMatch(verdict);
    await address().toBe(game);
  });

  test(
    "a rejected paste changes nothing, each of several tours is judged, and the heat map gives way",
    LONG,
    async () => {
      const { page, text, paste, address, moves } = await open("#board=3x4&moves=a1");
      await paste("a1 b3 a1");
      await text("notice").toMatch(/visited twice.*Nothing was changed/);
      await address().toBe("board=3x4&moves=a1");
      await page.click("#count");
      await page.waitForSelector(".heat");
      const tour = formatTour(await findTour({ board: "3x4" }), "algebraic");
      await paste(`${tour}\n${tour.split(" ").sort().join(" ")}\n`);
      await text("notice").toMatch(/^Of 2 tours, 1 valid: at line 2/);
      expect([moves().join(" "), await page.locator(".heat").count()]).toEqual([tour, 0]);
    },
  );

  test("counts are marked where they are cut short, and listed in full; what is forced is drawn", LONG, async () => {
    const { page, text } = await open("#board=6x6&moves=a1");
    await text("square-b3 .tally").toBe("260k+");
    await text("move-b3").toBe("b3: 262,243 tours");
    await page.goto(`${FILE}#board=8x8&moves=e3,c2,e1`);
    await text("warning").toMatch(/a1 has one way in.*must end there.*one colour/);
    await page.goto(`${FILE}#board=6x6&kind=closed&moves=c3,e4`);
    expect(await page.isVisible("#twice")).toBe(true);
    await page.click("#show-graph");
    await expect
      .poll(async () => (await page.getAttribute("#lines .forced", "d")).match(/M/g)?.length)
      .toBeGreaterThanOrEqual(8);
    await page.goto(`${FILE}#board=5x6&kind=closed`);
    await expect.poll(() => page.getAttribute("#lines .ruled-out", "d")).toMatch(/^M/);
  });

  test(
    "Finish settles a hard game on a slow processor, whatever is switched meanwhile, and is then spent",
    LONG,
    async () => {
      const game = "g2,i3,j5,h6,i4,j2,h1,g3,e2,g1,f3,d4,c6,e7,d5,e3,d1,b2,a4,c5";
      const { page, text, address, moves } = await open(`#board=10x10&moves=${game}`);
      await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 6 });
      await page.click("#finish");
      await text("warning").toMatch(/j1 has one way in/);
      await page.click("#rescue");
      await until(() => moves().length < 20);
      const sound = moves();
      await page.evaluate(() =>
        ["edit-holes", "finish", "show-tours"].map((id) => document.getElementById(id).click()),
      );
      await text("status").toMatch(/complete/);
      expect([await page.getAttribute("#finish", "aria-disabled"), await page.isChecked("#edit-holes")]).toEqual([
        "true",
        false,
      ]);
      await page.click("#back");
      await address().toBe(`board=10x10&moves=${sound}`);
    },
  );

  test("work is shown and can be stopped, and a worker that fails says so", LONG, async () => {
    const { page, text } = await open("#board=5x5&moves=a1,b3");
    await text("activity").toBe("");
    const pressTwice = () =>
      [0, 1].map(() => {
        document.getElementById("finish").click();
        return ["finish", "activity"].map((id) => document.getElementById(id).textContent);
      });
    expect(await page.evaluate(pressTwice)).toEqual([
      ["Stop", "Now looking for a way to finish…"],
      ["Finish it for me", ""],
    ]);
    await page.evaluate(() => {
      const broken = URL.createObjectURL(new Blob(["throw new Error('no memory')"]));
      window.Worker = class extends Worker {
        constructor() {
          super(broken);
        }
      };
    });
    await page.click("#finish");
    await text("failure").toMatch(/worker failed.*no memory/);
  });

  test("in a duel one can choose the start, and go second", LONG, async () => {
    const { page, text, tap, moves, address } = await open("#board=5x5&game=duel");
    await page.click("#go-second");
    await tap("c3");
    await until(() => moves().length === 2);
    await text("status").toMatch(/You to move/);
    await page.click("#undo");
    await address().toBe("board=5x5&game=duel&opponent=computer&first=computer");
  });

  test.each(["4x4x4", "6x6 --topology torus", "5x6 --topology cylinder"])(
    "%s is played, and turned in space",
    async (board) => {
      const path = scratch()("page.html");
      await run(`play ${board} --out ${path}`);
      const { page, text } = await open("", {}, pathToFileURL(path).href);
      await page.locator("[role=gridcell]").first().click();
      await page.click("#finish");
      await text("status").toMatch(/complete/);
      const views = new Set([await page.innerHTML("#space")]);
      for (const key of ["ArrowLeft", "+"])
        views.add(await page.press("#space", key).then(() => page.innerHTML("#space")));
      await page.dragAndDrop("#space", "#space", { targetPosition: { x: 9, y: 9 } });
      expect(views.add(await page.innerHTML("#space")).size).toBe(4);
    },
  );

  test.each([
    ["board=5x5&moves=a1,c2,d4,b3", /No tour goes on from here/, /^Go back to move/],
    ["board=6x6&kind=closed&moves=a1,b3,d4,e2,c3,d5", /forced moves are made, .*f4.* close a loop/, /move 5/],
    ["board=4x4&moves=a1", /^This board has no such tour/, /^Choose another board/],
    ["board=5x5&moves=b1", /rarer colour/, /^Start elsewhere/],
  ])("a lost position is marked with the hints off, and has a way on: %s", LONG, async (game, cause, way) => {
    const { page, text } = await open("#board=3x4");
    await page.click("#show-tours");
    await page.goto(`${FILE}#${game}`);
    await text("warning").toMatch(cause);
    await text("rescue").toMatch(way);
  });

  test("a search that gives up still offers a step back", LONG, async () => {
    const { page, text, moves } = await open("#board=13x14&piece=zebra&moves=c10,f8,d11,a13");
    await page.click("#finish");
    await text("warning").not.toBe("");
    await page.click("#rescue");
    await until(() => moves().length < 4);
  });

  test("nothing moves under the pointer, and the focus stays among the moves", LONG, async () => {
    for (const viewport of [
      { width: 375, height: 553 },
      { width: 1200, height: 800 },
    ]) {
      const { page, text, moves } = await open("#board=5x5&moves=a1,b3,c5,e4,c3", { viewport });
      const places = () =>
        page.$$eval("#squares, #back, #undo, #finish, #show-graph, #count", (all) =>
          all.map((own) => JSON.stringify(own.getBoundingClientRect())),
        );
      await text("rescue").toMatch(/move/);
      const before = await places();
      for (const id of ["rescue", "back", "undo", "finish"]) {
        await page.click(`#${id}`);
        await text("activity").toBe("");
        expect(await places(), id).toEqual(before);
      }
      await page.click("#back");
      await page.locator("#moves button").first().focus();
      const played = moves().length;
      for (let presses = 0; presses < 2; presses++) await page.keyboard.press("Enter");
      await until(() => moves().length === played + 2);
    }
  });

  test("a heat map stays when an unfilled square is tapped, and a fixed limit advises no reload", LONG, async () => {
    const { page, text, moves } = await open("#board=12x12");
    const tapWhenPartlyFilled = () =>
      new Promise((resolve) => {
        new MutationObserver((_, observer) => {
          if (!document.querySelector(".heat")) return;
          observer.disconnect();
          document.querySelector("[role=gridcell]:not(.heat)").click();
          resolve(document.querySelectorAll(".heat").length);
        }).observe(document.querySelector("#squares"), { subtree: true, attributes: true });
        document.querySelector("#count").click();
      });
    expect([(await page.evaluate(tapWhenPartlyFilled)) > 0, moves()]).toEqual([true, []]);
    await text("notice").toMatch(/not counted so far/);
    await page.goto(`${FILE}#board=20x20&piece=queen&moves=a1`);
    expect(await page.locator("#moves button").count()).toBe(57);
    await page.click("#count");
    await text("failure").toBe("The page stopped counting the board, since this board has too many moves for that.");
  });

  test("shapes explain themselves", LONG, async () => {
    const { page, text } = await open("#board=5x3&topology=cylinder&moves=a1,b2");
    // Two to the left and one up, which is one to the right the short way round.
    expect(await page.getAttribute("#lines .own", "d")).toBe("M0.50 4.50L-0.12 4.19M1.50 3.50L3.12 4.31");
    expect(await page.locator("#lines .stub").allTextContents()).toEqual(["2", "1"]);
    expect(await page.locator("#lines .joined").count()).toBe(1);
    await text("space .first + text").toBe("1");
    await page.goto(`${FILE}#board=4x4x4&moves=(0,0,0)`);
    expect(await page.locator("#lines .layer").count()).toBe(4);
    const isDark = (selector) => page.$$eval(selector, (all) => all.map((own) => own.classList.contains("dark")));
    expect([await isDark("[id='square-(0,0,0)']"), await isDark(".reach")]).toEqual([[false], Array(6).fill(true)]);
    const radiusAfter = async (deltaY) => {
      await page.click("#reset-view");
      await page.dispatchEvent("#space", "wheel", { deltaY });
      return Math.abs(Number(await page.getAttribute("#space .head", "cx")));
    };
    const [still, little, much] = [await radiusAfter(0), await radiusAfter(-5), await radiusAfter(-300)];
    expect([little / still, much / still].map((zoom) => zoom.toFixed(1))).toEqual(["1.0", "1.5"]);
  });

  test(
    "on a small phone the board and its buttons are in sight, and targets and hints are large enough",
    LONG,
    async () => {
      const { page, text } = await open("#board=8x8&moves=e3,c2,e1", { viewport: { width: 375, height: 553 } });
      await text("rescue").toMatch(/move 2/);
      const [board, messages, rescue] = await Promise.all(
        ["#board", ".messages", "#rescue"].map((own) => page.locator(own).boundingBox()),
      );
      expect([board.y >= 0, board.y + board.height <= messages.y, rescue.y + rescue.height <= 553]).toEqual([
        true,
        true,
        true,
      ]);
      await page.evaluate(() => scrollTo(0, 700));
      expect((await page.locator(".messages").boundingBox()).y).toBe(0);
      const sides = await page.$$eval("button, select, summary, .switch, .games span, [role=gridcell]", (all) =>
        all
          .map((own) => own.getBoundingClientRect())
          .flatMap(({ width, height }) => (width > 0 ? [width, height] : [])),
      );
      expect(Math.min(...sides)).toBeGreaterThanOrEqual(44);
      await page.goto(`${FILE}#board=12x12&moves=a1`);
      expect(
        await page
          .locator(".tally")
          .first()
          .evaluate((own) => Number.parseFloat(getComputedStyle(own).fontSize)),
      ).toBeGreaterThanOrEqual(11);
    },
  );

  test.each([
    ["dark", 1200, "#board=3x3x4&moves=(0,0,0)"],
    ["light", 1200, "#board=5x5&moves=a1,b3"],
    ["dark", 340, "#board=5x6&topology=torus&holes=a5&moves=a1,b3,c5"],
    ["light", 340, "#board=6x6&game=duel&moves=a1"],
  ])("it passes an accessibility check, %s and %i wide: %s", LONG, async (colorScheme, width, address) => {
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
