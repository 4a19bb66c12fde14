// The command as a whole process, beside the native baselines and beside itself.

import { formatBytes } from "../src/base/bytes.js";
import { grouped } from "../src/base/grouped.js";
import { duration } from "../src/render/figures.js";
import { shuffledGraphs } from "./graphs.js";
import { bareNode, baseline, ratio, sideBySide, table, tourcount, writePage } from "./measure.js";

const ROUNDS = 3;

function race(engine: "backtrack" | "frontier", board: string, kind: string, flags: string): string[] {
  const line = `${board} --${kind} ${flags}`;
  const theirs = baseline(engine, `${board.replace("x", " ")} ${kind}`)?.();
  const [own] = sideBySide([tourcount(`count ${line} --quiet`)], ROUNDS);
  if (theirs && theirs.stdout.split("\n").at(-1) !== own.stdout)
    throw new Error(`${line}: the baseline counts ${theirs.stdout}`);
  const comparison = theirs ? [duration(theirs.seconds), ratio(theirs.seconds / own.seconds)] : ["no g++", ""];
  return [`\`${line}\``, grouped(BigInt(own.stdout)), duration(own.seconds), formatBytes(own.bytes), ...comparison];
}

function pair(what: string, first: string, second: string): string[] {
  const [one, other] = sideBySide([tourcount(first), tourcount(second)], ROUNDS);
  return [what, duration(one.seconds), duration(other.seconds), ratio(one.seconds / other.seconds)];
}

export function speed(): void {
  const backtracking = "--engine backtrack --threads 1";
  const races = [
    race("backtrack", "6x8", "closed", backtracking),
    race("backtrack", "5x8", "open", backtracking),
    race("frontier", "8x8", "closed", "--threads 1"),
  ];
  const pairs = [
    pair(
      "closed 8x8: a thousand tours at random, then the count",
      "sample 8x8 --closed --limit 1000",
      "count 8x8 --closed",
    ),
    ...["--by-edge", "--prefix a1,b3,c5", "--through d4,e6"].map((flags) =>
      pair(`closed 8x8: \`${flags}\`, then the count`, `count 8x8 --closed ${flags}`, "count 8x8 --closed"),
    ),
    pair("open 7x8: `--by-start`, then the count", "count 7x8 --by-start", "count 7x8 --open"),
    pair("`--closed`: 3x2000, then 3x1000", "count 3x2000 --closed", "count 3x1000 --closed"),
  ];
  const [bare, small] = sideBySide([bareNode(), tourcount("count 5x5")], 21);
  const jobs = [
    "find 1000x1000 --closed",
    "find 3x333333",
    "recurrence 3xN --closed",
    "recurrence 4xN --open",
    "recurrence 5xN --closed --modulo 1000000007",
  ].map((line) => [`\`${line}\``, duration(tourcount(line)().seconds)]);
  writePage("speed", "Speed", [
    `Each time is that of a whole process, and the median of ${ROUNDS} runs. Commands that are compared take turns, so compare times only within a row. Memory is the most that the process held.`,
    "## Against our own plain programs",
    "The baselines are the plain C++ programs in `bench/baselines`, which we wrote ourselves. They are built with `g++ -O2 -march=native` and run once, and both sides have one thread. [Other people's programs](peers.md) have their own page.",
    table(["`tourcount count`", "count", "time", "memory", "native baseline", "times as fast"], races),
    "## Against itself",
    table(["count", "first", "second", "ratio"], pairs),
    "## Graphs",
    "Each graph is given as a shuffled list of edges, and its time includes planning.",
    shuffledGraphs(ROUNDS),
    "## Other jobs",
    "The first two are medians of 21 runs, and the others are run once.",
    table(
      ["command", "time"],
      [["bare `node`", duration(bare.seconds)], ["`count 5x5`", duration(small.seconds)], ...jobs],
    ),
  ]);
}
