import { badInput, quote } from "../../base/errors.js";
import { inWords } from "../../base/lists.js";
import { isText, option } from "../../base/options.js";
import type { NumberGrid } from "../../read/numbered-squares.js";
import { numberedSquares } from "../../read/numbered-squares.js";
import type { Constraint, Setting } from "./constraint.js";
import { FIXES_DIRECTION, FIXES_STEPS, keepsEach } from "./constraint.js";

type CluesInput = NumberGrid | Readonly<Record<string, number>>;

const CLUE = /([^=]+)=\s*([^\s,;]+)[\s,;]*/g;

const gridIn = (input: CluesInput): NumberGrid | undefined =>
  Array.isArray(input) || (isText(input) && !/^[^\n]*[^\s=+|-]\s*=\s*\d/m.test(input)) ? input : undefined;

/** Each vertex with its number, as it is written. */
function numbersIn(input: CluesInput, { graph, options }: Setting): [number, string][] {
  const grid = gridIn(input);
  if (grid !== undefined && !graph.board) throw badInput("`clues` needs names and numbers for a graph, as in A=1,B=5");
  if (grid !== undefined)
    return numberedSquares(graph, { key: "clues", grid }, isText(options.holes) ? options.holes : undefined);
  const rest = isText(input) && input.replace(CLUE, "").trim();
  if (rest) throw badInput(`\`clues\`: ${quote(rest)} has no number: write a1=1,c3=9`);
  const pairs = isText(input)
    ? [...input.matchAll(CLUE)].map(([, name, number]) => [name.trim(), number])
    : Object.entries(input);
  return pairs.map(([name, number]) => [graph.vertexAt(name, "clues"), String(number)]);
}

export const CLUES: Constraint<CluesInput, Record<string, number>> = {
  subject: "steps",
  option: option("numbered squares, such as a1=1,c3=9", (value) => isText(value) || value instanceof Object),
  flag: {
    value: "list|file",
    help: "visit squares at these steps: a1=1,c3=9, or a file with a grid",
    isInline: (value) => value.includes("="),
  },
  conflicts: { ...FIXES_DIRECTION, ...FIXES_STEPS, invariant: "a numbering is changed by every symmetry" },
  // A first line of 0 closed tours would look like "no solution".
  suitsPaths: true,
  gridIn,
  read(input, setting) {
    const { order, nameOf } = setting.graph;
    const steps = new Map<number, number>();
    for (const [vertex, number] of numbersIn(input, setting)) {
      const step = /^\d+$/.test(number) ? Number(number) - 1 : -1;
      if (step < 0 || step >= order)
        throw badInput(`\`clues\`: ${nameOf(vertex)} has ${quote(number)}, which is no number from 1 to ${order}`);
      if ((steps.get(vertex) ?? step) !== step) throw badInput(`\`clues\`: ${nameOf(vertex)} has two numbers`);
      steps.set(vertex, step);
    }
    if (steps.size === 0) throw badInput("`clues` has no number in it");
    const clues = [...steps].sort((a, b) => a[1] - b[1]);
    return {
      demands: { clues },
      fields: { clues: Object.fromEntries(clues.map(([vertex, step]) => [nameOf(vertex), step + 1])) },
      breachBy({ path, nameOf: written }) {
        const wrong = clues.find(([vertex, step]) => path[step] !== vertex);
        return wrong && `its step ${wrong[1] + 1} is ${written(path[wrong[1]])}, not ${written(wrong[0])}`;
      },
      isKeptBy: keepsEach([...steps.keys()]),
    };
  },
  inWords: (clues) =>
    `with ${inWords(
      Object.entries(clues).map((clue) => clue.join("=")),
      4,
    )}`,
};
