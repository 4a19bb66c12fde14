// The page's history: random actions against a simple model, and the browser's limits.

import { describe, expect, test } from "vitest";
import { seededRandom } from "../../src/base/random.js";
import { findTour, formatTour } from "../../src/index.js";
import { until } from "../processes.js";
import { LONG, SEEDED } from "../sizes.js";
import { hasChromium, pagesInChromium } from "./chromium.js";

const placeOf = (name) => [name.charCodeAt(0) - 97, Number(name.slice(1)) - 1];
const squaresOf = ({ rows, holes }) =>
  [..."abcde"]
    .flatMap((file) => Array.from({ length: rows }, (_, rank) => file + (rank + 1)))
    .filter((name) => !holes.includes(name));
const isLeap = (from, to) => Math.abs((placeOf(from)[0] - placeOf(to)[0]) * (placeOf(from)[1] - placeOf(to)[1])) === 2;
const reachOf = (state, moves = state.moves) =>
  squaresOf(state).filter((name) => !moves.includes(name) && (moves.length === 0 || isLeap(moves.at(-1), name)));

function addressOf({ rows, holes, isDuel, isSecond, moves, own }) {
  const duel = isDuel && ["game=duel", "opponent=computer", isSecond && "first=computer"];
  const fields = [`board=${rows}x5`, holes.length > 0 && `holes=${holes}`, duel, moves.length > 0 && `moves=${moves}`];
  return [...fields.flat(), own !== undefined && `own=${own}`].filter(Boolean).join("&");
}

/** A list of states and a place in it, as a browser has. */
class Model {
  states = [{ rows: 5, holes: [], isDuel: false, isSecond: false, moves: [] }];
  at = 0;

  get now() {
    return this.states[this.at];
  }

  step(changes) {
    const state = { ...this.now, ...changes };
    state.holes = state.holes.filter((name) => placeOf(name)[1] < state.rows);
    const wrong = state.moves.findIndex((name, step) => !reachOf(state, state.moves.slice(0, step)).includes(name));
    if (wrong >= 0) state.moves = state.moves.slice(0, wrong);
    if (state.moves.length < squaresOf(state).length || state.own >= state.moves.length) state.own = undefined;
    if (addressOf(state) !== addressOf(this.now)) this.states.splice(++this.at, Infinity, state);
  }

  changeRules(changes) {
    this.step({ moves: this.now.moves.slice(0, this.now.isDuel ? 1 : Infinity), ...changes });
  }

  backTo(length) {
    const earlier = { ...this.now, moves: this.now.moves.slice(0, length), own: undefined };
    if (this.at > 0 && addressOf(this.states[this.at - 1]) === addressOf(earlier)) this.at--;
    else this.step(earlier);
  }

  isComputersTurn(length = this.now.moves.length) {
    return this.now.isDuel && length > 0 && (length % 2 === 1) === this.now.isSecond;
  }
}

/** Each gives false if it does not apply now. */
function actionsOn({ page, tap, text, moves: shown }, model, pick) {
  const walk = (steps, act) => () =>
    model.states[model.at + steps] !== undefined && act().then(() => (model.at += steps));
  const move = () => {
    const name = pick(reachOf(model.now));
    return name !== undefined && tap(name).then(() => model.step({ moves: [...model.now.moves, name] }));
  };
  return [
    ...Array(6).fill(move),
    ...Array(3).fill(walk(-1, () => page.click("#undo"))),
    walk(-1, () => page.goBack()),
    walk(1, () => page.click("#redo")),
    walk(1, () => page.goForward()),
    ...Array(2).fill(() => page.reload()),
    () => model.now.moves.length > 0 && page.click("#restart").then(() => model.backTo(0)),
    () => {
      const { moves, own } = model.now;
      const kept = own ?? moves.length - (model.isComputersTurn(moves.length - 1) ? 2 : 1);
      return moves.length > 0 && page.click("#back").then(() => model.backTo(kept));
    },
    async () => {
      const rows = pick([4, 5, 6].filter((own) => own !== model.now.rows));
      await page.selectOption("#rows", String(rows));
      model.changeRules({ rows });
    },
    async () => {
      const [{ holes }, name] = [model.now, pick(["a1", "e4"])];
      for (const selector of ["#edit-holes", `#square-${name}`, "#edit-holes"]) await page.click(selector);
      model.changeRules({ holes: holes.includes(name) ? holes.filter((own) => own !== name) : [...holes, name] });
    },
    async () => {
      await page.click(`#game-${model.now.isDuel ? "tour" : "duel"} + span`);
      model.step({ isDuel: !model.now.isDuel, moves: [] });
    },
    () => model.now.isDuel && page.click("#go-second").then(() => model.changeRules({ isSecond: !model.now.isSecond })),
    ...Array(2).fill(async () => {
      const { isDuel, moves } = model.now;
      if (isDuel || moves.length === squaresOf(model.now).length) return false;
      await text("activity").toBe("");
      if (await page.textContent("#warning")) return false;
      await page.click("#finish");
      await until(() => shown().length > moves.length);
      return model.step({ moves: [...moves, ...shown().slice(moves.length)], own: moves.length });
    }),
  ];
}

describe.skipIf(!hasChromium)("in Chromium", () => {
  const open = pagesInChromium();
  const press = (page, ids) => page.evaluate((own) => own.map((id) => document.getElementById(id).click()), ids);
  const chessboardTour = async () => formatTour(await findTour({ board: "8x8" }), "algebraic").split(" ");

  for (const round of [0, 1, 2, 3, 4, 5]) {
    test(`random actions, with reloads, agree with a model: round ${round}`, round > 0 ? LONG : {}, async () => {
      const [tab, model, random] = [await open("#board=5x5"), new Model(), seededRandom(SEEDED.seed + round)];
      const pick = (list) => list[Math.floor(random() * list.length)];
      const actions = actionsOn(tab, model, pick);
      for (let done = 0; done < 45; done++) {
        while ((await pick(actions)()) === false);
        // A tour's address does not say who would go first in a duel.
        if (!model.now.isDuel) model.now.isSecond = await tab.page.isChecked("#go-second");
        const { moves } = model.now;
        if (model.isComputersTurn() && reachOf(model.now).length > 0) {
          await until(
            () => tab.moves().length === moves.length + 1 && String(tab.moves().slice(0, -1)) === String(moves),
          );
          expect(reachOf(model.now)).toContain(tab.moves().at(-1));
          model.now.moves = tab.moves();
        }
        await tab.address().toBe(addressOf(model.now));
        const shown = () =>
          tab.page.evaluate(() => [
            ...["undo", "redo"].map((id) => document.getElementById(id).ariaDisabled === "false"),
            ...["#squares :is(.step, .piece)", "#squares .helped"].map((own) => document.querySelectorAll(own).length),
          ]);
        const { length } = model.now.moves;
        await expect
          .poll(shown)
          .toEqual([model.at > 0, model.at + 1 < model.states.length, length, length - (model.now.own ?? length)]);
      }
    });
  }

  test("quick presses keep their order, Back goes on from Undo, and Undo stops at the oldest entry", LONG, async () => {
    const [{ page, address }, names] = [await open("#board=8x8"), await chessboardTour()];
    const after = (length) => address().toBe(`board=8x8&moves=${names.slice(0, length)}`);
    await press(page, ["show-tours", ...names.map((name) => `square-${name}`), ...Array(45).fill("undo")]);
    await after(19);
    await page.goBack();
    await after(18);
    await page.reload();
    await press(page, Array(46).fill("redo"));
    await after(64);
    await press(page, [...Array(70).fill("undo"), "back"]);
    await after(64 - 49 - 1);
  });

  test("while a browser refuses new entries the game goes on, and is then written", LONG, async () => {
    const { page, tap, text, address } = await open("#board=5x5&moves=a1");
    await page.evaluate(() => {
      history.pushState = () => {
        throw new DOMException("too often", "SecurityError");
      };
    });
    await tap("b3 c5");
    await text("status").toMatch(/^On c5/);
    await page.evaluate(() => delete history.pushState);
    await address().toBe("board=5x5&moves=a1,b3,c5");
    await page.click("#undo");
    await address().toBe("board=5x5&moves=a1");
  });
});
