// Plans made and run below the public API, where tests can reach the engines' switches.

import { hostExecutor } from "../src/count/execute.js";
import { everyShard, makePlan } from "../src/count/plan.js";
import { parseProblem } from "../src/count/problem.js";
import { partTotals, weightedSum } from "../src/count/result.js";
import { DEFAULT_RULES } from "../src/engine/backtrack/rules.js";
import { withNodeHost } from "../src/node/host/host.js";

export const planOf = (request, options = {}, detours = {}) =>
  withNodeHost({}, (host) => makePlan(parseProblem(request), options, host, detours));

export async function totalsOf(plan, switches = {}, resources = {}) {
  const counts = new Map();
  const listener = { onShard: (shard, count) => counts.set(shard, count), onProgress() {} };
  const settings = { rules: DEFAULT_RULES, build: "shipped", ...switches };
  await withNodeHost(resources, (host) => hostExecutor(host, settings)(plan, everyShard(plan), listener));
  return partTotals(plan, counts);
}

export const totalOf = async (plan, ...settings) => weightedSum(plan, await totalsOf(plan, ...settings));
