// A plan as files and queues carry it: deflated JSON in base64, named by a fingerprint.

import { deflateRawSync, inflateRawSync } from "node:zlib";
import * as v from "valibot";
import { badInput, quote } from "../../base/errors.js";
import { mention } from "../../base/mentions.js";
import { LINE_BREAK, MOST_BYTES } from "../../base/text.js";
import { engineNamed, shareARoute } from "../../engine/engines.js";
import type { Problem } from "../../problem/problem.js";
import { problemInWords } from "../../problem/words.js";
import { engineFor, type Plan, type PlanOptions } from "../../run/plan.js";
import { readText } from "./files.js";
import { convertedPlan } from "./old-plan.js";
import { PlanShape } from "./plan-shape.js";
import { canonicalJson, digestOf, parseObject, requireKnownVersion } from "./record.js";

const MOST_PLAN_BYTES = 2 ** 28;

export const fingerprintOf = (plan: Plan): string => digestOf(plan);

export const packPlan = (plan: Plan): string => deflateRawSync(JSON.stringify(plan)).toString("base64");

/** `name` is where the plan came from, for the message if it is damaged. */
export function unpackPlan(packed: unknown, fingerprint: unknown, name: string): Plan {
  const plan = parsePlan(packed, fingerprint);
  if (!plan) throw badInput(`${name} holds a damaged plan`);
  const fault = plan.parts.map((part) => engineNamed(part.engine).faultIn?.(part)).find(Boolean);
  if (fault) throw badInput(`${name} holds a plan that ${fault}: count again from the start, without it`);
  return plan;
}

function parsePlan(packed: unknown, fingerprint: unknown): Plan | undefined {
  try {
    const json = inflateRawSync(Buffer.from(String(packed), "base64"), { maxOutputLength: MOST_PLAN_BYTES });
    const stored = JSON.parse(json.toString());
    const plan = v.parse(PlanShape, "formula" in stored ? stored : convertedPlan(stored));
    // An older plan keeps its text, so that its fingerprint still names its shards and tables.
    if (!("formula" in stored)) Object.defineProperty(plan, "toJSON", { value: () => stored });
    return fingerprintOf(plan) === fingerprint ? plan : undefined;
  } catch {
    // Every way to fail means the same to the user.
    return undefined;
  }
}

const MEASURE_WORDS = { total: "", distinct: "", byWeight: "", byStart: " by start", byEdge: " by edge" };

export const planInWords = ({ problem, measure }: Plan): string => problemInWords(problem) + MEASURE_WORDS[measure];

export const areOfOneProblem = (plan: Plan, { problem, measure }: Pick<Plan, "problem" | "measure">): boolean =>
  plan.measure === measure && canonicalJson(plan.problem) === canonicalJson(problem);

/** Refuses a stored plan that is not what the user asks for now. */
export function requireSameJob(plan: Plan, problem: Problem, options: PlanOptions, name: string): void {
  if (!areOfOneProblem(plan, { problem: problem.fields, measure: problem.measure })) {
    throw badInput(`${name} is for another problem, ${planInWords(plan)}: name another file`);
  }
  if (plan.parts.length > 0 && ![plan.engine, "auto"].includes(engineFor(options))) {
    throw badInput(`${name} was started with ${mention("engine", plan.engine)}: use that, or name another file`);
  }
  if (options.symmetry === false && plan.symmetry) {
    throw badInput(`${name} was started without \`symmetry: false\`: leave that out, or name another file`);
  }
}

/** The plan of a shard file or a journal. */
export function readPlan(path: string, problem: Problem, options: PlanOptions, key = "plan"): Plan {
  const name = quote(path);
  const record = parseObject(readText(path, MOST_BYTES.shards).trim().split(LINE_BREAK)[0]);
  if (!record || !("plan" in record)) throw badInput(`${mention(key)} ${name} is neither a shard file nor a journal`);
  requireKnownVersion(record, name);
  const plan = unpackPlan(record.plan, record.fingerprint, name);
  requireSameJob(plan, problem, options, name);
  return plan;
}

/** A count that repeated the route in `path` would confirm nothing. */
export function requireAnotherRoute(plan: Plan, first: Plan, path: string): void {
  const repeats =
    plan.parts.length === first.parts.length && plan.parts.some((part, index) => shareARoute(part, first.parts[index]));
  if (repeats || fingerprintOf(plan) === fingerprintOf(first)) {
    throw badInput(
      `this count would repeat the route of ${quote(path)}: give it a new journal, or if it has one, choose another \`engine\``,
    );
  }
}
