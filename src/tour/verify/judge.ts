// Judges one written tour by the reading that gets furthest, and refuses to judge on a guess.

import { badInput } from "../../base/errors.js";
import { mention } from "../../base/mentions.js";
import type { OptionsOf } from "../../base/options.js";
import { choice, isText, option, SWITCH } from "../../base/options.js";
import type { Board } from "../../board/board.js";
import type { BoardGraph, LabelledGraph } from "../../board/labelled-graph.js";
import { graphOfBoard } from "../../board/labelled-graph.js";
import type { BoardFields } from "../../board/notation.js";
import type { Kind } from "../../graph/demands.js";
import { closes, KINDS } from "../../graph/demands.js";
import type { Names } from "../../graph/fault.js";
import { firstFault } from "../../graph/fault.js";
import { shortestCycleOf } from "../../graph/graph.js";
import { constraintOptions } from "../../problem/constraints/list.js";
import { breachOf, type Problem, problemOn } from "../../problem/problem.js";
import { WEIGHT_OPTIONS } from "../../problem/weighing.js";
import { areEdges, walkAlong, waysToWalk } from "../../read/tour/edges.js";
import type { WrittenTour } from "../../read/tour/read.js";
import type { Reading } from "../../read/tour/reading.js";
import { weightFields } from "../tour.js";

export const REQUIREMENTS = {
  /** Read only these lines of the text, such as "4-8". */
  lines: option<string | number>("a range such as 4-8", (value) => isText(value) || Number.isInteger(value)),
  /** Require a closed tour. */
  closed: SWITCH,
  /** Hold a tour to the constraints as a path, without a move that would close it. */
  open: SWITCH,
  /** The same two by name, as `findTour` gives them. */
  kind: choice(KINDS),
  ...constraintOptions(),
  /** Also say what each tour weighs: as a cycle if it closes, unless it is held to be open. */
  weight: WEIGHT_OPTIONS.weight,
  /** Also give the squares that were read. */
  moves: SWITCH,
};

export type Requirements = OptionsOf<typeof REQUIREMENTS>;

export interface Verdict extends BoardFields {
  valid: boolean;
  /** Whether it is a tour whose last square is a move from its first. */
  closed: boolean;
  fault: string | null;
  faultKind: "not-a-tour" | "wrong-start" | "not-closed" | "constraint" | null;
  /** How the text was read, and the lines where this tour begins and ends. */
  reading: string;
  line: number;
  lastLine: number;
  /** If asked for: the names of the squares, up to the first fault. */
  moves?: string[];
  /** With `weight`: that option, and what a tour weighs. */
  weight?: string;
  tourWeight?: number;
}

/** A path through a graph, as some text gives it. A step that is no vertex says why. */
interface Attempt extends Pick<Reading, "words" | "fault"> {
  graph: LabelledGraph;
  steps: (number | string)[];
  names: Names;
}

/** The same with each vertex once, and whether the text goes back to the first. */
interface Walk extends Attempt {
  returns?: boolean;
  isOfEdges?: boolean;
}

function walkOf(attempt: Attempt): Walk {
  const { graph, steps, names } = attempt;
  if (attempt.fault) return attempt;
  // Only a list that is longer than a tour is worth a look for repeats.
  if (steps.length <= graph.order || !areEdges(steps)) {
    const returns = steps.length > shortestCycleOf(graph) && steps[0] === steps.at(-1);
    return returns ? { ...attempt, steps: steps.slice(0, -1), returns } : attempt;
  }
  const words = `${attempt.words}, two for each ${graph.words.edge}`;
  const stray = steps.findIndex((step) => typeof step === "string");
  if (stray >= 0) return { ...attempt, words, fault: { step: 0, text: `${names.step(stray)} ${steps[stray]}` } };
  const walk = walkAlong(steps as number[], graph, names);
  if ("text" in walk) return { ...attempt, words, fault: walk };
  return {
    graph,
    words,
    steps: walk.places.map((place) => steps[place]),
    names: { ...names, step: (step) => names.step(walk.places[step]) },
    returns: walk.isCycle,
    isOfEdges: true,
  };
}

const parsed = new WeakMap<Requirements, Problem>();

function problemFor(graph: LabelledGraph, options: Requirements): Problem {
  const known = parsed.get(options);
  const problem = known?.graph === graph ? known : problemOn(graph, options);
  parsed.set(options, problem);
  return problem;
}

/** Unless the options say which, a tour that closes may meet the constraints as a path or as a cycle. */
function breachIn(walk: Walk, options: Requirements, isClosed: boolean): ReturnType<typeof breachOf> {
  const { graph, steps, names } = walk;
  const problem = problemFor(graph, options);
  const kinds: Kind[] = isClosed ? (options.kind ? [options.kind] : ["open", "closed"]) : ["open"];
  const paths = walk.isOfEdges
    ? waysToWalk(steps as number[], Boolean(walk.returns), graph, problem.demands)
    : [steps as number[]];
  const breaches = kinds.flatMap((kind) => paths.map((path) => breachOf(problem, path, kind, names.vertex)));
  return breaches.includes(undefined) ? undefined : breaches[0];
}

/** The verdict, and how far the attempt got. */
export function judge(
  given: Attempt,
  { line, lastLine }: Pick<Verdict, "line" | "lastLine">,
  options: Requirements,
): [Verdict, number] {
  const attempt = walkOf(given);
  const { graph, steps, names } = attempt;
  const fault = attempt.fault ?? firstFault(graph, steps, names);
  const path = steps as number[];
  const closed = !fault && closes(graph, path);
  const sound = options.moves && { moves: path.slice(0, attempt.fault ? 0 : fault?.step).map(graph.nameOf) };
  const verdict = (faultKind: Verdict["faultKind"], text: string | null, progress: number): [Verdict, number] => [
    {
      valid: !faultKind,
      ...graph.fields,
      closed,
      fault: text,
      faultKind,
      reading: attempt.words,
      line,
      lastLine,
      ...sound,
      ...(!fault &&
        weightFields(problemFor(graph, options), path, closed && options.kind !== "open" ? "closed" : "open")),
    },
    progress,
  ];
  if (fault) return verdict("not-a-tour", fault.text, fault.step);
  const leap = `${names.step(path.length - 1)} back to ${names.step(0)} is not ${graph.words.anEdge}`;
  if (attempt.returns && !closed) return verdict("not-a-tour", leap, path.length);
  const breach = breachIn(attempt, options, closed);
  if (breach?.key === "from") return verdict("wrong-start", breach.text, path.length + 1);
  if (options.closed && !closed) {
    return verdict(
      "not-closed",
      path.length < 3 ? `a cycle needs three ${graph.words.vertices}` : leap,
      path.length + 2,
    );
  }
  return breach ? verdict("constraint", breach.text, path.length + 3) : verdict(null, null, Infinity);
}

const graphs = new WeakMap<Board, BoardGraph>();

function attemptOn({ board, cells, names, ...rest }: Reading): Attempt {
  const graph = graphs.get(board) ?? graphOfBoard(board);
  graphs.set(board, graph);
  const steps = cells.map((cell) =>
    cell === undefined ? `is off the ${board.size} board` : board.holes.has(cell) ? "is a hole" : graph.vertexOf(cell),
  );
  return { ...rest, graph, steps, names: { step: names.step, vertex: (vertex) => names.cell(graph.cellOf(vertex)) } };
}

export function bestVerdict(written: WrittenTour, options: Requirements): Verdict {
  let best: [Verdict, number] | undefined;
  let doubt: string | undefined;
  for (const reading of written.readings) {
    const judged = judge(attemptOn(reading), written, options);
    if (judged[0].faultKind !== "not-a-tour") doubt ??= reading.doubt;
    if (reading.doubt) continue;
    // Another reading would be a mirror image, which might meet a constraint by chance.
    if (judged[0].valid || judged[0].faultKind === "constraint") return judged[0];
    if (!best || judged[1] > best[1]) best = judged;
  }
  const [verdict] = best as [Verdict, number];
  if (verdict.faultKind !== "not-a-tour") return verdict;
  if (doubt) throw badInput(`the tour at line ${written.line} is ambiguous: ${doubt}`);
  const isTour = (part: WrittenTour): boolean =>
    [...part.readings].some((reading) => !reading.doubt && judge(attemptOn(reading), part, {})[0].valid);
  const sound = options.lines === undefined ? written.parts?.().find(isTour) : undefined;
  if (!sound) return verdict;
  const [all, part] = [written, sound].map(({ line, lastLine }) => `${line}-${lastLine}`);
  throw badInput(
    `the text is ambiguous: lines ${part} are a tour, but lines ${all} are none; say which is meant, as with ${mention("lines", part)}`,
  );
}
