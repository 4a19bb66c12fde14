// What a stored plan must look like. Its fingerprint shows that it is whole, so this only keeps out what never was a plan.

import * as v from "valibot";
import { Digits, Flag, Integer, Names, Pairs, SignedDigits, Whole, Wholes } from "../../base/shapes.js";
import { TOPOLOGIES } from "../../board/board.js";
import { ENGINE_NAMES, ENGINES } from "../../engine/engines.js";
import { KINDS } from "../../graph/demands.js";
import { CONVENTIONS, MEASURES } from "../../problem/problem.js";
import type { Plan } from "../../run/plan.js";

const Term = v.object({
  order: v.pipe(Whole, v.maxValue(2 ** 24)),
  edges: Pairs,
  ends: v.array(Wholes),
  isDirected: Flag,
  twisted: v.optional(Wholes),
  voltages: v.optional(v.object({ period: Whole, climbs: Wholes })),
  numbering: v.optional(
    v.object({ clues: Pairs, sequence: Wholes, forced: Pairs, isDirected: v.boolean(), closings: Pairs }),
  ),
  tallies: v.optional(v.array(v.object({ edges: Wholes, ends: Wholes }))),
  weights: v.optional(
    v.object({
      base: Integer,
      links: v.array(Integer),
      wedges: v.array(v.strictTuple([Whole, Whole, Integer])),
      extreme: v.optional(v.picklist(["least", "most"])),
    }),
  ),
});

/** Its constraints are only compared and repeated, so they may have any shape. */
const Problem = v.looseObject({
  board: v.string(),
  piece: v.string(),
  topology: v.picklist(TOPOLOGIES),
  holes: Names,
  graph: v.optional(
    v.object({ vertices: Whole, edges: Whole, digest: v.string(), arcs: Flag, names: v.optional(Names) }),
  ),
  kind: v.picklist(KINDS),
  convention: v.picklist(CONVENTIONS),
  strict: v.boolean(),
});

const Sum = v.object({
  addends: v.array(v.strictTuple([Whole, SignedDigits])),
  divisor: v.pipe(Digits, v.regex(/[1-9]/)),
  constant: v.optional(SignedDigits),
  isRounded: Flag,
});

const Answer = v.object({
  count: Whole,
  reason: v.optional(v.string()),
  fixedBy: v.optional(v.record(v.string(), Whole)),
  bySymmetry: v.optional(v.record(v.string(), Whole)),
  byStart: v.optional(v.array(Wholes)),
  symmetries: v.optional(Whole),
  byEdge: v.optional(v.array(v.object({ from: v.string(), to: v.string(), count: Whole }))),
});

export const PlanShape = v.object({
  problem: Problem,
  measure: v.picklist(MEASURES),
  engine: v.picklist([...ENGINE_NAMES, "none"]),
  symmetry: v.boolean(),
  parts: v.array(
    v.variant(
      "engine",
      ENGINES.map(({ name, stored }) => v.object({ engine: v.literal(name), term: Term, ...stored() })),
    ),
  ),
  formula: v.object({ sums: v.array(Sum), answer: Answer }),
  decimals: v.optional(Whole),
}) as v.GenericSchema<unknown, unknown> as v.GenericSchema<unknown, Plan>;
