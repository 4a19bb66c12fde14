import type { Command } from "commander";
import { MOST_BYTES } from "../base/text.js";
import { mergeShards } from "../index.js";
import { type OutputFlags, pictureOf, printCount } from "./count.js";
import { withExamples } from "./flags.js";
import { textOf } from "./input.js";
import { fileWriter, usageError } from "./io.js";

async function merge(files: string[], flags: OutputFlags): Promise<void> {
  if (flags.quiet && flags.json) throw usageError("--quiet cannot be used with --json");
  const writeSvg = flags.svg === undefined ? undefined : fileWriter("--svg", flags.svg, files);
  const result = await mergeShards({
    files,
    standardInput: files.includes("-") ? await textOf("-", MOST_BYTES.shards) : undefined,
  });
  if (flags.svg !== undefined && !(result.byStart ?? result.byEdge ?? result.byWeight))
    throw usageError("--svg draws a count --by-start, --by-edge or --weight, and these shards are not of one");
  printCount(result, flags);
  writeSvg?.(pictureOf(result));
}

export function addMerge(program: Command): void {
  const command = program
    .command("merge")
    .summary("add up shard results")
    .description("Add up the results of count --shard. Gaps, repeats and damage are refused.")
    .argument("<file...>", "the files that count --shard wrote, in any order; - is standard input")
    .option("--quiet", "print only the digits")
    .option("--json", "a JSON object")
    .option("--svg <file>", "draw a count by start, by edge or by weight")
    .action(merge);
  withExamples(
    command,
    "count 8x8 --closed --shard 0/2 > 0.json",
    "count 8x8 --closed --shard 1/2 > 1.json",
    "merge 0.json 1.json",
  );
}
