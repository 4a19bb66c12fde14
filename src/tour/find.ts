// One tour, or the reason that there is none, or an honest "gave up".

import type { Pausable } from "../base/events.js";
import { yielderFor } from "../base/events.js";
import type { OptionsOf } from "../base/options.js";
import { choice, SECONDS, SIGNAL } from "../base/options.js";
import type { Arena } from "../board/arena.js";
import { requireAtMost } from "../board/arena.js";
import { isPlainRectangle } from "../board/board.js";
import type { ConstraintFields } from "../board/constraints.js";
import { CONSTRAINT_OPTIONS, constraintFields, parseTourConstraints } from "../board/constraints.js";
import type { BoardFields, Square } from "../board/notation.js";
import { obstacleTo, rectangleObstacle } from "../board/obstacle.js";
import type { PlaceFor } from "../board/parse-arena.js";
import { ARENA_OPTIONS, parseArena } from "../board/parse-arena.js";
import type { WorkspaceOptions } from "../engine/workspace.js";
import { WORKSPACE_OPTIONS, workspaceFor } from "../engine/workspace.js";
import type { Constraints, Kind } from "../graph/constraints.js";
import { breachOf, isAboutEnds, KINDS } from "../graph/constraints.js";
import type { Graph } from "../graph/graph.js";
import type { Cause, Obstacle } from "../graph/obstacle.js";
import { obstacle } from "../graph/obstacle.js";
import { constructTour } from "./construct.js";
import { seek } from "./seek.js";
import { settleByCounting } from "./settle.js";
import type { Tour } from "./tour.js";
import { verifiedTour } from "./tour.js";

export const FIND_OPTIONS = {
  ...ARENA_OPTIONS,
  ...CONSTRAINT_OPTIONS,
  ...WORKSPACE_OPTIONS,
  /** Default: "open". */
  kind: choice(KINDS),
  /** Seconds. Default: 30. */
  timeLimit: SECONDS,
  signal: SIGNAL,
};

export type FindOptions = OptionsOf<typeof FIND_OPTIONS>;

export type FindResult<Vertex = Square> = { kind: Kind } & ConstraintFields &
  (
    | (Tour<Vertex> & { outcome: "found"; reason: null })
    | (BoardFields & { outcome: "impossible"; tour: null; reason: string; cause: Cause; blamed: string[] })
    | (BoardFields & { outcome: "gave-up"; tour: null; reason: string })
  );

const DEFAULT_TIME_LIMIT = 30;
const MOST_VERTICES_TO_SEARCH = 1_000_000;
const LEAST_SQUARES_TO_CONSTRUCT = 37;
/** A search that has run this long is handed to the counting engine, if that is quick. */
const DOUBT_MS = 300;
const BLAME_MS = 2000;
const MOST_BLAMED = 100;
const EXHAUSTED = obstacle("exhausted", "an exhausted search: every way to go was tried");

interface Clock extends WorkspaceOptions {
  deadline: number;
  signal?: AbortSignal;
}

/** A path, a reason, or undefined when time is up. */
type Answer = number[] | Obstacle | undefined;

function* proveOrSolve(
  arena: Arena,
  constraints: Constraints,
  clock: Clock,
  draft?: number[],
): Pausable<number[] | Obstacle> {
  if (arena.build) yield* arena.build();
  const proof = obstacleTo(arena, constraints);
  if (proof) return proof;
  yield;
  return (yield* seek(arena, constraints, workspaceFor(clock), draft)) ?? EXHAUSTED;
}

async function searchFor(arena: Arena, constraints: Constraints, clock: Clock, draft?: number[]): Promise<Answer> {
  const solver = proveOrSolve(arena, constraints, clock, draft);
  const giveWay = yielderFor(clock.signal);
  let doubtAt = performance.now() + DOUBT_MS;
  for (;;) {
    const { done, value } = solver.next();
    if (done) return value;
    const now = performance.now();
    if (now > clock.deadline) return undefined;
    if (now > doubtAt) {
      doubtAt = Infinity;
      const settled = await settleByCounting(arena, constraints, clock.deadline - now, clock);
      if (settled) return settled === "none" ? EXHAUSTED : settled;
    }
    await giveWay();
  }
}

/** The move of a hopeless prefix that lost the last tour, by bisection. */
async function blame(arena: Arena, constraints: Constraints, clock: Clock): Promise<Obstacle> {
  const { prefix } = constraints;
  const brief = { ...clock, deadline: Math.min(clock.deadline, performance.now() + BLAME_MS) };
  let [sound, hopeless] = [0, prefix.length];
  while (hopeless - sound > 1) {
    const middle = (sound + hopeless) >> 1;
    const answer = await searchFor(arena, { ...constraints, prefix: prefix.slice(0, middle) }, brief);
    if (answer === undefined) break;
    if (Array.isArray(answer)) sound = middle;
    else hopeless = middle;
  }
  const blamed = prefix.slice(0, hopeless).slice(-2);
  const names = blamed.map(arena.graph.nameOf);
  const fatal = names.length > 1 ? `moves from ${names.join(" to ")}` : `starts at ${names[0]}`;
  return obstacle(
    "exhausted",
    `${EXHAUSTED.text}, and none is left once the ${arena.graph.words.tour} ${fatal}`,
    blamed,
  );
}

async function answerFor(arena: Arena, constraints: Constraints, clock: Clock): Promise<Answer> {
  const { graph, board } = arena;
  const { kind, prefix, to } = constraints;
  let draft: number[] | undefined;
  if (
    board &&
    isPlainRectangle(board) &&
    graph.order >= LEAST_SQUARES_TO_CONSTRUCT &&
    prefix.length <= 1 &&
    isAboutEnds(constraints)
  ) {
    const proof =
      Math.min(board.rows, board.cols) < 3 ? narrowObstacle(graph) : rectangleObstacle(graph, board, constraints);
    if (proof) return proof;
    draft = constructTour(board, prefix[0] ?? to ?? 0, kind === "closed");
    if (prefix.length === 0 && to !== undefined) draft?.reverse();
    if (draft && !breachOf(graph, constraints, draft)) return draft;
  }
  requireAtMost(arena, MOST_VERTICES_TO_SEARCH, "a search for a tour");
  const answer = await searchFor(arena, constraints, clock, prefix.length > 0 ? draft : undefined);
  return answer === EXHAUSTED && prefix.length > 1 ? blame(arena, constraints, clock) : answer;
}

/** On one or two lines a knight's graph is in pieces, and the first two squares are in different ones. */
const narrowObstacle = ({ nameOf }: Graph): Obstacle =>
  obstacle("unreachable", `${nameOf(1)} cannot be reached from ${nameOf(0)}`, [1]);

export async function findTour<Options extends FindOptions>(options: Options): Promise<FindResult<PlaceFor<Options>>> {
  const arena = parseArena(options);
  const constraints = parseTourConstraints(arena, options);
  const { signal, workspace, timeLimit = DEFAULT_TIME_LIMIT } = options;
  signal?.throwIfAborted();
  const answer = await answerFor(arena, constraints, {
    deadline: performance.now() + timeLimit * 1000,
    signal,
    workspace,
  });
  const fields = { ...arena.fields, kind: constraints.kind, ...constraintFields(arena.graph.nameOf, constraints) };
  if (Array.isArray(answer))
    return {
      ...fields,
      outcome: "found",
      ...(verifiedTour(arena, constraints, answer) as Tour<PlaceFor<Options>>),
      reason: null,
    };
  if (!answer) {
    const reason = `no ${arena.graph.words.tour} and no proof in ${timeLimit} s: raise --time-limit`;
    return { ...fields, outcome: "gave-up", tour: null, reason };
  }
  const blamed = answer.blamed.slice(0, MOST_BLAMED).map(arena.graph.nameOf);
  return { ...fields, outcome: "impossible", tour: null, reason: answer.text, cause: answer.cause, blamed };
}
