import { badInput } from "../../base/errors.js";
import { inWords } from "../../base/lists.js";
import { listOf, option } from "../../base/options.js";
import type { PathInput } from "../../board/notation.js";
import { movesAlong } from "../../graph/graph.js";
import { keepsMoves } from "../../graph/reduce.js";
import type { Constraint } from "./constraint.js";
import { isPath, readRun } from "./squares.js";

export const WITHOUT: Constraint<readonly PathInput[], string[][]> = {
  subject: "moves",
  option: option('a list of moves, such as [["a1", "c2"]]', listOf(isPath)),
  flag: { value: "move", help: "never make this move: a1,c2; repeat it for more", repeats: true },
  read(input, { graph }) {
    const { vertices, edge } = graph.words;
    const runs = input.map((move) => readRun(graph, move, "without"));
    if (runs.some(({ length }) => length !== 2))
      throw badInput(`\`without\` needs the two ${vertices} of one ${edge}: repeat it for more`);
    const barred = runs.flatMap(movesAlong);
    return {
      demands: { barred },
      fields: runs.length > 0 ? { without: runs.map((move) => move.map(graph.nameOf)) } : {},
      breachBy({ makes, nameOf }) {
        const made = barred.find(makes);
        return made && `it has the ${edge} ${made.map(nameOf).join(" to ")}`;
      },
      isKeptBy: (image) => keepsMoves(image, barred, Boolean(graph.successors)),
    };
  },
  inWords: (moves) => `without ${inWords(moves.map(String))}`,
};
