// Two players move one piece in turn, never to a used square, and whoever cannot move loses. The mover wins
// exactly when every maximum matching of what is left covers the piece's square: by moving along the matching.

import { badInput } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import type { OptionsOf } from "../../base/options.js";
import { SWITCH } from "../../base/options.js";
import { requireUndirected } from "../../board/labelled-graph.js";
import type { BoardFields } from "../../board/notation.js";
import { maximumMatching } from "../../graph/matching.js";
import { readRun, SQUARES } from "../../problem/constraints/squares.js";
import { GRAPH_OPTIONS, parseGraph } from "../../read/input.js";

export const DUEL_OPTIONS = {
  ...GRAPH_OPTIONS,
  /** The squares used so far. The piece stands on the last. */
  prefix: SQUARES,
  /** With a prefix: also give the matching that proves who wins. */
  matching: SWITCH,
};

export type DuelOptions = OptionsOf<typeof DUEL_OPTIONS>;

export interface DuelResult extends BoardFields {
  /** Without a prefix: the squares from which the player who moves first wins, of `squares` in all. */
  winningStarts?: string[];
  squares: number;
  /** With a prefix: whether the player to move wins, and a move that does it (null if none does). */
  moverWins?: boolean;
  move?: string | null;
  /** Pairs of squares. The winner always moves from one of a pair to the other. */
  matching?: [string, string][];
}

const MOST_SQUARES = 250_000;

export function duel(options: DuelOptions): DuelResult {
  if (options.matching && options.prefix === undefined) throw badInput("matching proves a position: give a prefix");
  const graph = parseGraph(options, { job: "duel", vertices: MOST_SQUARES });
  requireUndirected(graph, "duel");
  const { neighbours, order, nameOf } = graph;
  const path = options.prefix === undefined ? [] : readRun(graph, options.prefix, "prefix");
  const matchingWithout = (gone: number[]): ReturnType<typeof maximumMatching> => {
    const used = new Set(gone);
    return maximumMatching(
      neighbours.map((others, vertex) => (used.has(vertex) ? [] : others.filter((other) => !used.has(other)))),
    );
  };
  const { mates, avoidable } = matchingWithout(path.slice(0, -1));

  const fields = { ...graph.fields, squares: order };
  const head = path.at(-1);
  if (head === undefined) {
    return {
      ...fields,
      winningStarts: range(order)
        .filter((vertex) => !avoidable.has(vertex))
        .map(nameOf),
    };
  }
  const moverWins = !avoidable.has(head);
  const result = { ...fields, moverWins, move: moverWins ? nameOf(mates[head]) : null };
  if (!options.matching) return result;
  const proof = moverWins ? mates : matchingWithout(path).mates;
  const firsts = range(order).filter((vertex) => proof[vertex] > vertex);
  return { ...result, matching: firsts.map((vertex) => [nameOf(vertex), nameOf(proof[vertex])]) };
}
