// Times whole processes, and writes pages of results that say how they were made.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { fileURLToPath } from "node:url";
import { Bench } from "tinybench";
import { formatBytes } from "../src/base/bytes.js";
import { sum } from "../src/base/lists.js";
import { optionsOf } from "../src/compare/published.js";
import type { ProblemOptions } from "../src/problem/problem.js";
import { duration } from "../src/render/figures.js";

export interface Run {
  stdout: string;
  seconds: number;
  /** Zero for a native program. */
  cpuSeconds: number;
  bytes: number;
}

export type Command = () => Run;

export const pathOf = (name: string): string => fileURLToPath(new URL(`../${name}`, import.meta.url));

const REPORTER = `process.on("exit", () => require("worker_threads").isMainThread && require("fs").writeSync(3, JSON.stringify(process.resourceUsage())));`;

export function execute(program: string, args: string[], input = "", mostSeconds?: number): Run {
  const start = performance.now();
  const { status, output, error } = spawnSync(program, args, {
    input,
    encoding: "utf8",
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    maxBuffer: 2 ** 30,
    timeout: mostSeconds && Math.ceil(1000 * mostSeconds),
  });
  const seconds = (performance.now() - start) / 1000;
  // With a limit, a count that is stopped or refused has lost the race.
  if (status !== 0 && mostSeconds) return { stdout: "", seconds: Infinity, cpuSeconds: Infinity, bytes: 0 };
  if (status !== 0) throw error ?? new Error(`${args.join(" ")} failed: ${output[2]}`);
  const usage = JSON.parse(output[3] || '{"userCPUTime":0,"systemCPUTime":0,"maxRSS":0}') as NodeJS.ResourceUsage;
  return {
    stdout: (output[1] ?? "").trim(),
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    bytes: usage.maxRSS * 1024,
  };
}

function node(args: string[], input?: string, mostSeconds?: number): Command {
  writeFileSync(pathOf("build/reporter.cjs"), REPORTER);
  return () => execute(process.execPath, ["--require", pathOf("build/reporter.cjs"), ...args], input, mostSeconds);
}

/** The library's options for a line such as `8x8 --closed`. */
export function optionsIn(line: string): ProblemOptions {
  const [board, ...flags] = line.split(" ");
  return optionsOf(board, flags.join(" "));
}

export const bareNode = (): Command => node(["--eval", "0"]);

export const tourcount = (
  line: string,
  input?: string,
  mostSeconds?: number,
  program = pathOf("dist/cli.js"),
): Command => node([program, ...line.split(" ")], input, mostSeconds);

/** Undefined where there is no g++. */
export function baseline(name: "backtrack" | "frontier", line: string): Command | undefined {
  const program = pathOf(`build/${name}`);
  const { status } = spawnSync("g++", [
    "-O2",
    "-march=native",
    "-std=c++20",
    pathOf(`bench/baselines/${name}.cpp`),
    "-o",
    program,
  ]);
  return status === 0 ? () => execute(program, line.split(" ")) : undefined;
}

/** For each command that was repeated: the time of its slowest run, over that of its quickest. */
const spreads: number[] = [];

/** The median run of each command. They take turns, so that a slow spell of the machine falls on all. */
export function sideBySide(commands: Command[], rounds: number): Run[] {
  const runs = commands.map((): Run[] => []);
  const bench = new Bench({ time: 0, iterations: rounds, warmup: false, throws: true });
  bench.add("round", () => commands.map((command, index) => runs[index].push(command())), { async: false }).runSync();
  return runs.map((own) => {
    own.sort((a, b) => a.seconds - b.seconds);
    const spread = own[own.length - 1].seconds / own[0].seconds;
    if (Number.isFinite(spread)) spreads.push(spread);
    return own[own.length >> 1];
  });
}

/** A command that is quicker than this is run so many times, and any other once. */
const [BRIEF_SECONDS, BRIEF_ROUNDS] = [5, 5];

export const TIMED_METHOD = `Each time is that of a whole process, and the programs take turns. It is the median of ${BRIEF_ROUNDS} runs, or one run if that takes over ${BRIEF_SECONDS} s.`;

/** Each command's median run. One that is absent has none. */
export function timed(commands: (Command | undefined)[]): (Run | undefined)[] {
  const first = commands.map((command) => command?.());
  const brief = commands.filter((_, index) => (first[index]?.seconds ?? Infinity) < BRIEF_SECONDS) as Command[];
  const medians = sideBySide(brief, BRIEF_ROUNDS);
  return commands.map((command, index) => medians[brief.indexOf(command as Command)] ?? first[index]);
}

/** Another run's time, and how many times as long it is. One that was stopped at a limit took at least so long. */
export function beside(own: Run, other: Run, mostSeconds: number): [cells: string[], times: number] {
  const seconds = Math.min(other.seconds, mostSeconds);
  const cells = [duration(seconds), ratio(seconds / own.seconds)];
  return [cells.map((cell) => (other.stdout ? cell : `over ${cell}`)), seconds / own.seconds];
}

/** How far the runs of one command differed, since the last page was written. */
function noiseInWords(): string[] {
  const percents = spreads
    .splice(0)
    .map((spread) => Math.round(100 * (spread - 1)))
    .sort((a, b) => a - b);
  if (percents.length === 0) return [];
  return [
    `The machine is shared, so times are noisy. The slowest run of a command typically took ${percents[percents.length >> 1]}% longer than its quickest, and at worst ${percents.at(-1)}% longer. Smaller differences than that mean little.`,
  ];
}

export const geometricMean = (values: number[]): number => Math.exp(sum(values.map(Math.log)) / values.length);

export const ratio = (value: number): string => `${value.toFixed(value < 10 ? 2 : 1)}×`;

export const table = (header: string[], rows: string[][]): string =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

export function writeResult(name: string, text: string): void {
  mkdirSync(pathOf("results"), { recursive: true });
  writeFileSync(pathOf(`results/${name}`), `${text}\n`);
  console.log(`wrote results/${name}`);
}

export function writePage(suite: string, title: string, sections: string[]): void {
  const machine = `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${formatBytes(totalmem())}, ${type()}, Node ${process.versions.node}`;
  writeResult(
    `${suite}.md`,
    [
      `# ${title}`,
      `\`npm run bench -- ${suite}\` wrote this page on this machine: ${machine}.`,
      ...noiseInWords(),
      ...sections,
    ].join("\n\n"),
  );
}
