// Counts the cycles that a symmetry turns, where its period is no power of two, so that no parity can tell them.
// The quotient has a third of the vertices at most, and is searched with a memo.

import { overLimit } from "../base/errors.js";
import { bigSum, greatestDivisor, range } from "../base/lists.js";
import type { Quotient } from "./quotient.js";

const MOST_POSITIONS = 1.5e6;
/** A position's key is a set of orbits and one more, in a number. */
const MOST_ORBITS = 47;

/** A cycle of the quotient lifts to one cycle if the sheets that it climbs have no factor in common with the period. */
export function turnedCount({ leaders, edges, loops }: Quotient, sheets: number): bigint {
  const generates = (climb: number): boolean => greatestDivisor(climb, sheets) === 1;
  if (leaders.length === 1) return BigInt(loops.filter((loop) => generates(loop.sheets)).length) / 2n;
  const tooMany = (): Error =>
    overLimit(`--distinct is out of reach here: too many cycles have a symmetry of period ${sheets}`);
  if (leaders.length > MOST_ORBITS) throw tooMany();
  const arcs = leaders.map((): [to: number, climb: number][] => []);
  for (const { edge, sheets: climb } of edges) {
    arcs[edge[0]].push([edge[1], climb]);
    arcs[edge[1]].push([edge[0], (sheets - climb) % sheets]);
  }
  const isVisited = new Uint8Array(leaders.length).fill(1, 0, 1);
  const known = new Map<number, bigint[]>();
  const isStranded = (orbit: number, at: number): boolean =>
    !isVisited[orbit] && arcs[orbit].filter(([to]) => !isVisited[to] || to === at || to === 0).length < 2;

  /** The ways back to orbit 0 through all that are left, by their climb. */
  function waysFrom(at: number, visited: number, left: number): bigint[] {
    const key = visited * 64 + at;
    const ways = known.get(key) ?? range(sheets).map(() => 0n);
    if (known.has(key)) return ways;
    if (known.set(key, ways).size > MOST_POSITIONS) throw tooMany();
    for (const [to, climb] of arcs[at]) {
      if (left === 0 && to === 0) ways[climb]++;
      if (isVisited[to]) continue;
      isVisited[to] = 1;
      if (!arcs[at].some(([other]) => isStranded(other, to)))
        for (const [rest, count] of waysFrom(to, visited + 2 ** to, left - 1).entries())
          ways[(rest + climb) % sheets] += count;
      isVisited[to] = 0;
    }
    return ways;
  }
  return bigSum(waysFrom(0, 0, leaders.length - 1).filter((_, climb) => generates(climb))) / 2n;
}
