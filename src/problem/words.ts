// What a count counts, in words.

import { type BoardFields, boardInWords } from "../board/notation.js";
import { pieceInWords } from "../board/piece.js";
import type { Kind } from "../graph/demands.js";
import { constraintsIn } from "./constraints/list.js";
import type { Convention, ProblemFields } from "./problem.js";
import { weighingInWords } from "./weighing.js";

const MEANINGS: Record<Kind, Record<Convention, string>> = {
  closed: {
    undirected: "cycles, each once whatever its start or direction",
    directed: "cycles, each in both directions",
    distinct: "cycles up to rotations and reflections",
  },
  open: {
    directed: "paths from each end",
    undirected: "a path and its reverse as one",
    distinct: "undirected paths up to rotations and reflections",
  },
};

/** "closed knight's tour", or "Hamiltonian cycle". */
export const tourNoun = ({ graph, piece }: BoardFields, kind: Kind): string =>
  graph ? `Hamiltonian ${kind === "closed" ? "cycle" : "path"}` : `${kind} ${pieceInWords(piece)}'s tour`;

function meaningOf(problem: ProblemFields): string {
  const { kind, convention, graph, board, topology } = problem;
  const tours = kind === "closed" ? "cycles" : "paths";
  if (convention === "distinct" && (graph || topology !== "plane" || board.split("x").length > 2))
    return `${tours} up to every symmetry of the ${graph ? "graph" : "moves"}`;
  if (problem.clues) return "numberings";
  if (graph?.arcs) return `${tours} along its arcs, each once`;
  const hasDirection = constraintsIn(problem).some(([, { conflicts }]) => conflicts?.directed);
  if (kind === "open" && convention === "directed" && hasDirection) return "directed paths";
  const isMisleading = graph && kind === "closed" && convention === "directed";
  return MEANINGS[kind][convention] + (isMisleading ? "; the graph was read as undirected: see `arcs`" : "");
}

/** These follow the number. */
export function problemInWords(problem: ProblemFields, count?: bigint): string {
  const { kind } = problem;
  const tours = tourNoun(problem, kind) + (count === 1n ? "" : "s");
  const limits = constraintsIn(problem).map(([key, { inWords }]) => (inWords ? ` ${inWords(problem[key], kind)}` : ""));
  const [apart, included] = problem.graph
    ? ["adjacent", "those that could close"]
    : ["a move apart", "re-entrant ones"];
  const reentry = problem.strict ? `, ends not ${apart}` : `, ${included} included`;
  return `${tours} of ${boardInWords(problem)}${limits.join("")}${weighingInWords(problem)} (${meaningOf(problem)}${kind === "open" ? reentry : ""})`;
}
