// Graphs as a stranger's file would give them: in no helpful order, and with no board to lean on.

import { seededRandom, shuffled } from "../src/base/random.js";
import { lcf, namedGraph } from "../src/compare/graphs.js";
import { edgesOf } from "../src/graph/graph.js";
import { moveGraph } from "../src/index.js";
import { duration } from "../src/render/figures.js";
import { sideBySide, table, tourcount } from "./measure.js";

type Edges = Iterable<readonly unknown[]>;

const boardEdges = (board: string, piece: string): Edges => edgesOf(moveGraph({ board, piece }).neighbours);

const GRAPHS: [string, Edges][] = [
  ["the 5-cube", namedGraph("hypercube:5")?.edges ?? []],
  ["the Foster graph", lcf([17, -9, 37, -37, 9, -17], 15)],
  ["the 14x14 grid", boardEdges("14x14", "wazir")],
  ["the knight's graph of 7x8", boardEdges("7x8", "knight")],
];

/** Vertices are numbered as they first appear, so shuffling the lines shuffles them. */
const shuffledList = (edges: Edges): string =>
  shuffled([...edges], seededRandom(1))
    .map((edge) => edge.join(" "))
    .join("\n");

export function shuffledGraphs(rounds: number): string {
  const rows = GRAPHS.map(([name, edges]) => {
    const [run] = sideBySide([tourcount("count - --graph edges --closed --quiet", shuffledList(edges))], rounds);
    return [name, run.stdout, duration(run.seconds)];
  });
  return table(["graph", "Hamiltonian cycles", "time"], rows);
}
