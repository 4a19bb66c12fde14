// The command as a whole process, beside the native baselines and beside itself.

import { formatBytes } from "../src/base/bytes.js";
import { duration, grouped } from "../src/render/figures.js";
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
    race("frontier", "8x8", "closed", "--threads 2"),
  ];
  const threads = (problem: string): string[] =>
    pair(`\`${problem}\`: 1 thread, then 2`, `count ${problem} --threads 1`, `count ${problem} --threads 2`);
  const pairs = [
    threads("6x8 --closed --engine backtrack"),
    threads("8x8 --closed"),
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
    `Times are of whole processes: the median of ${ROUNDS} runs, where the programs that are compared take turns. Memory is the peak resident size.`,
    "## Against native code",
    "The baselines are the one-thread programs in `bench/baselines`, built with `g++ -O2 -march=native` and run once. Their counts must agree.",
    table(["`tourcount count`", "count", "time", "memory", "native baseline", "times as fast"], races),
    "## Against itself",
    table(["count", "first", "second", "ratio"], pairs),
    "## Graphs",
    "Shuffled lists of edges, planning included.",
    shuffledGraphs(ROUNDS),
    "## Other jobs",
    "The first two are medians of 21 runs, and the others are run once.",
    table(
      ["command", "time"],
      [["bare `node`", duration(bare.seconds)], ["`count 5x5`", duration(small.seconds)], ...jobs],
    ),
  ]);
}
