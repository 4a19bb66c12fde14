// A graph together with the way that its user names things: a board, with its squares in reading order, or a graph from a file.

import { badInput, overLimit } from "../base/errors.js";
import type { Pausable } from "../base/events.js";
import { withoutPausing } from "../base/events.js";
import { grouped } from "../base/grouped.js";
import { lazy, range } from "../base/lists.js";
import type { Graph, Vocabulary } from "../graph/graph.js";
import type { Scale } from "../graph/weights.js";
import type { Board } from "./board.js";
import { isMove, mostMoves, movesFrom, numberingOf, squareCount } from "./board.js";
import type { BoardFields, Square, SquareInput } from "./notation.js";
import { boardFields, nameOf, parseSquare, squareOf } from "./notation.js";
import { pieceInWords } from "./piece.js";
import { scansOf } from "./scan.js";
import { symmetriesOf } from "./symmetry.js";

/** A vertex as a tour lists it: a board's square, or the name that a graph gives it. */
export type Place = Square | string;

export interface LabelledGraph extends Graph {
  readonly board?: Board;
  readonly fields: BoardFields;
  /** For messages: "6x8". */
  readonly name: string;
  /** `key` is the option to name if the input is no vertex. */
  vertexAt(input: SquareInput, key: string): number;
  placeOf(vertex: number): Place;
  /** A result by vertex is a grid of these many rows and columns, with each vertex in its cell. */
  readonly grid: [rows: number, cols: number];
  cellOf(vertex: number): number;
  /** The weights that its file gave, if they were wanted. */
  readonly scale?: Scale;
  /** Builds the graph's neighbours with pauses, where using them would do it all at once. */
  build?(): Pausable<void>;
}

export interface BoardGraph extends LabelledGraph {
  readonly board: Board;
  /** -1 for a hole. */
  vertexOf(cell: number): number;
}

const SQUARES_A_PAUSE = 4096;
const MOST_MOVES = 4e7;
/** Many tours of one board share its squares, which are most of their size. */
const MOST_SHARED_SQUARES = 100_000;

const boardWords = ({ piece }: Board): Vocabulary => ({
  whole: "board",
  vertex: "square",
  vertices: "squares",
  edge: "move",
  anEdge: `a ${pieceInWords(piece)}'s move`,
  adjacent: "a move apart",
  tour: "tour",
});

export function graphOfBoard(board: Board): BoardGraph {
  const numbering = lazy(() => numberingOf(board));
  const isWhole = board.holes.size === 0;
  const cellOf = (vertex: number): number => (isWhole ? vertex : numbering().cells[vertex]);
  const vertexOf = (cell: number): number => (isWhole ? cell : numbering().vertices[cell]);
  const order = squareCount(board);
  const neighbours: number[][] = [];
  const squares: Square[] = [];
  function* build(): Pausable<void> {
    if (order * mostMoves(board) > MOST_MOVES) {
      throw overLimit(`a ${pieceInWords(board.piece)} has too many moves on ${board.size}: the limit is 40 million`);
    }
    while (neighbours.length < order) {
      const moves = movesFrom(board, cellOf(neighbours.length));
      if (neighbours.push(isWhole ? moves.slice() : moves.map(vertexOf)) % SQUARES_A_PAUSE === 0) yield;
    }
  }
  return {
    order,
    get neighbours() {
      withoutPausing(build());
      return neighbours;
    },
    words: boardWords(board),
    hasEdge: (a, b) => isMove(board, cellOf(a), cellOf(b)),
    nameOf: (vertex) => nameOf(board, cellOf(vertex)),
    symmetries: lazy(() => symmetriesOf(board, numbering())),
    scans: () => scansOf(board, numbering()),
    board,
    fields: boardFields(board),
    name: board.size,
    vertexAt: (input, key) => vertexOf(parseSquare(board, input, key)),
    placeOf(vertex) {
      if (order > MOST_SHARED_SQUARES) return squareOf(board, cellOf(vertex));
      squares[vertex] ??= squareOf(board, cellOf(vertex));
      return squares[vertex];
    },
    grid: [board.layers * board.rows, board.cols],
    cellOf,
    vertexOf,
    build,
  };
}

export function requireAtMost(graph: LabelledGraph, mostVertices: number, job: string): void {
  if (graph.order <= mostVertices) return;
  const [has, most] = [graph.order, mostVertices].map(grouped);
  throw overLimit(`${graph.name} has ${has} ${graph.words.vertices}, and ${job} takes ${most} at most`);
}

/** For a result by vertex, which of a graph must say which is which. */
export const fieldsWithNames = ({ fields, order, nameOf }: LabelledGraph): BoardFields =>
  fields.graph ? { ...fields, graph: { ...fields.graph, names: range(order).map(nameOf) } } : fields;

export function requireUndirected(graph: Graph, job: string): void {
  if (graph.successors)
    throw badInput(`${job} does not take \`arcs\`, or a directed graph: add \`arcs: false\` to take its arcs as edges`);
}
