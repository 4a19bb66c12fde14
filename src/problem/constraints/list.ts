// Every constraint, by its option's key. Options, flags, fields and descriptions all come from here, in this order.

import type { Optional } from "../../base/options.js";
import { refused } from "../../base/options.js";
import { CLUES } from "./clues.js";
import type { Constraint, Subject } from "./constraint.js";
import { FROM } from "./from.js";
import { INVARIANT } from "./invariant.js";
import { PREFIX } from "./prefix.js";
import { STRICT } from "./strict.js";
import { THROUGH } from "./through.js";
import { TO } from "./to.js";
import { WAYPOINTS } from "./waypoints.js";
import { WITHOUT } from "./without.js";

const BY_KEY = {
  from: FROM,
  /** A partial tour to complete. */
  prefix: PREFIX,
  to: TO,
  /** Only paths whose ends are not a move apart. */
  strict: STRICT,
  /** Runs of moves that a tour contains, forwards or backwards. */
  through: THROUGH,
  /** Moves that it never makes, either way. */
  without: WITHOUT,
  /** Numbered squares: { a1: 1, c3: 9 }, "a1=1,c3=9", or a grid of numbers and blanks, as text or as rows. */
  clues: CLUES,
  /** Squares that a path meets in order, from its start to its end: a list, or the text of a grid that numbers them from 1. */
  waypoints: WAYPOINTS,
  /** A symmetry that leaves a tour unchanged, such as "half-turn". */
  invariant: INVARIANT,
};

type ByKey = typeof BY_KEY;
type Both<Own> = Own extends Constraint<infer Input, infer Field> ? [Input, Field] : never;

export type ConstraintKey = keyof ByKey;
export type ConstraintOptions = { [Key in keyof ByKey]?: Both<ByKey[Key]>[0] };
/** Constraints as results repeat them. */
export type ConstraintFields = { [Key in keyof ByKey]?: Both<ByKey[Key]>[1] };

export const CONSTRAINTS = Object.entries(BY_KEY) as [ConstraintKey, Constraint<unknown, unknown>][];

/** The subjects that a command cannot honour, and why. */
export type Refusals = Partial<Record<Subject, string>>;

type Entries = { [Key in keyof ByKey]: Optional<Both<ByKey[Key]>[0]> };

export const constraintOptions = (refusals: Refusals = {}): Entries =>
  Object.fromEntries(
    CONSTRAINTS.map(([key, { subject, option }]) => [key, refusals[subject] ? refused(refusals[subject]) : option]),
  ) as Entries;

/** The constraints that some options or fields give. */
export const constraintsIn = (given: ConstraintOptions): typeof CONSTRAINTS =>
  CONSTRAINTS.filter(([key]) => (given[key] ?? false) !== false);
