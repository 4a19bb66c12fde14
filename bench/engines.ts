// `auto` against each engine by name, on graphs of many kinds, so that a bad choice shows.

import { largest, smallest } from "../src/base/lists.js";
import { duration } from "../src/render/figures.js";
import type { Edges } from "./graphs.js";
import { boardEdges, namedEdges, randomCubic, randomGraph, shuffledList } from "./graphs.js";
import { geometricMean, ratio, sideBySide, table, tourcount, writePage } from "./measure.js";

/** Those that take any plain graph. */
const ENGINES = ["backtrack", "frontier", "multipath"] as const;

const ROUNDS = 3;

const BOARDS = [
  "6x6 --open",
  "6x7 --closed",
  "7x8 --closed",
  "3x60 --closed",
  "7x7 --open --from d4",
  "5x5 --open --piece king",
  "4x4 --closed --piece queen",
  "12x12 --closed --piece wazir",
  "10x10 --closed --piece zebra",
  "10x11 --closed --piece zebra",
  "9x10 --closed --piece giraffe",
  "9x12 --closed --piece giraffe",
  "14x14 --closed --piece 3,4",
  "5x5 --closed --topology torus",
  "2x4x4 --open",
  "10x10 --closed --invariant quarter-turn",
];

const graphs = (): [name: string, flags: string, Edges][] => [
  ["the 5-cube", "--closed", namedEdges("hypercube:5")],
  ["a random cubic graph of 80", "--closed", randomCubic(80)],
  ["a random cubic graph of 120", "--closed", randomCubic(120)],
  ["a random graph of 20, with 143 edges", "--closed", randomGraph(20, 143)],
  ["a random graph of 30, with 75 edges", "--open", randomGraph(30, 75)],
  ["square sums to 50", "--open", namedEdges("square-sums:50")],
  ["square sums to 56", "--closed", namedEdges("square-sums:56")],
  ["the whirling knight on 10x10", "--closed --arcs", namedEdges("whirling:10")],
  ["the 10x10 grid", "--open", boardEdges("10x10", "wazir")],
];

interface Race {
  name: string;
  chosen: string;
  auto: number;
  named: number[];
}

function raced(name: string, line: string, input?: string): Race {
  const command = `count ${line} --threads 1 --json`;
  const [auto] = sideBySide([tourcount(command, input)], ROUNDS);
  const { count, engine } = JSON.parse(auto.stdout) as { count: string; engine: string };
  const named = ENGINES.map((own) => {
    const run = tourcount(`${command} --engine ${own}`, input, 2 * auto.seconds);
    const first = run();
    if (first.stdout && JSON.parse(first.stdout).count !== count) throw new Error(`${name}: ${own} disagrees`);
    return first.stdout ? sideBySide([run], ROUNDS)[0].seconds : Infinity;
  });
  return { name, chosen: engine, auto: auto.seconds, named };
}

export function engines(): void {
  const races = [
    ...BOARDS.map((line) => raced(`\`${line}\``, line)),
    ...graphs().map(([name, flags, edges]) =>
      raced(`${name}, \`${flags}\``, `- --graph edges ${flags}`, shuffledList(edges)),
    ),
  ];
  const [{ seconds: start }] = sideBySide([tourcount("count 1x1")], 21);
  const losses = races.map(({ auto, named }) => auto / smallest([auto, ...named]));
  writePage("engines", "The choice of engine", [
    `Each time is that of a whole process on one thread, and the median of ${ROUNDS} runs. An engine has no time if it refuses the graph, or takes twice as long as \`auto\`. All that finish must agree.`,
    `\`auto\` takes ${ratio(geometricMean(losses))} as long as the best engine in the geometric mean, and ${ratio(largest(losses))} at worst. Every time includes the ${duration(start)} that it takes to start Node and count 1x1, so in the quickest rows the engines differ by more than these ratios show.`,
    table(
      ["count", "`auto`", "its choice", ...ENGINES],
      races.map(({ name, auto, chosen, named }) => [
        name,
        duration(auto),
        chosen,
        ...named.map((seconds) => (seconds < Infinity ? duration(seconds) : "")),
      ]),
    ),
  ]);
}
