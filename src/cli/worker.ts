import type { Command } from "commander";
import { runWorker, type WorkerOptions } from "../index.js";
import { withExamples, withResourceFlags } from "./flags.js";
import { interruption, note } from "./io.js";

const work = (flags: WorkerOptions): Promise<void> =>
  runWorker({ ...flags, signal: interruption("Left the queue. Unfinished shards go to other workers."), onNote: note });

export function addWorker(program: Command): void {
  const command = program
    .command("worker")
    .summary("count shards for a queue")
    .description("Count shards for count --queue, until stopped. Workers may join and leave at any time.")
    .requiredOption("--queue <url>", "redis://HOST:PORT")
    .option(
      "--tables <dir>",
      "keep large tables in this folder; one worker builds each, and others that see the folder use it",
    );
  withExamples(withResourceFlags(command).action(work), "worker --queue redis://localhost:6379 --memory 8G");
}
