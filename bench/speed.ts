// The command as a whole process, beside the native baselines and beside itself.

import { formatBytes } from "../src/base/bytes.js";
import { range, sum } from "../src/base/lists.js";
import { duration, grouped } from "../src/render/figures.js";
import { bareNode, baseline, ratio, sideBySide, table, tourcount, writePage } from "./measure.js";

const ROUNDS = 3;
const SHARES = 16;

export const RACE_HEADER = ["`tourcount count`", "count", "time", "memory", "native baseline", "times as fast"];

export function race(
  engine: "backtrack" | "frontier",
  board: string,
  kind: string,
  flags: string,
  rounds: number,
): string[] {
  const line = `${board} --${kind} ${flags}`;
  const native = baseline(engine, `${board.replace("x", " ")} ${kind}`);
  const [own, theirs] = sideBySide([tourcount(`count ${line} --quiet`), ...(native ? [native] : [])], rounds);
  if (theirs && theirs.stdout.split("\n").at(-1) !== own.stdout)
    throw new Error(`${line}: the baseline counts ${theirs.stdout}`);
  const comparison = theirs ? [duration(theirs.seconds), ratio(theirs.seconds / own.seconds)] : ["no g++", ""];
  return [`\`${line}\``, grouped(BigInt(own.stdout)), duration(own.seconds), formatBytes(own.bytes), ...comparison];
}

export const SHARES_HEADER = [
  "count",
  "one run, CPU",
  `${SHARES} shards and merge, CPU`,
  "ratio",
  "largest shard's share",
];

export function shares(problem: string): string[] {
  const whole = tourcount(`count ${problem} --threads 1 --quiet`)();
  const parts = range(SHARES).map((share) => tourcount(`count ${problem} --threads 1 --shard ${share}/${SHARES}`)());
  const merged = tourcount("merge - --quiet", parts.map(({ stdout }) => stdout).join("\n"))();
  if (merged.stdout !== whole.stdout) throw new Error(`${problem}: the shards add up to ${merged.stdout}`);
  const times = parts.map(({ cpuSeconds }) => cpuSeconds);
  const total = sum(times) + merged.cpuSeconds;
  const largest = `${((100 * Math.max(...times)) / sum(times)).toFixed(1)}%`;
  return [`\`${problem}\``, duration(whole.cpuSeconds), duration(total), ratio(total / whole.cpuSeconds), largest];
}

function pair(what: string, first: string, second: string): string[] {
  const [one, other] = sideBySide([tourcount(first), tourcount(second)], ROUNDS);
  return [what, duration(one.seconds), duration(other.seconds), ratio(one.seconds / other.seconds)];
}

export function speed(): void {
  const backtracking = "--engine backtrack --threads 1";
  const races = [
    race("backtrack", "6x8", "closed", backtracking, ROUNDS),
    race("backtrack", "5x8", "open", backtracking, ROUNDS),
    race("frontier", "8x8", "closed", "--threads 2", ROUNDS),
  ];
  const threads = (problem: string): string[] =>
    pair(`\`${problem}\`: 1 thread, then 2`, `count ${problem} --threads 1`, `count ${problem} --threads 2`);
  const pairs = [
    threads("6x8 --closed --engine backtrack --no-symmetry"),
    threads("6x8 --closed --engine backtrack"),
    threads("8x8 --closed"),
    pair("`8x8 --closed`: with `--distinct`, then without", "count 8x8 --closed --distinct", "count 8x8 --closed"),
    pair("`--closed`: 3x2000, then 3x1000", "count 3x2000 --closed", "count 3x1000 --closed"),
  ];
  const [bare, small] = sideBySide([bareNode(), tourcount("count 5x5")], 21);
  const finds = ["1000x1000 --closed", "3x333333", "4x250000"].map((line) => {
    const [{ seconds }] = sideBySide([tourcount(`find ${line}`)], ROUNDS);
    return [`\`find ${line}\``, duration(seconds)];
  });
  writePage("speed", "Speed", [
    `Times are of whole processes: the median of ${ROUNDS} runs, where the programs that are compared take turns. Memory is the peak resident size.`,
    "## Against native code",
    "The baselines are the one-thread programs in `bench/baselines`, built with `g++ -O2 -march=native`. Their counts must agree.",
    table(RACE_HEADER, races),
    "## Against itself",
    table(["count", "first", "second", "ratio"], pairs),
    "## Small jobs",
    table(
      ["command", "time"],
      [["bare `node`", duration(bare.seconds)], ["`count 5x5`", duration(small.seconds)], ...finds],
    ),
    "## Shards",
    "One run each, with `--threads 1`. Every shard starts Node, plans, and builds the frontier engine's trunk for itself.",
    table(SHARES_HEADER, ["8x8 --closed", "6x8 --closed --engine backtrack --no-symmetry"].map(shares)),
  ]);
}
