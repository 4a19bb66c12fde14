import { badInput, oneOf } from "../../base/errors.js";
import { dashed } from "../../base/mentions.js";
import { TEXT } from "../../base/options.js";
import { FLAT_SYMMETRIES, flatSymmetryOf, isFlat } from "../../board/symmetry.js";
import type { Constraint } from "./constraint.js";

export const INVARIANT: Constraint<string, string> = {
  subject: "symmetry",
  option: TEXT,
  flag: {
    value: "symmetry",
    help: "keep only tours that this symmetry leaves unchanged: half-turn, quarter-turn, left-right-mirror, ...",
  },
  read(input, { graph: { board, words } }) {
    const names = FLAT_SYMMETRIES.map(dashed);
    const name = oneOf("invariant", dashed(input), names);
    if (!isFlat(board)) throw badInput("`invariant` needs a flat board, whose turns and mirrors have names");
    const turn = flatSymmetryOf(board, FLAT_SYMMETRIES[names.indexOf(name)]);
    const fields = { invariant: name };
    if (!turn) {
      const contradiction = `the ${words.whole} itself has no ${name}`;
      return {
        demands: { contradiction },
        fields,
        breachBy: () => `the ${words.whole} has no ${name}`,
        isKeptBy: () => true,
      };
    }
    return {
      demands: turn.some((to, from) => to !== from) ? { symmetry: turn } : {},
      fields,
      breachBy({ moves, makes, nameOf }) {
        const lone = moves().find(([a, b]) => !makes([turn[a], turn[b]]));
        return lone && `it has the ${words.edge} ${lone.map(nameOf).join(" to ")}, but not its image under the ${name}`;
      },
      isKeptBy: (image) => turn.every((twin, vertex) => image[twin] === turn[image[vertex]]),
    };
  },
  inWords: (name) => `unchanged by the ${name}`,
};
