import type { PathInput } from "../../board/notation.js";
import type { Condition, Constraint, Setting } from "./constraint.js";
import { FIXES_DIRECTION, FIXES_START, FIXES_STEPS, keepsEach } from "./constraint.js";
import { readRun, SQUARES } from "./squares.js";

/** A prefix of one is a start, which a cycle has only if its steps are numbered. */
export function beginningWith(prefix: number[], { graph, kind, options }: Setting): Condition {
  const names = prefix.map(graph.nameOf);
  const hasStart = kind === "open" || options.clues !== undefined;
  return {
    demands: { prefix },
    fields: prefix.length > 1 ? { prefix: names } : hasStart ? { from: names[0] } : {},
    breachBy({ path, nameOf }) {
      const step = prefix.findIndex((vertex, index) => path[index] !== vertex);
      if (step < 0) return undefined;
      return `${step === 0 ? "it starts at" : `its step ${step + 1} is`} ${nameOf(path[step])}, not ${nameOf(prefix[step])}`;
    },
    isKeptBy: keepsEach(prefix),
  };
}

export const PREFIX: Constraint<PathInput, string[]> = {
  subject: "ends",
  option: SQUARES,
  flag: { value: "squares", help: "start with these squares: a1,c2,b4" },
  conflicts: { ...FIXES_DIRECTION, ...FIXES_STEPS, ...FIXES_START },
  read: (input, setting) => beginningWith(readRun(setting.graph, input, "prefix"), setting),
  inWords: (names, kind) => `${kind === "open" ? "starting with" : "containing"} ${names.join()}`,
};
