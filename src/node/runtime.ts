// Runs in Node: on every core, with plans from files, journals, tables on disk and queues.
// Those are loaded on demand, so that a small count does not wait for them.

import type { Host } from "../host/host.js";
import { reserveForGraph } from "../host/host.js";
import type { Problem } from "../problem/problem.js";
import type { Plan } from "../run/plan.js";
import { engineFor, makePlan } from "../run/plan.js";
import type { RunOptions, Runs, Runtime } from "../run/run.js";
import type { Journal } from "./files/journal.js";
import { tablesBeside, withNodeHost } from "./host/host.js";
import { resourcesFor } from "./host/resources.js";

/** The tables beside a journal are kept only until its count is done. */
async function withJournal<T>(
  options: RunOptions,
  boards: object | undefined,
  work: (journal?: Journal) => Promise<T>,
): Promise<T> {
  const { checkpoint } = options;
  if (checkpoint === undefined) return work();
  // Bad options are refused before a journal is made.
  resourcesFor(options);
  engineFor(options);
  options.signal?.throwIfAborted();
  const [{ Journal }, { removeTables }] = await Promise.all([
    import("./files/journal.js"),
    import("./files/folder-store.js"),
  ]);
  const journal = new Journal(checkpoint, options, boards);
  try {
    const result = await work(journal);
    if (options.tables === undefined) removeTables(tablesBeside(checkpoint), journal.fingerprints);
    return result;
  } finally {
    journal.close();
  }
}

/** A journal's own plan comes first, then that of `plan`, then the one beside the tables. */
async function planFor(problem: Problem, options: RunOptions, host: Host, journal?: Journal): Promise<Plan> {
  const { plan: planPath, unlike: firstPath, tables } = options;
  const files = (planPath ?? firstPath) === undefined ? undefined : await import("./files/plan-file.js");
  const given = planPath === undefined ? undefined : files?.readPlan(planPath, problem, options);
  const first = firstPath === undefined ? undefined : files?.readPlan(firstPath, problem, {}, "unlike");
  const allowed = (plan: Plan): Plan => {
    if (first) files?.requireAnotherRoute(plan, first, String(firstPath));
    return plan;
  };
  const planAnew = (): Promise<Plan> => makePlan(problem, options, host, { unlike: first });
  const newPlan = async (): Promise<Plan> => {
    if (given || first || !tables) return allowed(given ?? (await planAnew()));
    return (await import("./files/plan-cache.js")).planBesideTables(tables, problem, options, planAnew);
  };
  return journal ? allowed(await journal.planFor(problem, newPlan)) : newPlan();
}

const withRunIn =
  (journal: Journal | undefined): Runs["withRun"] =>
  (problem, options, work) =>
    withNodeHost(options, async (host) => {
      const start = performance.now();
      const { queue } = options;
      engineFor(options);
      reserveForGraph(problem.graph, host);
      const executor =
        queue === undefined ? undefined : (await import("./queue/coordinator.js")).queueExecutor(queue, options);
      const plan = await planFor(problem, options, host, journal);
      return work({ plan, host, journal: journal?.logOfPlan(plan), executor, start });
    });

export const NODE_RUNTIME: Runtime = {
  withHost: withNodeHost,
  withRun: (problem, options, work) =>
    withJournal(options, undefined, (journal) => withRunIn(journal)(problem, options, work)),
  withRange: (boards, options, work) =>
    withJournal(options, boards, (journal) =>
      work({
        withHost: withNodeHost,
        withRun: withRunIn(journal),
        logFor: (plan, shards) => journal?.logFor(plan, shards),
        hasBegun: (problem) => Boolean(journal?.hasPlanFor(problem)),
      }),
    ),
};
