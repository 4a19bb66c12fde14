// Runs in Node: on every core, with plans from files, journals and queues.
// Those are loaded on demand, so that a small count does not wait for them.

import type { Plan } from "../count/plan.js";
import { makePlan, reserveForGraph } from "../count/plan.js";
import type { Runtime } from "../count/run.js";
import { parsePruning } from "../engine/backtrack/rules.js";
import { withNodeHost } from "./host/host.js";

export const NODE_RUNTIME: Runtime = {
  withHost: withNodeHost,
  withRun: (problem, options, work) =>
    withNodeHost(options, async (host) => {
      const start = performance.now();
      const { plan: planFile, checkpoint, queue } = options;
      // Bad options are refused before a journal is made.
      parsePruning(options.pruning);
      reserveForGraph(problem.arena, host);
      const given =
        planFile === undefined
          ? undefined
          : (await import("./files/plan-file.js")).readPlan(planFile, problem, options);
      const executor =
        queue === undefined ? undefined : (await import("./queue/coordinator.js")).queueExecutor(queue, options);
      const newPlan = async (): Promise<Plan> => given ?? makePlan(problem, options, host);
      if (checkpoint === undefined) return work({ plan: await newPlan(), host, executor, start });

      const { withJournal } = await import("./files/journal.js");
      return withJournal(checkpoint, problem, options, newPlan, (plan, journal) =>
        work({ plan, host, journal, executor, start }),
      );
    }),
};
