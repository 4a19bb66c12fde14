import { badInput } from "../../base/errors.js";
import type { PathInput, SquareInput } from "../../board/notation.js";
import type { Constraint } from "./constraint.js";
import { FIXES_DIRECTION, FIXES_START, NAMES_AN_END } from "./constraint.js";
import { beginningWith } from "./prefix.js";
import { readRun, SQUARE } from "./squares.js";

export const FROM: Constraint<SquareInput, string> = {
  subject: "ends",
  option: SQUARE,
  flag: { value: "square", help: "start there: a1, (row,col) from 0, or a corner such as top-left" },
  conflicts: { ...NAMES_AN_END, ...FIXES_DIRECTION, ...FIXES_START },
  suitsPaths: true,
  read(input, setting) {
    const { graph, options } = setting;
    const start = graph.vertexAt(input, "from");
    if (options.prefix === undefined) return beginningWith([start], setting);
    const [first] = readRun(graph, options.prefix as PathInput, "prefix");
    if (first === start) return undefined;
    throw badInput(`\`from\` ${graph.nameOf(start)} disagrees with \`prefix\`, which starts at ${graph.nameOf(first)}`);
  },
  inWords: (name) => `from ${name}`,
};
