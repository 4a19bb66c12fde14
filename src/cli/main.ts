import { Command, CommanderError } from "commander";
import { VERSION } from "#embedded/version";
import { parseBytes } from "../base/bytes.js";
import { TourcountError } from "../index.js";
import { addApproximate } from "./approximate.js";
import { addBench } from "./bench.js";
import { addCensus } from "./census.js";
import { addCount } from "./count.js";
import { addDuel } from "./duel.js";
import { addFind } from "./find.js";
import { refuseRepeats, withExamples } from "./flags.js";
import { EXIT, Interruption, note } from "./io.js";
import { addList } from "./list.js";
import { addMerge } from "./merge.js";
import { addPlay } from "./play.js";
import { addRecurrence } from "./recurrence.js";
import { addReproduce } from "./reproduce.js";
import { addSample } from "./sample.js";
import { learnFlags } from "./spelling.js";
import { addVerify } from "./verify.js";
import { addWarnsdorff } from "./warnsdorff.js";
import { addWorker } from "./worker.js";

const COMMANDS = {
  "Count:": [addCount, addApproximate, addRecurrence],
  "Count on many machines:": [addMerge, addWorker],
  "Check and compare:": [addReproduce, addBench],
  "Tours:": [addFind, addList, addSample, addVerify, addCensus],
  "Games:": [addWarnsdorff, addDuel, addPlay],
};
const ROOMY_BYTES = 2 ** 31;
const STATUS = { "bad-input": EXIT.badInput, limit: EXIT.limit, mismatch: EXIT.no };

/** A mistyped flag may have a URL's password in it. */
const complain = (message: string): void =>
  note(
    `tourcount: ${message
      .trim()
      .replace(/\s*\n\s*/g, " ")
      .replace(/\/\/\S*@/g, "//...@")}`,
  );

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (error instanceof Interruption) {
    note(error.message);
    return error.status;
  }
  complain(error instanceof Error ? error.message : String(error));
  // What was not foreseen must not pass for a "no".
  return error instanceof TourcountError ? STATUS[error.code] : EXIT.limit;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") complain(`cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? undefined : EXIT.limit);
});
process.stderr.on("error", () => {});

async function setEngineFlags(...flags: string[]): Promise<void> {
  const { setFlagsFromString } = await import("node:v8");
  for (const flag of flags) setFlagsFromString(flag);
}

const program = new Command("tourcount")
  .description("Count knight's tours exactly, and the Hamiltonian cycles and paths of any graph.")
  .version(VERSION)
  .exitOverride()
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .configureOutput({ outputError: (message) => complain(message.replace(/^error: /, "")) });
program.hook("preAction", async (_, command) => {
  // V8 would optimise the planner just as that ends, on a core that the count wants. Small counts are over before this.
  setTimeout(() => setEngineFlags("--interrupt-budget=600000"), 20).unref();
  // V8 lets 60 MB of garbage gather, which a small bound has no room for.
  const { memory } = command.opts();
  const bytes = memory === undefined ? process.constrainedMemory() || Infinity : parseBytes("memory", memory);
  if (bytes < ROOMY_BYTES) await setEngineFlags("--optimize-for-size", "--semi-space-growth-factor=1");
});
for (const [heading, commands] of Object.entries(COMMANDS)) {
  program.commandsGroup(heading);
  for (const addCommand of commands) addCommand(program);
}
program.commandsGroup("Help:").helpCommand(true).commands.forEach(refuseRepeats);
learnFlags(program);
withExamples(program, "count 6x6", "count 8x8 --closed", "find 8x8 --closed", "count --help");

program.parseAsync().catch((error: unknown) => {
  const status = report(error);
  // A lost queue may leave timers behind.
  process.stdout.write("", () => process.exit(status));
});
