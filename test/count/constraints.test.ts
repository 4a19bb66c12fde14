// Every constraint with every command, engine and convention: right against a plain search, or refused by name.

import fc from "fast-check";
import { expect, test } from "vitest";
import { product } from "../../src/base/lists.js";
import {
  approximate,
  benchmark,
  countRange,
  countShard,
  countTours,
  deduceMoves,
  findTour,
  listTours,
  mergeShards,
  recurrence,
  sample,
  verifyTour,
} from "../../src/index.js";
import { askings, classesOf, MOTIONS, meets, movesOf, optionsOf, SMALL_BOARDS, toursOf } from "../constraints.js";
import { LONG, SEEDED } from "../sizes.js";

const ENGINES = ["auto", "backtrack", "frontier", "multipath"];

const holds = (check, times = 1) =>
  fc.assert(
    fc.asyncProperty(askings, async ({ setting, ask }) => {
      const options = optionsOf(setting, ask);
      await check(options, toursOf(setting, ask), setting, ask).catch((error) => {
        throw new Error(`${JSON.stringify(options)}: ${error.stack}`);
      });
    }),
    {
      ...SEEDED,
      numRuns: Math.ceil(times * SEEDED.numRuns),
      endOnFailure: true,
      reporter: ({ failed, errorInstance }) => expect(failed && errorInstance).toBe(false),
    },
  );

/** The result, or undefined if it is refused with a message that names one of these options. */
const unlessRefused = (work, flags) =>
  work.catch((error) => {
    expect([error.code, flags.some((flag) => flag && error.message.includes(flag))], error.message).toEqual([
      "bad-input",
      true,
    ]);
  });

const placed = ({ places }, path) => path.map((vertex) => places[vertex]);

test("count, on every engine", () =>
  holds(async (options, tours) => {
    for (const engine of ENGINES) {
      const result = await unlessRefused(countTours({ ...options, engine }), [
        options.clues && /frontier|multipath/.test(engine) && "`engine: ",
      ]);
      if (result) expect(result.count, engine).toBe(BigInt(tours.length));
    }
    const checked = await countTours({ ...options, symmetry: false, check: true });
    expect(checked.count).toBe(BigInt(tours.length));
    for (const key of ["through", "without", "clues", "invariant"]) expect(checked[key]).toEqual(options[key]);
  }, 2));

test("count in each convention", () =>
  holds(async (options, tours, setting, ask) => {
    const isFixed = ask.prefix || ask.clues || ask.to !== undefined;
    const isSingle = setting.arcs || setting.names.length === 1;
    const directed = await unlessRefused(countTours({ ...options, directed: true }), [isFixed && "`directed`"]);
    if (directed) expect(directed.count).toBe(BigInt(tours.length * (ask.kind === "closed" && !isSingle ? 2 : 1)));
    const undirected = await unlessRefused(countTours({ ...options, undirected: true }), [
      (isFixed || setting.arcs) && "`undirected`",
    ]);
    if (undirected) expect(undirected.count).toBe(BigInt(tours.length / (ask.kind === "open" && !isSingle ? 2 : 1)));
  }));

test("count and list up to symmetry", () =>
  holds(async (given, _, setting, ask) => {
    const options = { ...given, distinct: true };
    if (ask.prefix?.length === 1 && ask.kind === "open")
      [options.from, options.prefix] = [options.prefix[0], undefined];
    const result = await unlessRefused(countTours(options), [
      options.prefix && "`prefix`",
      ask.clues && "`clues`",
      ask.invariant && "`invariant`",
    ]);
    if (!result) return;
    const classes = classesOf(setting, ask);
    expect(result.count).toBe(BigInt(classes.length));
    expect([...listTours(options)].map(({ tour }) => tour)).toEqual(classes.map((path) => placed(setting, path)));
  }, 3));

test("count by start and by edge, in shards", () =>
  holds(async (options, tours, setting, ask) => {
    const shards = [
      await countShard({ ...options, byEdge: true, shard: "0/2" }),
      await countShard({ ...options, byEdge: true, shard: "1/2" }),
    ];
    const { count, byEdge } = await mergeShards({ shards });
    const made = tours.flatMap((path) => movesOf(setting, ask.kind, path));
    const moves = setting.successors.flatMap((heads, tail) =>
      heads.filter((head) => setting.arcs || tail < head).map((head) => [tail, head]),
    );
    expect(count).toBe(BigInt(tours.length));
    expect(byEdge).toEqual(
      moves.map(([a, b]) => ({
        from: setting.names[a],
        to: setting.names[b],
        count: BigInt(made.filter((key) => key === `${a}-${b}`).length),
      })),
    );
    const byStart = await unlessRefused(countTours({ ...options, byStart: true }), [
      (ask.kind === "closed" || ask.prefix) && "`byStart`",
    ]);
    const startsAt = (place) => tours.filter(([start]) => String(setting.places[start]) === String(place)).length;
    if (byStart)
      expect(byStart.byStart).toEqual(
        byStart.byStart.map((row, r) => row.map((_, c) => BigInt(startsAt(options.graph ? c : [r, c])))),
      );
  }));

test("list, find, sample and verify", () =>
  holds(async (options, tours, setting, ask) => {
    const expected = tours.map((path) => placed(setting, path));
    expect([...listTours(options)].map(({ tour }) => tour)).toEqual(expected);
    const found = await findTour(options);
    expect(found.outcome).toBe(tours.length > 0 ? "found" : "impossible");
    const limit = tours.length <= 12 ? 25 * tours.length + 1 : 10;
    const drawn = new Set((await sample({ ...options, limit, seed: 1 })).map(({ tour }) => String(tour)));
    expect(expected.map(String)).toEqual(expect.arrayContaining([...drawn]));
    if (tours.length <= 12) expect(drawn.size).toBe(tours.length);
    const indexOf = (place) => setting.places.findIndex((own) => String(own) === String(place));
    if (found.tour) expect(meets(setting, ask, found.tour.map(indexOf))).toBe(true);
    for (const path of [...tours.slice(0, 2), ...setting.paths.slice(0, 3)]) {
      const isCycle = meets(setting, { ...ask, kind: "closed" }, path) && !ask.strict;
      const tour = path.map((vertex) => setting.names[vertex]).join(" ");
      const isMet = Boolean(meets(setting, ask, path));
      expect(verifyTour({ ...options, tour }).valid, tour).toBe(isMet);
      if (ask.kind === "open")
        expect(verifyTour({ ...options, kind: undefined, tour }).valid, tour).toBe(isMet || Boolean(isCycle));
    }
  }, 2));

test("approximate, which is exact where it keeps every state", () =>
  holds(async (options, tours) => {
    const result = await unlessRefused(approximate({ ...options, runs: 2, states: 20_000 }), [
      options.clues && "`clues`",
      options.invariant && "`invariant`",
    ]);
    if (result) expect(result.log10 === null ? 0 : 10 ** result.log10).toBeCloseTo(tours.length, 1);
  }, 0.5));

test("what is deduced holds for every tour", () =>
  holds(async (options, tours, setting, ask) => {
    const refusable = [ask.clues && "`clues`", ask.invariant && "`invariant`", ask.strict && "`strict`"];
    const deduction = await unlessRefused(Promise.resolve(options).then(deduceMoves), refusable);
    const keysOf = (moves) => moves.map((move) => move.map((name) => setting.names.indexOf(name)).join("-"));
    for (const made of deduction ? tours.map((path) => movesOf(setting, ask.kind, path)) : []) {
      expect([deduction.isHopeless, keysOf(deduction.ruledOut).some((key) => made.includes(key))]).toEqual([
        false,
        false,
      ]);
      expect(made).toEqual(expect.arrayContaining(keysOf(deduction.forced)));
    }
  }));

test("bench", () =>
  holds(async (options, tours) => {
    const rows = await unlessRefused(benchmark({ ...options, timeLimit: 1e-6 }), [options.clues && "`clues`"]);
    for (const { count } of rows ?? []) if (count !== null) expect(count).toBe(BigInt(tours.length));
  }, 0.1));

test.each(SMALL_BOARDS.map((setting) => [setting.options, setting]))(
  "every move, symmetry and start of %j",
  LONG,
  async (_, setting) => {
    const moves = setting.successors.flatMap((heads, tail) =>
      heads.filter((head) => tail < head).map((head) => [tail, head]),
    );
    const asks = [
      ...moves.flatMap((move) => [{ through: [move] }, { without: [move] }]),
      ...(setting.motions ? Object.keys(MOTIONS) : []).map((invariant) => ({ invariant })),
      ...setting.names.map((_, to) => ({ to, kind: "open" })),
      {},
    ];
    for (const ask of asks.flatMap((own) => [
      { kind: "closed", ...own },
      { ...own, kind: "open", strict: asks.indexOf(own) % 3 === 0 },
    ])) {
      const options = optionsOf(setting, ask);
      for (const engine of ["frontier", "multipath"])
        expect((await countTours({ ...options, engine })).count, JSON.stringify(options)).toBe(
          BigInt(toursOf(setting, ask).length),
        );
      expect((await countTours({ ...options, distinct: true })).count, JSON.stringify(options)).toBe(
        BigInt(classesOf(setting, ask).length),
      );
    }
  },
);

test.each([
  ["4xN", { piece: "wazir", kind: "open", from: "a1", to: "a4" }],
  ["3xN", { piece: "wazir", kind: "open", from: "b2", strict: true }],
  ["Nx3", { piece: "wazir", kind: "open", to: "a2", without: [["a1", "b1"]] }],
  [
    "Nx3",
    {
      piece: "king",
      kind: "closed",
      prefix: [
        [0, 0],
        [1, 1],
      ],
    },
  ],
  ["3xN", { kind: "closed", through: [["b1", "d2"]], directed: true }],
  ["2xN", { piece: "king", kind: "open", through: [["a1", "b2", "c1"]], without: [["c2", "d2"]] }],
  ["1xN", { piece: "wazir", kind: "open", from: "a1" }],
])("a recurrence's terms are a range's counts: %s %j", async (board, options) => {
  const first = board === "1xN" ? 1 : 4;
  for (const { n, count } of await countRange({ ...options, board: board.replace("N", `${first}..12`) })) {
    expect((await recurrence({ ...options, board, term: n })).count, String(n)).toBe(count);
    if (n === 12)
      for (const modulo of [1000, 1009])
        expect((await recurrence({ ...options, board, term: n, modulo })).count).toBe(count % BigInt(modulo));
  }
});

test("a far term, and what a strip cannot take", async () => {
  const strip = { board: "4xN", piece: "wazir", kind: "open", from: "a1", to: "a4" };
  const exact = await recurrence({ ...strip, term: 500 });
  expect(exact.count).toBe((await countTours({ ...strip, board: "4x500" })).count);
  expect((await recurrence({ ...strip, term: "500", modulo: 10n ** 30n })).count).toBe(exact.count % 10n ** 30n);
  await expect(recurrence({ ...strip, term: 1e12 })).rejects.toThrow("add `modulo`");
  await expect(recurrence({ ...strip, clues: "a1=1" })).rejects.toThrow("`clues` is not taken");
  await expect(recurrence({ ...strip, invariant: "half-turn" })).rejects.toThrow("`invariant` is not taken");
});

test.each([
  [{ through: [["a1", "a2"]] }, "`through`: a1 to a2 is not a knight's move"],
  [{ through: [["a1"]] }, "`through` needs two squares"],
  [{ without: [["a1", "b3", "c1"]] }, "`without` needs the two squares of one move"],
  [{ clues: "a1=26" }, "no number from 1 to 25"],
  [{ clues: "a1=1,b3" }, '"b3" has no number'],
  [{ clues: `1 _ _ . .\n${"_ _ _ _ _\n".repeat(4)}` }, 'both "_" and ".", so one may be a hole'],
  [{ clues: "1 . .\n. . .\n" }, "the grid of `clues` is 2x3, but the board is 5x5"],
  [{ invariant: "spin" }, "`invariant` must be one of"],
])("bad input: %j", (options, message) =>
  expect(countTours({ board: "5x5", kind: "open", ...options })).rejects.toThrow(message),
);

test.each([
  [{ through: ["a1,b3"], without: ["b3,a1"] }, "both required and barred"],
  [{ through: ["a1,b3,c1", "b3,d4"] }, "3 required moves meet at b3"],
  [{ through: ["a1,b3,d4,c2,a1"] }, "close a cycle of 4 squares"],
  [{ clues: "a1=1,b3=3" }, "do not suit their colours"],
  [{ clues: "a1=1,e5=3" }, "are 4 moves apart"],
  [{ board: "5x6", invariant: "quarterTurn" }, "has no quarter-turn"],
])("zero, with its reason: %j", async (options, reason) =>
  expect(await countTours({ board: "5x5", kind: "open", ...options })).toMatchObject({
    count: 0n,
    reason: expect.stringContaining(reason),
  }),
);

test.each([
  "1 . 3\n. . .\n. 8 .\n",
  "1,,3\r\n,,\r\n,8,\r\n",
  "1\t\t3\n\t\t\n\t8\t\n",
  "\ufeff103\n000\n080",
  "+---+---+---+\n| 1 |   | 3 |\n+---+---+---+\n|   |   |   |\n+---+---+---+\n|   | 8 |   |\n+---+---+---+\n",
  "[[1, 0, 3], [0, 0, 0], [0, 8, 0]]",
  [
    [1, null, 3],
    [null, null, null],
    [null, "8", null],
  ],
  "(0,0)=1, c3=3; b1=8",
])("clues as people write them: %j", async (clues) =>
  expect((await countTours({ board: "3x3", piece: "king", kind: "open", clues })).clues).toEqual({
    a3: 1,
    c3: 3,
    b1: 8,
  }),
);

test.each([
  ["3x3..8", {}],
  ["3..7x4", {}],
  ["2x2..7", { piece: "king" }],
  ["3x2..6", { piece: "wazir" }],
  ["2..5x4", { piece: "wazir", topology: "cylinder" }],
])("a range with fixed ends is its boards, one by one: %s %j", async (board, options) => {
  const squares = [undefined, "a1", "b2", [0, 0], [1, 1], [0, 1]];
  for (const [from, to, strict] of product([squares, squares, [false, true]])) {
    const request = { ...options, kind: "open", from, to, strict };
    const results = await unlessRefused(countRange({ ...request, board }), ["`from`", "`to`"]);
    for (const result of results ?? []) {
      const { count, description } = await countTours({ ...request, board: result.board });
      expect(result, JSON.stringify(request)).toMatchObject({ count, description });
    }
  }
});

test.each(["closed", "open"])("the %s numberings with a square at each step add up to all of them", async (kind) => {
  const request = { board: "2x3", piece: "king", kind };
  const { count } = await countTours({ ...request, ...(kind === "closed" && { directed: true }) });
  const clued = [1, 2, 3, 4, 5, 6].map((step) => ({ ...request, clues: { b1: step } }));
  let total = 0n;
  for (const options of clued) {
    const own = (await countTours(options)).count;
    const drawn = new Set((await sample({ ...options, limit: 600, seed: 1 })).map(({ tour }) => String(tour)));
    expect(BigInt(drawn.size)).toBe(own);
    total += own;
  }
  expect(total).toBe(kind === "closed" ? 6n * count : count);
});
