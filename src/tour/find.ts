// One tour, or the reason that there is none, or an honest "gave up".

import { setImmediate } from "node:timers/promises";
import { type Board, type BoardOptions, isPlainRectangle, parseBoard, squareCount } from "../board/board.js";
import { type Graph, graphOf, requireAtMost } from "../board/graph.js";
import { type BoardFields, boardFields, nameOf } from "../board/notation.js";
import { obstacleTo, rectangleObstacle } from "../board/obstacle.js";
import { type Kind, parseRoute, type Route, type RouteOptions } from "../board/route.js";
import { mismatch, seconds } from "../errors.js";
import { constructTour } from "./construct.js";
import { countsNone } from "./refute.js";
import { solve } from "./solve.js";
import { closes, firstFault, type Tour, tourOf } from "./tour.js";

export interface FindOptions extends BoardOptions, RouteOptions {
  /** Default: "open". */
  kind?: Kind;
  /** Seconds. Default: 30. */
  timeLimit?: number;
  signal?: AbortSignal;
}

export type FindResult = { kind: Kind } & (
  | (Tour & { outcome: "found"; reason: null })
  | (BoardFields & { outcome: "impossible" | "gave-up"; tour: null; reason: string })
);

const DEFAULT_TIME_LIMIT = 30;
const MOST_SQUARES_TO_SEARCH = 1_000_000;
const LEAST_SQUARES_TO_CONSTRUCT = 37;
const BREATH_MS = 20;
/** A search that has run this long may have no tour to find, which a count can show sooner. */
const DOUBT_MS = 300;
const BLAME_MS = 2000;
const EXHAUSTED = "an exhausted search: every way to go was tried";

interface Clock {
  deadline: number;
  signal?: AbortSignal;
}

/** Cells, a reason, or undefined when time is up. */
type Answer = number[] | string | undefined;

/** A cycle ends where it starts, so for a closed tour `to` alone names the start. */
export function parseTourRoute(board: Board, options: RouteOptions & { kind?: Kind }): Route {
  const route = parseRoute(board, options.kind ?? "open", options);
  if (route.kind === "open" || route.to === undefined || (route.prefix[0] ?? route.to) !== route.to) return route;
  return { ...route, prefix: route.prefix.length > 0 ? route.prefix : [route.to], to: undefined };
}

async function searchFor(graph: Graph, route: Route, { deadline, signal }: Clock, draft?: number[]): Promise<Answer> {
  const obstacle = obstacleTo(graph, route);
  if (obstacle) return obstacle;
  const solver = solve(graph, route, draft);
  let doubtAt = performance.now() + DOUBT_MS;
  for (let breath = performance.now(); ; ) {
    const { done, value } = solver.next();
    if (done) return value ?? EXHAUSTED;
    const now = performance.now();
    if (now > deadline) return undefined;
    if (now > doubtAt) {
      doubtAt = Infinity;
      if (await countsNone(graph, route, deadline - now, signal)) return EXHAUSTED;
    }
    if (now - breath < BREATH_MS) continue;
    await setImmediate();
    signal?.throwIfAborted();
    breath = performance.now();
  }
}

/** The move of a hopeless prefix that lost the last tour, by bisection. */
async function blame(graph: Graph, route: Route, clock: Clock): Promise<string> {
  const brief = { ...clock, deadline: Math.min(clock.deadline, performance.now() + BLAME_MS) };
  let [sound, hopeless] = [0, route.prefix.length];
  while (hopeless - sound > 1) {
    const middle = (sound + hopeless) >> 1;
    const answer = await searchFor(graph, { ...route, prefix: route.prefix.slice(0, middle) }, brief);
    if (answer === undefined) break;
    if (typeof answer === "string") hopeless = middle;
    else sound = middle;
  }
  const [before, fatal] = [hopeless - 2, hopeless - 1].map(
    (step) => step >= 0 && nameOf(graph.board, route.prefix[step]),
  );
  return `${EXHAUSTED}, and none is left once the tour ${before ? `moves from ${before} to` : "starts at"} ${fatal}`;
}

async function answerFor(board: Board, route: Route, clock: Clock): Promise<Answer> {
  let draft: number[] | undefined;
  if (isPlainRectangle(board) && squareCount(board) >= LEAST_SQUARES_TO_CONSTRUCT && route.prefix.length <= 1) {
    if (Math.min(board.rows, board.cols) < 3) return narrowObstacle(board);
    const obstacle = rectangleObstacle(board, route);
    if (obstacle) return obstacle;
    const [from] = route.prefix;
    draft = constructTour(board, from ?? route.to ?? 0, route.kind === "closed");
    if (from === undefined && route.to !== undefined) draft?.reverse();
    if (draft && obeys(board, route, draft)) return draft;
  }
  requireAtMost(board, MOST_SQUARES_TO_SEARCH, "a search for a tour");
  const graph = graphOf(board);
  const answer = await searchFor(graph, route, clock, route.prefix.length > 0 ? draft : undefined);
  return answer === EXHAUSTED && route.prefix.length > 1 ? blame(graph, route, clock) : answer;
}

/** On one or two lines a knight's graph is in pieces, and the first two squares are in different ones. */
const narrowObstacle = (board: Board): string => `${nameOf(board, 1)} cannot be reached from ${nameOf(board, 0)}`;

const obeys = (board: Board, { kind, prefix, to, strict }: Route, cells: number[]): boolean =>
  prefix.every((cell, step) => cells[step] === cell) &&
  (to === undefined || cells[cells.length - 1] === to) &&
  (closes(board, cells) ? !strict : kind === "open");

export async function findTour(options: FindOptions): Promise<FindResult> {
  const board = parseBoard(options);
  const route = parseTourRoute(board, options);
  const timeLimit = seconds("--time-limit", options.timeLimit ?? DEFAULT_TIME_LIMIT);
  options.signal?.throwIfAborted();
  const answer = await answerFor(board, route, {
    deadline: performance.now() + timeLimit * 1000,
    signal: options.signal,
  });
  const fields = { ...boardFields(board), kind: route.kind };
  if (typeof answer === "string") return { ...fields, outcome: "impossible", tour: null, reason: answer };
  if (!answer)
    return {
      ...fields,
      outcome: "gave-up",
      tour: null,
      reason: `no tour and no proof in ${timeLimit} s: raise --time-limit`,
    };

  const cell = (at: number): string => nameOf(board, at);
  const fault = firstFault(board, answer, { cell, step: (index) => cell(answer[index]) });
  if (fault || !obeys(board, route, answer))
    throw mismatch(`the tour that was found fails its check: ${fault?.text ?? "wrong ends"}`);
  return { ...fields, outcome: "found", ...tourOf(board, answer), reason: null };
}
