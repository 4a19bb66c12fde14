// The numberings themselves: one, or some at random.

import { finish, type Pausable, type Priced } from "../../base/events.js";
import { RandomStream, seededRandom, shuffled } from "../../base/random.js";
import type { Term } from "../../graph/term.js";
import type { Drawer, Drawing } from "../engine.js";
import { Solver } from "./solver.js";

const [FIRST_NODES, GROWTH] = [500, 1.3];

/** One solution, or undefined once a search has shown that there is none. It restarts with its choices shuffled. */
export function* someSolution(term: Term): Priced<number[] | undefined> {
  const random = seededRandom(1);
  const solver = new Solver(term);
  for (let allowance = FIRST_NODES; ; allowance *= GROWTH) {
    const limit = solver.nodes + allowance;
    for (const path of solver.paths(undefined, (choices) => shuffled(choices, random))) {
      if (path) return path;
      if (solver.nodes > limit) break;
      yield solver.nodeCost;
    }
    if (solver.nodes <= limit) return undefined;
  }
}

/** Goes through the solutions once to count them, and again for each batch. */
export async function openDrawer(term: Term, { host, seed }: Drawing): Promise<Drawer> {
  function* eachSolution(onPath = (_path: number[], _index: number): unknown => undefined): Pausable<bigint> {
    let count = 0;
    for (const path of new Solver(term).paths()) {
      if (path) onPath(path, count++);
      yield;
    }
    return BigInt(count);
  }
  const count = await finish(eachSolution(), host.yieldToEvents);
  return {
    count,
    async draw(tours) {
      const indices = tours.map((tour) => Number(new RandomStream(seed, tour).below(count)));
      const wanted = new Map(indices.map((index): [number, number[]] => [index, []]));
      await finish(
        eachSolution((path, index) => wanted.get(index)?.push(...path)),
        host.yieldToEvents,
      );
      return indices.map((index) => wanted.get(index) as number[]);
    },
  };
}
