import type { SquareInput } from "../../board/notation.js";
import type { Constraint } from "./constraint.js";
import { FIXES_DIRECTION, keepsEach, NAMES_AN_END } from "./constraint.js";
import { SQUARE } from "./squares.js";

export const TO: Constraint<SquareInput, string> = {
  subject: "ends",
  option: SQUARE,
  flag: { value: "square", help: "end there" },
  conflicts: { ...NAMES_AN_END, ...FIXES_DIRECTION },
  suitsPaths: true,
  read(input, { graph, kind }) {
    const to = graph.vertexAt(input, "to");
    const comesHome = (path: readonly number[]): boolean => kind === "closed" && path[0] === to;
    return {
      demands: { to },
      fields: { to: graph.nameOf(to) },
      breachBy: ({ path, nameOf }) =>
        path.at(-1) === to || comesHome(path)
          ? undefined
          : `it ends at ${nameOf(path[path.length - 1])}, not ${nameOf(to)}`,
      isKeptBy: keepsEach([to]),
    };
  },
  inWords: (name) => `to ${name}`,
};
