// Flags that several commands share. The library checks their values, and names the option when it refuses one.

import { type Command, Option } from "commander";
import { omit } from "../base/lists.js";
import type { CountOptions, Kind } from "../index.js";
import type { ConstraintOptions } from "../problem/constraints/list.js";
import { kindsFor } from "../problem/problem.js";
import { GRAPH_FORMATS } from "../read/graph/read.js";
import { usageError } from "./io.js";

export type BoardFlags = Pick<CountOptions, "piece" | "topology" | "holes" | "graph"> & { json?: boolean };

export interface KindFlags {
  closed?: boolean;
  open?: boolean;
}

/** Text that is no number goes on as it is, for the library to refuse. */
export const numeric = (text: string): number | string =>
  /^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/.test(text.trim()) ? Number(text) : text;

export const formatFlag = (description: string, formats: readonly string[]): Option =>
  new Option("--format <format>", description).choices(formats).conflicts("json");

export const withPieceFlags = (command: Command): Command =>
  command
    .optionsGroup("The board:")
    .option("--piece <piece>", "knight, king, queen, camel and others; a leap A,B; or a sum, as in knight+wazir")
    .option("--topology <shape>", "plane, cylinder or torus");

export const withBoardFlags = (command: Command): Command =>
  withPieceFlags(command).option("--holes <chars>", "the characters that are holes in a file of a board or of clues");

/** For the commands that also take a graph. */
export const withGraphFlags = (command: Command): Command =>
  withBoardFlags(command)
    .optionsGroup("A graph's file:")
    .option("--graph <format>", GRAPH_FORMATS.join(", "))
    .option("--arcs", "read each pair as a one-way arc")
    .option("--no-arcs", "read each pair as an edge, though only some are given both ways")
    .option("--header", "skip the first row, which holds headings or sizes")
    .option("--no-header", "read the first row as an edge")
    .option("--columns <a,b[,w]>", "read an edge's ends and weight from these columns, by heading or number")
    .option("--separator <name>", "cut rows at a blank, tab, comma, semicolon or bar")
    .option("--labels", "each list of neighbours starts with its own vertex")
    .option("--no-labels", "line i lists the neighbours of vertex i");

const COMMAND_FLAGS = [
  "closed",
  "open",
  "json",
  "quiet",
  "format",
  "svg",
  "estimate",
  "prepare",
  "out",
  "constraintFiles",
] as const;

/** Without those that the command itself acts on. The library refuses any other that it does not know. */
export const libraryFlags = <Flags extends object>(flags: Flags): Omit<Flags, (typeof COMMAND_FLAGS)[number]> =>
  omit(flags as Flags & Record<(typeof COMMAND_FLAGS)[number], unknown>, ...COMMAND_FLAGS) as Flags;

/** For a flag that may be given many times. */
export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Commander would keep the last value alone. */
export function refuseRepeats(command: Command): void {
  const given = new Set<string>();
  for (const option of command.options.filter(({ parseArg }) => parseArg !== repeatable)) {
    command.on(`option:${option.name()}`, () => {
      if (given.has(option.attributeName())) throw usageError(`${option.long} is given twice: give it once`);
      given.add(option.attributeName());
    });
  }
}

export const withConventionFlags = (command: Command): Command =>
  withDirectionFlags(command).option(
    "--distinct",
    "count tours as one if a rotation, reflection or other symmetry maps one to the other",
  );

export const withResourceFlags = (command: Command): Command =>
  command
    .option("--threads <n>", "use that many threads; the default is every core", numeric)
    .option("--memory <size>", "use at most this much memory, such as 8G; the default is 3/4 of what is free");

export const withExamples = (command: Command, ...examples: string[]): Command =>
  command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  tourcount ${example}`).join("\n")}`);

export function kindOf({ closed, open }: KindFlags): Kind | undefined {
  if (closed && open) throw usageError("--closed cannot be used with --open: choose one");
  return closed ? "closed" : open ? "open" : undefined;
}

export const kindsOf = (flags: KindFlags & ConstraintOptions & Pick<CountOptions, "byStart">): Kind[] =>
  kindsFor({ ...flags, kind: kindOf(flags) });

export const withDirectionFlags = (command: Command): Command =>
  command
    .option("--directed", "take each cycle in both directions")
    .option("--undirected", "take a path and its reverse as one");

export const withKindFlags = (command: Command): Command =>
  command
    .option("--closed", "take closed tours: cycles, each once")
    .option("--open", "take open tours: all paths, from each end, even those that could close");

export const withWeightFlags = (command: Command): Command =>
  command
    .option("--weight <weight>", "weigh tours: given (by a graph's file), step:DR,DC, angle:DEG or turns")
    .option("--least", "keep only the tours of the least weight")
    .option("--most", "keep only the tours of the most weight");
