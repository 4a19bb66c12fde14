// A search that drags on may have no tour to find, or very few. On a narrow graph the counting engine settles it sooner.

import { isOverLimit } from "../base/errors.js";
import { eitherSignal } from "../base/events.js";
import type { Arena } from "../board/arena.js";
import { MOST_SQUARES } from "../count/problem.js";
import type { ResourceOptions } from "../engine/local-host.js";
import { withLocalHost } from "../engine/local-host.js";
import type { Constraints } from "../graph/constraints.js";
import { drawPaths } from "./sample.js";

/** The share of the time left that the count is forecast to take, at most: drawing a tour takes a few counts. */
const SHARE_OF_TIME = 1 / 8;

/** A tour, "none", or undefined if counting would take too much of the time that is left. */
export async function settleByCounting(
  arena: Arena,
  constraints: Constraints,
  msLeft: number,
  options: ResourceOptions,
): Promise<number[] | "none" | undefined> {
  if (arena.graph.order > MOST_SQUARES / 10) return undefined;
  const timeout = AbortSignal.timeout(Math.min(2 ** 31 - 1, Math.ceil(msLeft)));
  const wanted = { limit: 1, seed: 1, mostCost: msLeft * 1000 * SHARE_OF_TIME };
  try {
    const { value: paths } = await withLocalHost(
      { ...options, signal: eitherSignal(options.signal, timeout) },
      (host) => drawPaths(arena, constraints, host, wanted).next(),
    );
    return paths?.[0] ?? "none";
  } catch (error) {
    if (isOverLimit(error) || error === timeout.reason) return undefined;
    throw error;
  }
}
