// How many tours lie beyond each move, and how many a whole board has.

import { withinLimits } from "../../base/errors.js";
import { groupBy, smallest } from "../../base/lists.js";
import type { CountOptions, CountResult, Estimate, Progress } from "../../core.js";
import { approximate, countTours, estimateCount } from "../../core.js";
import { countIfCheap } from "../../run/count.js";
import type { Position } from "../position.js";
import { boardOptionsOf, cellsOf, graphOf, inReach } from "../position.js";
import type { Tally } from "../tally.js";
import { isExact, tallyOf } from "../tally.js";

export interface SquareTally {
  squares: string[];
  tally: Tally;
}

type Post<Reply> = (reply: Reply) => void;

const [HINT_MEMORY, COUNT_MEMORY] = [256 * 2 ** 20, 768 * 2 ** 20];
/** In microseconds. A more expensive hint is left to the estimates, however fast or busy the machine is. */
const MOST_HINT_COST = 4e6;
const MOST_COUNT_SECONDS = 45;
/** The command is offered if it would take no more than this on one core, and this much room for its tables. */
const [MOST_COMMAND_SECONDS, MOST_COMMAND_BYTES] = [3600, 4 * 2 ** 30];
const FIRST_RUNS = 4;
const ESTIMATE_STATES = 1024;
const GOOD_ERROR = 0.01;

/** The moves in reach, with those that a symmetry makes alike together, and the problem of going on through them. */
function branchesOf(position: Position): { squares: string[]; problem: CountOptions }[] {
  const { kind, moves } = position;
  const graph = graphOf(position);
  const [board, vertexOf] = [boardOptionsOf(position), (name: string): number => graph.names.indexOf(name)];
  if (kind === "closed" && moves.length === 0)
    return [{ squares: graph.names, problem: { ...board, kind, directed: true } }];
  const keepers = graph.symmetries.filter((image) => moves.map(vertexOf).every((vertex) => image[vertex] === vertex));
  const alike = groupBy(inReach(graph, moves), (name) => smallest(keepers.map((image) => image[vertexOf(name)])));
  return [...alike.values()].map((squares) => ({
    squares,
    problem: { ...board, kind, prefix: [...moves, squares[0]] },
  }));
}

export async function countMoves(position: Position, post: Post<SquareTally>): Promise<void> {
  for (const { squares, problem } of branchesOf(position)) {
    const result = await withinLimits(() => countIfCheap({ ...problem, memory: HINT_MEMORY }, MOST_HINT_COST));
    if (!result) return;
    post({ squares, tally: { count: result.count } });
  }
}

/** Each round has three times the runs of the last. */
export async function estimateMoves(position: Position, post: Post<SquareTally>, seconds = 20): Promise<void> {
  const deadline = performance.now() + seconds * 1000;
  let rough = branchesOf(position);
  for (let runs = FIRST_RUNS; rough.length > 0 && performance.now() < deadline; runs *= 3) {
    const branches = rough;
    rough = [];
    for (const branch of branches) {
      const result = await withinLimits(() => approximate({ ...branch.problem, runs, states: ESTIMATE_STATES }));
      if (!result) return;
      const tally = tallyOf(result);
      post({ squares: branch.squares, tally });
      if (!isExact(tally) && (tally.relativeError ?? 1) > GOOD_ERROR) rough.push(branch);
    }
  }
}

export type CountReply = { fraction: number } | { total: Tally; reason?: string; isCountable: boolean } | SquareTally;

const costOf = (problem: CountOptions): Promise<Estimate | undefined> =>
  withinLimits(() => estimateCount({ ...problem, timeLimit: 2 }));

const isWithin = (estimate: Estimate | undefined, seconds: number, bytes: number): boolean =>
  estimate !== undefined && estimate.diskBytes < bytes && estimate.seconds < seconds;

/** The total, and for open tours the number from each square: exactly where a browser can, and otherwise as estimates. */
export async function countBoard(position: Position, post: Post<CountReply>): Promise<void> {
  const onProgress = ({ fraction }: Progress): void => post({ fraction });
  const problem = { ...boardOptionsOf(position), kind: position.kind, memory: COUNT_MEMORY };
  const exactly = async (options: CountOptions, cost: Estimate | undefined): Promise<CountResult | undefined> =>
    isWithin(cost, MOST_COUNT_SECONDS, COUNT_MEMORY / 4)
      ? withinLimits(() => countTours({ ...options, onProgress }))
      : undefined;

  const cost = await costOf(problem);
  const whole = await exactly(problem, cost);
  const total = whole ? { count: whole.count } : tallyOf(await approximate({ ...problem, timeLimit: 3, onProgress }));
  post({ total, reason: whole?.reason, isCountable: isWithin(cost, MOST_COMMAND_SECONDS, MOST_COMMAND_BYTES) });
  if (position.kind === "closed" || whole?.count === 0n) return;

  const starts = { ...problem, byStart: true };
  const byStart = whole && (await exactly(starts, await costOf(starts)))?.byStart?.flat();
  if (!byStart) return estimateMoves({ ...position, moves: [] }, post, 4);
  for (const [cell, name] of cellsOf(position).flat().entries())
    post({ squares: [name], tally: { count: byStart[cell] } });
}
