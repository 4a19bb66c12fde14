// Plans made and run below the public API, where tests can reach the engines' switches.

import { Budget } from "../src/base/budget.js";
import { withoutPausing } from "../src/base/events.js";
import { draftBacktrack } from "../src/engine/backtrack/plan.js";
import { DEFAULT_RULES } from "../src/engine/backtrack/rules.js";
import { Workspace } from "../src/host/workspace.js";
import { formulaOf, subtotalOf } from "../src/measure/formula.js";
import { answerFor } from "../src/measure/measure.js";
import { withNodeHost } from "../src/node/host/host.js";
import { parseProblem } from "../src/problem/problem.js";
import { hostExecutor } from "../src/run/execute.js";
import { everyShard, makePlan } from "../src/run/plan.js";
import { totalsOf as totalsIn } from "../src/run/result.js";

export const planOf = (request, options = {}, departures = {}) =>
  withNodeHost({}, (host) => makePlan(parseProblem(request), options, host, departures));

export async function totalsOf(plan, switches = {}, resources = {}) {
  const counts = new Map();
  const listener = { onShard: (shard, count) => counts.set(shard, count), onProgress() {} };
  const settings = { rules: DEFAULT_RULES, build: "shipped", ...switches };
  await withNodeHost(resources, (host) => hostExecutor(host, settings)(plan, everyShard(plan), listener));
  return totalsIn(plan, counts);
}

export const totalOf = async (plan, ...settings) => subtotalOf(plan.formula, await totalsOf(plan, ...settings));

export const countOfPart = async (part, ...settings) => (await totalsOf({ parts: [part] }, ...settings))[0];

export function reductionsOf(request, shortcuts = { symmetry: true }) {
  const [, requests] = formulaOf(withoutPausing(answerFor(parseProblem(request), shortcuts)));
  return requests.map(({ reduction }) => reduction);
}

export const searchPartOf = (reduction) => withoutPausing(draftBacktrack(reduction, new Workspace(), new Budget(0)));
