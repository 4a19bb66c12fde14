// A folder of tables also keeps each problem's plan, so that shares need not plan again, and still find
// their tables after an upgrade has changed the planner.

import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TourcountError } from "../../base/errors.js";
import type { Problem } from "../../problem/problem.js";
import type { Plan, PlanOptions } from "../../run/plan.js";
import { freeBytesIn } from "./folder-store.js";
import { tablesFault } from "./parcel-file.js";
import { fingerprintOf, packPlan, readPlan } from "./plan-file.js";
import { digestOf, FORMAT_VERSION } from "./record.js";

export async function planBesideTables(
  root: string,
  problem: Problem,
  options: PlanOptions,
  newPlan: () => Promise<Plan>,
): Promise<Plan> {
  const { engine = "auto", symmetry = true, pruning } = options;
  const name = digestOf([
    problem.fields,
    problem.measure === "byStart",
    engine,
    symmetry,
    pruning === undefined,
    ...(problem.measure === "byEdge" ? ["by edge"] : []),
  ]);
  const path = join(root, `tourcount-plan-${name}.json`);
  try {
    if (existsSync(path)) return readPlan(path, problem, options);
  } catch (error) {
    // A damaged plan is made again.
    if (!(error instanceof TourcountError)) throw error;
  }
  freeBytesIn(root);
  const plan = await newPlan();
  const record = {
    format: "tourcount-plan",
    version: FORMAT_VERSION,
    problem: plan.problem,
    fingerprint: fingerprintOf(plan),
  };
  const draft = `${path}.${process.pid}.new`;
  try {
    writeFileSync(draft, `${JSON.stringify({ ...record, plan: packPlan(plan) })}\n`);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw tablesFault(error, root);
  }
  return plan;
}
