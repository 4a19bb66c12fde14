// The one conversion from plans of format versions 1 and 2. They had no formula: each part carried a factor and labels,
// and a count with its tallies was one number, with each in so many of its bits.

import { withoutPausing } from "../../base/events.js";
import { bigSum, chunks, groupBy, lanesOf, range } from "../../base/lists.js";
import { graphOfBoard } from "../../board/labelled-graph.js";
import { boardOf } from "../../board/notation.js";
import type { Counts, Part } from "../../engine/engine.js";
import { cycleGraphOf } from "../../engine/multipath/cycle-graph.js";
import { briefCount } from "../../engine/multipath/cycles.js";
import { noDemands } from "../../graph/demands.js";
import type { Edge } from "../../graph/graph.js";
import type { Term } from "../../graph/term.js";
import { Workspace } from "../../host/workspace.js";
import { inferredCount } from "../../measure/by-edge.js";
import { fixedToursOf } from "../../measure/distinct.js";
import { type Answer, formulaOf, sumOf, type Unknown } from "../../measure/formula.js";
import { bySymmetry } from "../../measure/subgroups.js";
import { constraintsIn } from "../../problem/constraints/list.js";
import { type Plan, widthOfPart } from "../../run/plan.js";

interface OldPart extends Omit<Part, "term"> {
  term?: Term;
  puzzle?: { successors: number[][]; isClosed: boolean; isDirected: boolean; forced: Edge[]; barred: Edge[] };
  /** Its count, times this, is added to each of its labels, and as often to the total. */
  times: number | string;
  labels: string[];
  /** Whether its labels share its count instead, and whether it is no part of the total. */
  isPooled?: true;
  isAside?: true;
  lanes?: { bits: number; tallies: { labels: string[]; pool: number; times: number }[] };
}

interface OldPlan extends Pick<Plan, "problem" | "engine" | "symmetry"> {
  parts: OldPart[];
  divisor: number;
  reason?: string;
  /** Labels are the names of these symmetries, the cells of this grid, or the classes of these moves. */
  group?: string[];
  startGrid?: [number, number];
  moveTable?: { moves: [from: string, to: string, kind: number][]; inferred: [kind: number, vertex: string][] };
  symmetries?: number;
}

type OldNumber = Unknown<Term>;

function termOf({ term, puzzle }: OldPart): Term {
  if (!puzzle) return { ...(term as Term) };
  const { successors, isClosed, isDirected, forced, barred } = puzzle;
  const arcs = successors.flatMap((heads, tail) => heads.map((head): Edge => [tail, head]));
  return {
    order: successors.length,
    edges: arcs.filter(([tail, head]) => isDirected || tail < head),
    ends: isClosed ? [] : [range(successors.length)],
    numbering: { clues: [], sequence: [], forced, isDirected, closings: barred },
  };
}

function edgesIn(
  { moves, inferred }: NonNullable<OldPlan["moveTable"]>,
  total: OldNumber,
  labelled: (label: number) => OldNumber,
): Answer<OldNumber>["byEdge"] {
  const known = new Map<number, OldNumber>();
  const countOf = (kind: number): OldNumber => known.get(kind) ?? labelled(kind);
  for (const [kind, vertex] of inferred) {
    const kinds = moves.filter(([from, to]) => from === vertex || to === vertex).map(([, , own]) => own);
    const others = kinds.filter((own) => own !== kind);
    known.set(kind, inferredCount(total, others.map(countOf), kinds.length - others.length));
  }
  return moves.map(([from, to, kind]) => ({ from, to, count: countOf(kind) }));
}

const MOST_NODES = 3e6;

/** The cycles with two mirrors had no part, and were searched for at the end. Undefined if they are too many. */
function kindsOfSymmetry(
  { problem }: OldPlan,
  fixedBy: Record<string, OldNumber>,
): Record<string, OldNumber> | undefined {
  const graph = graphOfBoard(boardOf(problem));
  const group = graph.symmetries();
  const termsFixedBy = fixedToursOf({ graph, demands: noDemands(problem.kind) }, group);
  let isKnown = true;
  const kinds = bySymmetry(group, fixedBy, (members) => {
    const counts = termsFixedBy(members).map(({ term }) =>
      withoutPausing(briefCount(cycleGraphOf(term), new Workspace(), MOST_NODES)),
    );
    isKnown &&= !counts.includes(undefined);
    return { addends: [], divisor: 1n, constant: bigSum(counts.map((count) => count ?? 0n)) };
  });
  return isKnown ? kinds : undefined;
}

export function convertedPlan(old: OldPlan): Plan {
  const { problem, engine, symmetry, reason, group, startGrid, moveTable, symmetries } = old;
  const terms = old.parts.map(termOf);
  const shares = old.parts.flatMap((part, index) =>
    [{ ...part, pool: part.isPooled ? part.labels.length : 1 }, ...(part.lanes?.tallies ?? [])].flatMap(
      ({ labels, pool, times }, place) => {
        const each = sumOf([[{ source: terms[index], place }, BigInt(times)]], BigInt(pool));
        return labels.map((label) => ({ label, each }));
      },
    ),
  );
  const byLabel = groupBy(shares, ({ label }) => label);
  const labelled = (label: string | number): OldNumber =>
    sumOf((byLabel.get(String(label)) ?? []).map(({ each }) => [each, 1n]));
  const count: OldNumber = {
    addends: old.parts.map(({ times, labels, isPooled, isAside }, index) => [
      { source: terms[index], place: 0 },
      isAside ? 0n : BigInt(times) * BigInt(isPooled ? 1 : Math.max(1, labels.length)),
    ]),
    divisor: BigInt(old.divisor),
    // Version 2 rounded large factors, by less than half of the divisor in all.
    isRounded: old.parts.some(({ times }) => typeof times === "number" && !Number.isSafeInteger(times)) || undefined,
  };
  const fixedBy = group && Object.fromEntries(group.map((name) => [name, labelled(name)]));
  const isPlain = !reason && constraintsIn(problem).every(([key]) => key === "strict");
  const answer: Answer<OldNumber> = {
    count,
    reason,
    fixedBy,
    bySymmetry: fixedBy && isPlain ? kindsOfSymmetry(old, fixedBy) : undefined,
    byStart: startGrid && chunks(range(startGrid[0] * startGrid[1]).map(labelled), startGrid[1]),
    symmetries,
    byEdge: moveTable && edgesIn(moveTable, count, labelled),
  };
  const measure = startGrid
    ? "byStart"
    : moveTable
      ? "byEdge"
      : problem.convention === "distinct"
        ? "distinct"
        : "total";
  const parts = old.parts.map((part, index) => ({ ...part, term: terms[index] }));
  return { problem, measure, engine, symmetry, parts, formula: formulaOf(answer, terms)[0] };
}

/** A part's numbers, from what was stored for it. Undefined if that cannot be them. */
export function countsOfPart(plan: Plan & { toJSON?(): OldPlan }, part: number, stored: Counts): Counts | undefined {
  const width = widthOfPart(plan.parts[part]);
  if (plan.parts[part].term.weights ? stored.length % 2 === 1 : stored.length === width) return stored;
  const lanes = plan.toJSON?.().parts[part].lanes;
  return lanes && stored.length === 1 ? lanesOf(stored[0], width, lanes.bits) : undefined;
}
