// A plan as files and queues carry it: deflated JSON in base64, named by a fingerprint.

import { deflateRawSync, inflateRawSync } from "node:zlib";
import * as v from "valibot";
import { badInput, quote } from "../../base/errors.js";
import { LINE_BREAK, MOST_BYTES } from "../../base/text.js";
import { TOPOLOGIES } from "../../board/board.js";
import { ENGINES } from "../../count/choose.js";
import { engineFor, layoutsOf, type Plan, type PlanOptions } from "../../count/plan.js";
import { CONVENTIONS, type Problem, problemInWords } from "../../count/problem.js";
import { hubGraphOf } from "../../engine/frontier/model/hub-graph.js";
import { shareAnOrder } from "../../engine/frontier/model/layout.js";
import { turnedSlotsClash } from "../../engine/frontier/model/slots.js";
import { KINDS } from "../../graph/constraints.js";
import { readText } from "./files.js";
import { canonicalJson, digestOf, parseObject, requireKnownVersion, Whole } from "./record.js";

const MOST_PLAN_BYTES = 2 ** 28;

const Integer = v.pipe(v.number(), v.safeInteger());
const Numbers = v.array(Whole);
const Names = v.array(v.string());
const Edges = v.array(v.strictTuple([Whole, Whole]));
const Moves = v.array(v.nullable(Integer));
const weighting = {
  times: v.union([v.pipe(v.number(), v.integer()), v.pipe(v.string(), v.regex(/^-?\d+$/))]),
  labels: Names,
  isPooled: v.optional(v.literal(true)),
  isAside: v.optional(v.literal(true)),
  lanes: v.optional(
    v.object({ bits: Whole, tallies: v.array(v.object({ labels: Names, pool: Whole, times: Whole })) }),
  ),
};
const weightedTerm = {
  ...weighting,
  term: v.object({
    order: v.pipe(Whole, v.maxValue(2 ** 24)),
    edges: Edges,
    ends: v.array(Numbers),
    twisted: v.optional(Numbers),
    tallies: v.optional(v.array(v.object({ edges: Numbers, ends: Numbers }))),
  }),
};

const PlanSchema: v.GenericSchema<unknown, Plan> = v.object({
  problem: v.object({
    board: v.string(),
    piece: v.string(),
    topology: v.picklist(TOPOLOGIES),
    holes: Names,
    graph: v.optional(
      v.object({
        vertices: Whole,
        edges: Whole,
        digest: v.string(),
        arcs: v.optional(v.literal(true)),
        names: v.optional(Names),
      }),
    ),
    kind: v.picklist(KINDS),
    convention: v.picklist(CONVENTIONS),
    strict: v.boolean(),
    from: v.optional(v.string()),
    to: v.optional(v.string()),
    prefix: v.optional(Names),
    through: v.optional(v.array(Names)),
    without: v.optional(v.array(Names)),
    // A record's schema would drop a vertex that is named "constructor".
    clues: v.optional(v.custom<Record<string, number>>((clues) => v.is(Numbers, Object.values(clues ?? [null])))),
    invariant: v.optional(v.string()),
  }),
  engine: v.picklist(ENGINES),
  symmetry: v.boolean(),
  parts: v.array(
    v.variant("engine", [
      v.object({
        engine: v.literal("backtrack"),
        ...weightedTerm,
        searches: v.array(v.object({ without: Edges, ends: Numbers, weight: Whole })),
        shards: v.array(v.object({ search: Whole, path: Numbers, cost: v.number() })),
      }),
      v.object({ engine: v.literal("subsets"), ...weightedTerm, shards: v.array(v.object({ cost: v.number() })) }),
      v.object({
        engine: v.literal("clues"),
        ...weighting,
        puzzle: v.object({
          successors: v.array(Numbers),
          isClosed: v.boolean(),
          isDirected: v.boolean(),
          forced: Edges,
          barred: Edges,
        }),
        shards: v.array(v.object({ clues: Edges, cost: v.number() })),
      }),
      v.object({
        engine: v.literal("multipath"),
        ...weightedTerm,
        order: Numbers,
        rivals: Whole,
        dead: Numbers,
        shards: v.array(v.object({ edges: Numbers, weight: Whole, cost: v.number() })),
      }),
      v.object({
        engine: v.literal("frontier"),
        ...weightedTerm,
        halves: v.strictTuple([Moves, Moves]),
        seam: Numbers,
        turn: v.optional(Numbers),
        compared: Numbers,
        symmetries: v.array(v.object({ sources: Numbers, swaps: v.boolean() })),
        shards: v.array(v.object({ degrees: Numbers, cost: v.number() })),
      }),
    ]),
  ),
  divisor: v.pipe(Whole, v.minValue(1)),
  reason: v.optional(v.string()),
  group: v.optional(Names),
  startGrid: v.optional(v.strictTuple([Whole, Whole])),
  symmetries: v.optional(Whole),
  moveTable: v.optional(
    v.object({
      moves: v.array(v.strictTuple([v.string(), v.string(), Whole])),
      inferred: v.array(v.strictTuple([Whole, v.string()])),
    }),
  ),
});

export const fingerprintOf = (plan: Plan): string => digestOf(plan);

export const packPlan = (plan: Plan): string => deflateRawSync(canonicalJson(plan)).toString("base64");

/** `name` is where the plan came from, for the message if it is damaged. */
export function unpackPlan(packed: unknown, fingerprint: unknown, name: string): Plan {
  const plan = parsePlan(packed, fingerprint);
  if (!plan) throw badInput(`${name} holds a damaged plan`);
  if (plan.parts.some((part) => part.engine === "frontier" && turnedSlotsClash(hubGraphOf(part.term), part))) {
    throw badInput(`${name} holds a plan that tourcount 1.0.0 counts wrongly: count again from the start, without it`);
  }
  return plan;
}

function parsePlan(packed: unknown, fingerprint: unknown): Plan | undefined {
  try {
    const json = inflateRawSync(Buffer.from(String(packed), "base64"), { maxOutputLength: MOST_PLAN_BYTES });
    const plan = v.parse(PlanSchema, JSON.parse(json.toString()));
    return fingerprintOf(plan) === fingerprint ? plan : undefined;
  } catch {
    // Every way to fail means the same to the user.
    return undefined;
  }
}

export const planInWords = ({ problem, startGrid, moveTable }: Plan): string =>
  problemInWords(problem) + (startGrid ? " by start" : moveTable ? " by edge" : "");

/** Refuses a stored plan that is not what the user asks for now. */
export function requireSameJob(plan: Plan, problem: Problem, options: PlanOptions, name: string): void {
  if (
    canonicalJson(plan.problem) !== canonicalJson(problem.fields) ||
    Boolean(plan.startGrid) !== problem.byStart ||
    Boolean(plan.moveTable) !== problem.byEdge
  ) {
    throw badInput(`${name} is for another problem, ${planInWords(plan)}: name another file`);
  }
  if (![plan.engine, "auto"].includes(engineFor(options))) {
    throw badInput(`${name} was started with --engine ${plan.engine}: use that, or name another file`);
  }
  if (options.symmetry === false && plan.symmetry) {
    throw badInput(`${name} was started without --no-symmetry: leave that out, or name another file`);
  }
}

/** The plan of a shard file or a journal. */
export function readPlan(path: string, problem: Problem, options: PlanOptions, flag = "--plan"): Plan {
  const name = quote(path);
  const record = parseObject(readText(path, MOST_BYTES.shards).trim().split(LINE_BREAK)[0]);
  if (!record || !("plan" in record)) throw badInput(`${flag} ${name} is neither a shard file nor a journal`);
  requireKnownVersion(record, name);
  const plan = unpackPlan(record.plan, record.fingerprint, name);
  requireSameJob(plan, problem, options, name);
  return plan;
}

/** A count that repeated the route in `path` would confirm nothing. */
export function requireAnotherRoute(plan: Plan, first: Plan, path: string): void {
  const [own, used] = [layoutsOf(plan), layoutsOf(first)];
  const repeats = own.length === used.length && own.some((layout, part) => shareAnOrder(layout, used[part]));
  if (repeats || fingerprintOf(plan) === fingerprintOf(first)) {
    throw badInput(`this count would repeat the route of ${quote(path)}: give it a new journal, or another --engine`);
  }
}
