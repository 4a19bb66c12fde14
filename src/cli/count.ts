import type { Command } from "commander";
import { inWords, omit } from "../base/lists.js";
import { plainDecimal } from "../base/text.js";
import { ENGINE_NAMES } from "../engine/engines.js";
import type { StreamOptions } from "../index.js";
import {
  type CountOptions,
  type CountResult,
  countGraphs,
  countRange,
  countShard,
  countTours,
  type Estimate,
  estimateCount,
  isRange,
  prepareCount,
  Workspace,
} from "../index.js";
import {
  countCsv,
  countCsvHeader,
  countText,
  effortText,
  estimateText,
  preparationText,
  rangeHeading,
  rangeLine,
} from "../render/count.js";
import { edgeMap } from "../render/edges.js";
import { duration, jsonLine } from "../render/figures.js";
import { heatMap } from "../render/heat.js";
import { histogram } from "../render/histogram.js";
import { withConstraintFlags } from "./constraint-flags.js";
import {
  formatFlag,
  type KindFlags,
  kindsOf,
  libraryFlags,
  numeric,
  withConventionFlags,
  withGraphFlags,
  withKindFlags,
  withResourceFlags,
  withWeightFlags,
} from "./flags.js";
import { forEachIn, inputOf } from "./input.js";
import { drained, fileWriter, interruption, note, noteOnce, print, showProgress, usageError } from "./io.js";
import { withShortHelp } from "./short-help.js";
import { adviceInFlags } from "./spelling.js";

export interface OutputFlags {
  quiet?: boolean;
  json?: boolean;
  svg?: string;
}

interface Flags extends Omit<CountOptions, "board" | "kind">, KindFlags, OutputFlags {
  format?: "text" | "bfile" | "csv";
  estimate?: boolean;
  prepare?: boolean;
  step?: number;
  shard?: string;
  constraintFiles?: string[];
}

/** A second count gets a warning if it will take this long. Boards of a few squares never do. */
const LONG_SECONDS = 3;
const MOST_SQUARES_ALWAYS_QUICK = 36;

const CONFLICTS: [keyof Flags, (keyof Flags)[]][] = [
  ["quiet", ["json", "format"]],
  ["shard", ["check", "estimate", "quiet", "format", "svg"]],
  ["prepare", ["check", "estimate", "shard", "checkpoint", "queue", "quiet", "format", "svg"]],
  ["estimate", ["check", "quiet", "format", "svg", "checkpoint", "queue", "plan", "unlike"]],
];

function refuseConflicts(flags: Flags, isMany: boolean): void {
  const firstSet = (names: (keyof Flags)[]): string | undefined => names.find((name) => flags[name] !== undefined);
  for (const [name, others] of CONFLICTS) {
    if (firstSet([name]) && firstSet(others)) throw usageError(`--${name} cannot be used with --${firstSet(others)}`);
  }
  const single = isMany && firstSet(["shard", "estimate", "prepare", "svg"]);
  if (single) throw usageError(`--${single} cannot be used with a range of boards: give one board`);
  if (flags.format === "bfile" && !isMany) throw usageError("--format bfile needs a range of boards, such as 3x4..30");
  if (flags.step !== undefined && !isMany) throw usageError("--step needs a range of boards, such as 3x4..30");
  if (flags.svg !== undefined && !flags.byStart && !flags.byEdge && flags.weight === undefined)
    throw usageError("--svg draws --by-start, --by-edge or --weight: add one");
  const needsKind =
    flags.format === "bfile"
      ? "format bfile"
      : firstSet(["quiet", "shard", "checkpoint", "queue", "plan", "unlike", "prepare", "svg"]);
  const hasRows = flags.byEdge
    ? "--by-edge"
    : flags.weight !== undefined && !flags.least && !flags.most && "--weight alone";
  if (hasRows && flags.format === "bfile") throw usageError(`--format bfile cannot be used with ${hasRows}`);
  if (needsKind && kindsOf(flags).length > 1) throw usageError(`--${needsKind} needs --closed or --open`);
}

function answerText(result: CountResult, { json, quiet }: OutputFlags): string {
  adviceInFlags(result, "description");
  if (json) return jsonLine(result);
  if (!quiet) return countText(result);
  const { byStart, byEdge, byWeight = [] } = result;
  const rows =
    byWeight.length > 0 ? byWeight.map(({ weight, count }) => `${plainDecimal(weight)} ${count}`) : [result.count];
  return (byStart?.flat() ?? byEdge?.map(({ count }) => count) ?? rows).join("\n");
}

export const pictureOf = (result: CountResult): string =>
  (result.byWeight ? histogram : result.byEdge ? edgeMap : heatMap)(result);

export function printCount(result: CountResult, flags: OutputFlags): void {
  print(answerText(result, flags));
  if (!flags.json && !flags.quiet) note(effortText(result));
}

async function warnIfLong(options: CountOptions, first: CountResult): Promise<void> {
  if (
    (first.graph?.vertices ?? first.board.split("x").reduce((squares, side) => squares * Number(side), 1)) <=
    MOST_SQUARES_ALWAYS_QUICK
  )
    return;
  const { seconds } = await estimateCount({ ...omit(options, "check"), onProgress: undefined, timeLimit: 1 });
  if (seconds > LONG_SECONDS)
    note(
      `The ${first.graph ? "paths" : "open tours"} will take about ${duration(seconds)}. Ctrl-C stops, and --closed leaves them out.`,
    );
}

/** A small count is mostly the start of its process. */
const STARTUP_SECONDS = process.uptime();

async function estimateCommand(options: CountOptions): Promise<Estimate> {
  const estimate = await estimateCount(options);
  return adviceInFlags({ ...estimate, seconds: STARTUP_SECONDS + estimate.seconds }, "refusal", "description");
}

/** As the OEIS has it: the term for 3 X 2n has the index n. */
function bfileIndex(length: number, step = 1): number {
  if (length % step === 0) return length / step;
  throw usageError(
    `--format bfile numbers each board by its length over --step, so it takes only multiples of ${step}: use --format csv for other lengths`,
  );
}

async function countBoards(options: CountOptions, flags: Flags, isFirst: boolean): Promise<void> {
  let results = 0;
  await countRange({
    ...options,
    onResult(result) {
      const isHead = results++ === 0;
      if (isHead && isFirst && flags.format === "csv") print(countCsvHeader(result));
      if (flags.format === "bfile") print(`${bfileIndex(result.n, flags.step)} ${result.count}`);
      else if (flags.format === "csv") print(countCsv(result));
      else if (flags.json || flags.quiet || flags.byStart || flags.byEdge || result.byWeight) printCount(result, flags);
      else
        print(
          [...(isHead ? [rangeHeading(result, String(options.board), options)] : []), rangeLine(result)].join("\n"),
        );
    },
  });
}

function countStream(options: Omit<StreamOptions, "onResults">, flags: Flags): Promise<void> {
  const [kind, other] = kindsOf(flags);
  let isFirst = true;
  return countGraphs({
    ...options,
    kind: other ? undefined : kind,
    onResults(results) {
      if (isFirst && flags.format === "csv") print(countCsvHeader(results[0]));
      isFirst = false;
      print(
        results.map((result) => (flags.format === "csv" ? countCsv(result) : answerText(result, flags))).join("\n"),
      );
      return drained();
    },
  });
}

async function count(board: string, flags: Flags): Promise<void> {
  refuseConflicts(flags, isRange(board));
  const writeSvg =
    flags.svg === undefined
      ? undefined
      : fileWriter("--svg", flags.svg, [
          board,
          flags.checkpoint,
          flags.plan,
          flags.unlike,
          ...(flags.constraintFiles ?? []),
        ]);
  const isKept = flags.checkpoint !== undefined || flags.queue !== undefined;
  const advice = isKept
    ? "The finished shards are kept: run the same command again to resume."
    : flags.tables !== undefined
      ? "The tables are kept. With --checkpoint FILE, the shards would be too."
      : "With --checkpoint FILE, a count can be resumed.";
  const common = {
    ...libraryFlags(flags),
    signal: interruption(`Interrupted. ${advice}`),
    onProgress: showProgress,
    onNote: noteOnce,
    workspace: new Workspace(),
  };
  let printed = 0;
  const input = await inputOf(board, flags);
  const isPlain = [flags.shard, flags.prepare, flags.estimate, flags.plan, flags.unlike, writeSvg].every(
    (flag) => !flag,
  );
  if ("graphs" in input && isPlain) return countStream({ ...omit(common, "graph"), ...input }, flags);
  const forOne = (["checkpoint", "shard", "plan", "unlike"] as const).find((flag) => flags[flag] !== undefined);
  if (forOne && "pieces" in input && input.pieces.length > 1)
    throw usageError(`--${forOne} takes one graph, and the file holds ${input.pieces.length}: give each a file`);
  await forEachIn(input, async (given) => {
    let first: CountResult | undefined;
    for (const kind of kindsOf(flags)) {
      const options = { ...common, ...given, kind };
      const isFirst = printed++ === 0;
      if (flags.shard !== undefined) print(jsonLine(await countShard({ ...options, shard: flags.shard })));
      else if (flags.prepare) print((flags.json ? jsonLine : preparationText)(await prepareCount(options)));
      else if (flags.estimate) print((flags.json ? jsonLine : estimateText)(await estimateCommand(options)));
      else if (isRange(board)) await countBoards(options, flags, isFirst);
      else {
        if (writeSvg && given.graph && flags.weight === undefined)
          throw usageError("--svg needs a board, since a graph's vertices have no places");
        if (first) await warnIfLong(options, first);
        first = await countTours(options);
        if (flags.format === "csv") print([...(isFirst ? [countCsvHeader(first)] : []), countCsv(first)].join("\n"));
        else printCount(first, flags);
        writeSvg?.(pictureOf(first));
      }
    }
  });
}

const SHORT_HELP = `Usage: tourcount count [options] <board>

Count tours exactly. A board is a size (6x8, 8, 2x3x4), a range of sizes
(3x4..30), or a file that holds a board or a graph.

  --closed, --open    count only cycles, or only paths; the default is both
  --undirected        count a path and its reverse as one
  --distinct          count tours that are rotations or reflections as one
  --from, --to <sq>   start or end on that square, such as a1
  --clues <clues>     visit squares at these steps, such as a1=1,c3=13
  --by-start          give a count for each start square
  --weight <weight>   count by turns, angle:90 or the weights given in a file
  --least, --most     count only the tours of the least or the most weight
  --piece <piece>     move another piece: king, zebra, a leap such as 1,4, ...
  --graph <format>    read the file as a graph: edges, matrix, graph6, ...
  --quiet, --json     print only the digits, or JSON; --format has bfile and csv
  --threads <n>       use that many threads; the default is every core
  --check             count again in another way, and compare
  --estimate          only say how much time and memory the count would take
  --help-all          show every flag, with those for graphs and long counts

Examples:
  tourcount count 8x8 --closed
  tourcount count 3x4..30 --closed --format bfile
`;

export function addCount(program: Command): void {
  const command = program
    .command("count")
    .summary("count tours, exactly")
    .description("Count tours exactly. With neither --closed nor --open, it counts both kinds.")
    .argument("<board>", "6x8, 8, 2x3x4, a range such as 3x4..30, or a board or graph file")
    .optionsGroup("What to count:");
  withWeightFlags(withConstraintFlags(withConventionFlags(withKindFlags(command))))
    .option("--by-start", "give a count for each start square")
    .option("--by-edge", "give a count for each move")
    .option("--step <k>", "in a range, take every k-th length", numeric);
  withGraphFlags(command)
    .optionsGroup("Output:")
    .option("--quiet", "print only the digits")
    .option("--json", "print a JSON object on each line")
    .addOption(formatFlag("print the counts in this form", ["text", "bfile", "csv"]))
    .option("--svg <file>", "draw --by-start, --by-edge or --weight")
    .optionsGroup("How to count:");
  withResourceFlags(command)
    .option("--check", "count again in another way, and compare")
    .option("--engine <engine>", inWords(["auto", ...ENGINE_NAMES]).replace(" and ", " or "))
    .option(
      "--pruning <rules>",
      "backtrack with these rules: none, or any of degree, forced, parity, connectivity and memo",
    )
    .option("--no-symmetry", "make no use of the board's symmetries")
    .optionsGroup("Long counts:")
    .option("--estimate", "only say how much time and memory the count would take")
    .option("--checkpoint <file>", "save progress in this file, and resume from it")
    .option("--tables <dir>", "keep large tables in this folder, where other runs can use them")
    .option("--prepare", "build the first table in --tables, and stop")
    .option("--shard <i/n>", "count share i of n, from 0; merge adds up the shares")
    .option("--plan <file>", "cut up the count as this file from --shard or --checkpoint does")
    .option("--unlike <file>", "count in another way than this file from --shard or --checkpoint did")
    .option("--queue <url>", "hand the work to workers, through this Redis")
    .action(count);
  withShortHelp(command.optionsGroup("Options:"), SHORT_HELP);
}
