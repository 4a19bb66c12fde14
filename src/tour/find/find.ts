// One tour, or the reason that there is none, or an honest "gave up".

import { Budget } from "../../base/budget.js";
import { overLimit } from "../../base/errors.js";
import { eitherSignal, finish, timeoutAfter, yielderFor } from "../../base/events.js";
import { choice, type OptionsOf, SECONDS, SIGNAL } from "../../base/options.js";
import { isPlainRectangle } from "../../board/board.js";
import { requireAtMost } from "../../board/labelled-graph.js";
import type { BoardFields, Square } from "../../board/notation.js";
import { obstacleTo, rectangleObstacle } from "../../board/obstacle.js";
import { areAboutEnds, KINDS, type Kind } from "../../graph/demands.js";
import { forcedObstacle } from "../../graph/forced.js";
import type { Graph } from "../../graph/graph.js";
import { type Cause, type Obstacle, obstacle } from "../../graph/obstacle.js";
import { withLocalHost } from "../../host/local-host.js";
import { WORKSPACE_OPTIONS, workspaceFor } from "../../host/workspace.js";
import { type ConstraintFields, constraintOptions } from "../../problem/constraints/list.js";
import { breachOf, constraintFields, type Problem, parseTourProblem } from "../../problem/problem.js";
import { WEIGHT_OPTIONS, type WeightFields } from "../../problem/weighing.js";
import { GRAPH_OPTIONS, type PlaceFor } from "../../read/input.js";
import { type Tour, verifiedTour } from "../tour.js";
import { constructTour } from "./construct.js";
import { type Means, searchFor } from "./searches.js";

export const FIND_OPTIONS = {
  ...GRAPH_OPTIONS,
  ...constraintOptions(),
  ...WEIGHT_OPTIONS,
  ...WORKSPACE_OPTIONS,
  /** Default: "open". */
  kind: choice(KINDS),
  /** Seconds. Default: 30. */
  timeLimit: SECONDS,
  signal: SIGNAL,
};

export type FindOptions = OptionsOf<typeof FIND_OPTIONS>;

export type FindResult<Vertex = Square> = { kind: Kind } & ConstraintFields &
  WeightFields &
  (
    | (Tour<Vertex> & { outcome: "found"; reason: null })
    | (BoardFields & { outcome: "impossible"; tour: null; reason: string; cause: Cause; blamed: string[] })
    | (BoardFields & { outcome: "gave-up"; tour: null; reason: string })
  );

export const DEFAULT_TIME_LIMIT = 30;
const MOST_VERTICES_TO_SEARCH = 1_000_000;
const LEAST_SQUARES_TO_CONSTRUCT = 37;
/** In microseconds, for finding the move of a prefix that is to blame. */
const BLAME_COST = 2e6;
const MOST_BLAMED = 100;
const EXHAUSTED = obstacle("exhausted", "an exhausted search: every way to go was tried");

/** The clock only ends a search, and never steers it. */
interface Limits extends Pick<FindOptions, "signal" | "workspace"> {
  deadline: number;
  budget?: Budget;
}

/** A path, a reason, or undefined at a limit. */
type Outcome = number[] | Obstacle | undefined;

async function proveOrSearch({ graph, demands }: Problem, limits: Limits, draft?: number[]): Promise<Outcome> {
  const { deadline, budget, signal } = limits;
  const [giveWay, workspace] = [yielderFor(signal), workspaceFor(limits)];
  if (graph.build) await finish(graph.build(), giveWay);
  const proof = obstacleTo(graph, demands);
  if (proof) return proof;
  const withHost: Means["withHost"] = (work) => {
    const timeout = timeoutAfter(deadline - performance.now());
    return withLocalHost({ workspace, signal: eitherSignal(signal, timeout) }, work).catch((error) => {
      throw error === timeout.reason ? overLimit("time is up") : error;
    });
  };
  const search = searchFor(graph, demands, { workspace, withHost }, draft);
  try {
    for (;;) {
      const { done, value } = await search.next();
      if (done) return value === "withdrawn" ? undefined : (value ?? EXHAUSTED);
      if (performance.now() > deadline || budget?.affords(value) === false) return undefined;
      await giveWay();
    }
  } finally {
    await search.return(undefined);
  }
}

/** The move of a hopeless prefix that lost the last tour, by bisection. It is named only if a tour was found without it. */
async function blame(problem: Problem, limits: Limits): Promise<Obstacle> {
  const { graph, demands } = problem;
  const { prefix } = demands;
  const brief = { ...limits, budget: new Budget(BLAME_COST) };
  let [sound, hopeless] = [-1, prefix.length];
  while (hopeless - sound > 1) {
    const middle = (sound + hopeless) >> 1;
    const answer = await proveOrSearch({ ...problem, demands: { ...demands, prefix: prefix.slice(0, middle) } }, brief);
    if (answer === undefined) return EXHAUSTED;
    if (Array.isArray(answer)) sound = middle;
    else hopeless = middle;
  }
  if (hopeless === 0) return EXHAUSTED;
  const blamed = prefix.slice(0, hopeless).slice(-2);
  const names = blamed.map(graph.nameOf);
  const fatal = names.length > 1 ? `moves from ${names.join(" to ")}` : `starts at ${names[0]}`;
  return obstacle("exhausted", `${EXHAUSTED.text}, and none is left once the ${graph.words.tour} ${fatal}`, blamed);
}

async function outcomeOf(problem: Problem, limits: Limits): Promise<Outcome> {
  const { graph, demands } = problem;
  const { board } = graph;
  const { kind, prefix, to } = demands;
  let draft: number[] | undefined;
  if (
    board &&
    isPlainRectangle(board) &&
    graph.order >= LEAST_SQUARES_TO_CONSTRUCT &&
    prefix.length <= 1 &&
    areAboutEnds(demands)
  ) {
    const proof =
      Math.min(board.rows, board.cols) < 3 ? narrowObstacle(graph) : rectangleObstacle(graph, board, demands);
    if (proof) return proof;
    draft = constructTour(board, prefix[0] ?? to ?? 0, kind === "closed");
    if (prefix.length === 0 && to !== undefined) draft?.reverse();
    if (draft && !breachOf(problem, draft)) return draft;
  }
  requireAtMost(graph, MOST_VERTICES_TO_SEARCH, "a search for a tour");
  const answer = await proveOrSearch(problem, limits, prefix.length > 0 ? draft : undefined);
  if (answer !== EXHAUSTED || prefix.length < 2) return answer;
  return (areAboutEnds(demands) && !graph.successors && forcedObstacle(graph, demands)) || blame(problem, limits);
}

/** On one or two lines a knight's graph is in pieces, and the first two squares are in different ones. */
const narrowObstacle = ({ nameOf }: Graph): Obstacle =>
  obstacle("unreachable", `${nameOf(1)} cannot be reached from ${nameOf(0)}`, [1]);

export async function findTour<Options extends FindOptions>(options: Options): Promise<FindResult<PlaceFor<Options>>> {
  const problem = parseTourProblem(options);
  const { graph, demands } = problem;
  const { signal, workspace, timeLimit = DEFAULT_TIME_LIMIT } = options;
  signal?.throwIfAborted();
  const answer = await outcomeOf(problem, {
    deadline: performance.now() + timeLimit * 1000,
    signal,
    workspace,
  });
  const fields = { ...graph.fields, kind: demands.kind, ...constraintFields(problem) };
  if (Array.isArray(answer))
    return {
      ...fields,
      outcome: "found",
      ...(verifiedTour(problem, answer) as Tour<PlaceFor<Options>>),
      reason: null,
    };
  if (!answer) {
    const reason = `no ${graph.words.tour} and no proof in ${timeLimit} s: raise \`timeLimit\``;
    return { ...fields, outcome: "gave-up", tour: null, reason };
  }
  const blamed = answer.blamed.slice(0, MOST_BLAMED).map(graph.nameOf);
  return { ...fields, outcome: "impossible", tour: null, reason: answer.text, cause: answer.cause, blamed };
}
