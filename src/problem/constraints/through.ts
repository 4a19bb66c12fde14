import { badInput } from "../../base/errors.js";
import { inWords } from "../../base/lists.js";
import { listOf, option } from "../../base/options.js";
import type { PathInput } from "../../board/notation.js";
import { movesAlong } from "../../graph/graph.js";
import { keepsMoves } from "../../graph/reduce.js";
import type { Constraint } from "./constraint.js";
import { isPath, readRun } from "./squares.js";

export const THROUGH: Constraint<readonly PathInput[], string[][]> = {
  subject: "moves",
  option: option('a list of runs, such as [["a1", "c2"]]', listOf(isPath)),
  flag: { value: "squares", help: "make this run of moves, either way: a1,c2,b4; repeat it for more", repeats: true },
  read(input, { graph }) {
    const runs = input.map((run) => readRun(graph, run, "through", true));
    if (runs.some(({ length }) => length < 2))
      throw badInput(`\`through\` needs two ${graph.words.vertices} or more in each run`);
    const forced = runs.flatMap(movesAlong);
    return {
      demands: { forced },
      fields: runs.length > 0 ? { through: runs.map((run) => run.map(graph.nameOf)) } : {},
      breachBy({ makes, nameOf }) {
        const missed = forced.find((move) => !makes(move));
        return missed && `it lacks the ${graph.words.edge} ${missed.map(nameOf).join(" to ")}`;
      },
      isKeptBy: (image) => keepsMoves(image, forced, Boolean(graph.successors)),
    };
  },
  inWords: (runs) => `through ${inWords(runs.map(String))}`,
};
