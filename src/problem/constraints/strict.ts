import { SWITCH } from "../../base/options.js";
import type { Constraint } from "./constraint.js";

export const STRICT: Constraint<boolean, boolean> = {
  subject: "ends",
  option: SWITCH,
  flag: { help: "keep only paths whose ends are not a move apart" },
  conflicts: { closed: "a cycle's ends are a move apart" },
  suitsPaths: true,
  read: (_, { graph }) => ({
    demands: { strict: true },
    fields: { strict: true },
    breachBy({ path, nameOf }) {
      const [first, last] = [path[0], path[path.length - 1]];
      return graph.hasEdge(last, first)
        ? `${nameOf(last)} back to ${nameOf(first)} is ${graph.words.anEdge}`
        : undefined;
    },
    isKeptBy: () => true,
  }),
};
