import { chunks } from "../../base/lists.js";
import type { Adjacency } from "../../graph/graph.js";
import type { Workspace } from "../../host/workspace.js";
import { backtrackKernel, type PathProblem } from "./kernel.js";
import { RULES, type Rule } from "./rules.js";

/** The ways to go on from a path, ascending. */
export const onwardMoves = (neighbours: Adjacency, path: readonly number[]): number[] =>
  neighbours[path[path.length - 1]].filter((vertex) => !path.includes(vertex)).sort((a, b) => a - b);

/** Every completion of a path, in lexicographic order and constant memory: a batch at a time, end to end. */
export function* completionBatches(
  workspace: Workspace,
  paths: PathProblem,
  path: readonly number[],
  rules: readonly Rule[] = RULES,
): Generator<Uint16Array> {
  const kernel = backtrackKernel(workspace, "checked");
  const pending = [path];
  for (let prefix = pending.pop(); prefix; prefix = pending.pop()) {
    kernel.enter(paths);
    const { tours, isComplete } = kernel.list(rules, prefix);
    // The kernel cannot pause, so go on from the branches that the last tour passed over.
    const last = Array.from(tours.subarray(-paths.neighbours.length));
    for (let length = prefix.length; !isComplete && length < last.length; length++) {
      const stem = last.slice(0, length);
      const later = onwardMoves(paths.neighbours, stem).filter((vertex) => vertex > last[length]);
      pending.push(...later.reverse().map((vertex) => [...stem, vertex]));
    }
    yield tours;
  }
}

export function* completions(
  workspace: Workspace,
  paths: PathProblem,
  path: readonly number[],
  rules: readonly Rule[],
): Generator<number[]> {
  for (const batch of completionBatches(workspace, paths, path, rules))
    yield* chunks(Array.from(batch), paths.neighbours.length);
}

/** Those of them that its steps allow. */
export function allowedMoves({ neighbours, steps }: PathProblem, path: readonly number[]): number[] {
  const later = steps?.sequence.filter((vertex) => !path.includes(vertex)).slice(1);
  return onwardMoves(neighbours, path).filter(
    (vertex) => !steps || (steps.allowed[path.length].includes(vertex) && !later?.includes(vertex)),
  );
}
