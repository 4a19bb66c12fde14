// The ways to weigh a board's tours: by their moves of one step, or by the angles at which their moves meet.

import { badInput } from "../base/errors.js";
import { inWords, pairsOf, product, range, sum } from "../base/lists.js";
import { keyOfMove } from "../graph/graph.js";
import type { Scale } from "../graph/weights.js";
import { type Board, offsetsBetween } from "./board.js";
import type { LabelledGraph } from "./labelled-graph.js";
import { type Offset, pieceInWords } from "./piece.js";

const dot = (one: Offset, other: Offset): number => sum(range(3).map((axis) => one[axis] * other[axis]));

const cosineOf = (one: Offset, other: Offset): number => dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));

/** Between two moves from one square, to the nearest degree. */
const angleOf = (one: Offset, other: Offset): number =>
  Math.round((Math.acos(Math.max(-1, Math.min(1, cosineOf(one, other)))) * 180) / Math.PI);

const areParallel = (one: Offset, other: Offset): boolean =>
  range(3).every((axis) => one[axis] * other[(axis + 1) % 3] === other[axis] * one[(axis + 1) % 3]);

/** Gives a weight from the offsets that lead from a vertex to some others. All the ways to read those moves must agree. */
function weigherBy(
  graph: LabelledGraph,
  board: Board,
  weigh: (offsets: Offset[]) => boolean,
): (vertex: number, others: number[]) => number {
  const offsets = new Map<number, Offset[]>();
  const offsetsTo = (vertex: number, other: number): Offset[] => {
    const key = keyOfMove([vertex, other], true);
    if (!offsets.has(key)) offsets.set(key, offsetsBetween(board, graph.cellOf(vertex), graph.cellOf(other)));
    return offsets.get(key) as Offset[];
  };
  return (vertex, others) => {
    const ways = others.map((other) => offsetsTo(vertex, other));
    const [weight, ...rest] = product(ways).map(weigh);
    if (rest.every((own) => own === weight)) return Number(weight);
    const names = [vertex, others[ways.findIndex(({ length }) => length > 1)]].map(graph.nameOf);
    throw badInput(
      `\`weight\` is ambiguous on this ${board.topology}: the piece can go from ${names.join(" to ")} in two directions, which weigh differently`,
    );
  };
}

export function scaleByStep(graph: LabelledGraph, board: Board, step: Offset): Scale {
  const isStep = (offset: Offset): boolean => areParallel(offset, step) && dot(offset, offset) === dot(step, step);
  const isRide = (offset: Offset): boolean => areParallel(offset, step) && dot(step, step) > 0;
  if (!board.leaps.some(isStep) && !board.rides.some(isRide))
    throw badInput(`\`weight\` names a step that the ${pieceInWords(board.piece)} does not take`);
  const weigh = weigherBy(graph, board, ([offset]) => isStep(offset));
  return { decimals: 0, ofMove: ([from, to]) => weigh(from, [to]) };
}

function scaleByWedges(
  graph: LabelledGraph,
  board: Board,
  usual: number,
  counts: (one: Offset, other: Offset) => boolean,
): Scale {
  const weigh = weigherBy(graph, board, ([one, other]) => counts(one, other));
  return { decimals: 0, ofMove: () => 0, wedges: { usual, of: (one, vertex, other) => weigh(vertex, [one, other]) } };
}

export function scaleByAngle(graph: LabelledGraph, board: Board, degrees: number): Scale {
  // A rider may come and go along one line.
  const angles = new Set(pairsOf([...board.leaps, ...board.rides, ...board.rides]).map((pair) => angleOf(...pair)));
  if (!angles.has(degrees))
    throw badInput(
      `\`weight\` names an angle that the ${pieceInWords(board.piece)} never makes: it has ${inWords(
        [...angles].sort((a, b) => a - b),
        12,
      )}`,
    );
  return scaleByWedges(graph, board, 0, (one, other) => angleOf(one, other) === degrees);
}

export const scaleByTurns = (graph: LabelledGraph, board: Board): Scale =>
  scaleByWedges(graph, board, 1, (one, other) => !areParallel(one, other) || dot(one, other) > 0);
