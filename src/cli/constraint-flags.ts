// A flag for each constraint in the one list of them.

import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { dashed } from "../base/mentions.js";
import { MOST_BYTES } from "../base/text.js";
import type { Subject } from "../problem/constraints/constraint.js";
import { CONSTRAINTS } from "../problem/constraints/list.js";
import { repeatable } from "./flags.js";
import { textOf } from "./input.js";

/** The library takes a file's text, and never its name. The names are kept as `constraintFiles`. */
async function readFiles(command: Command): Promise<void> {
  const files: string[] = [];
  for (const [key, { flag }] of CONSTRAINTS) {
    const value: string | undefined = command.getOptionValue(key);
    if (value === undefined || !flag.isInline || (flag.isInline(value) && !existsSync(value))) continue;
    command.setOptionValue(key, `${await textOf(value, MOST_BYTES.board)}\n`);
    files.push(value);
  }
  command.setOptionValue("constraintFiles", files);
}

/** Flags on a subject that the command refuses are left out of its help. The library says why it refuses them. */
export function withConstraintFlags(command: Command, ...refused: Subject[]): Command {
  for (const [key, { flag, subject }] of CONSTRAINTS) {
    const option = new Option(`--${dashed(key)}${flag.value ? ` <${flag.value}>` : ""}`, flag.help);
    command.addOption((flag.repeats ? option.argParser(repeatable) : option).hideHelp(refused.includes(subject)));
  }
  return command.hook("preAction", readFiles);
}
