// From what a user gives to the arena that it names.

import { badInput, quote } from "../base/errors.js";
import type { NamedGraph } from "../graph/formats/named-graph.js";
import type { GraphData, GraphFormat } from "../graph/formats/read.js";
import { graphFormatOf, graphFromData, readGraph } from "../graph/formats/read.js";
import type { Arena } from "./arena.js";
import { arenaOf } from "./arena.js";
import type { BoardOptions } from "./board.js";
import { parseBoard } from "./board.js";
import { arenaOfGraph } from "./graph-arena.js";
import type { Square } from "./notation.js";
import { looksLikeSize } from "./size.js";

export interface ArenaOptions extends Partial<BoardOptions> {
  /** A graph, in place of `board`. Or the format of the graph that `board` holds, where its header or name does not say. */
  graph?: GraphData | GraphFormat;
}

/** The vertices of a tour are names if the options say that it is of a graph. */
export type PlaceFor<Options> = Options extends { graph: GraphData | GraphFormat } ? string : Square;

function namedGraphIn({ board, graph }: ArenaOptions): NamedGraph | undefined {
  if (typeof graph === "object" && graph !== null) {
    if (board !== undefined) throw badInput("give a board or a graph, not both");
    return graphFromData(graph);
  }
  const format = graph ?? (typeof board === "string" ? graphFormatOf(board) : undefined);
  if (format === undefined || typeof board !== "string") return undefined;
  if (looksLikeSize(board)) throw badInput(`--graph names the format of a file, and ${quote(board)} is a board's size`);
  return readGraph(board, format);
}

export function parseArena(options: ArenaOptions): Arena {
  const named = namedGraphIn(options ?? {});
  if (!named) return arenaOf(parseBoard(options as BoardOptions));
  const needsBoard = (["piece", "topology", "holes"] as const).find((name) => options[name] !== undefined);
  if (needsBoard) throw badInput(`--${needsBoard} needs a board, not a graph`);
  return arenaOfGraph(named);
}
