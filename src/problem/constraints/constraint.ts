// A constraint is an option that keeps only some tours. Each has a file, and `list.ts` has them all.

import type { Optional } from "../../base/options.js";
import type { LabelledGraph } from "../../board/labelled-graph.js";
import type { Demands, Kind } from "../../graph/demands.js";
import type { Edge } from "../../graph/graph.js";
import type { Permutation } from "../../graph/symmetry.js";
import type { NumberGrid } from "../../read/numbered-squares.js";

/** What a constraint speaks of. A command that cannot honour one subject refuses all its constraints. */
export type Subject = "ends" | "moves" | "steps" | "symmetry";

/** A sound tour, to be judged. */
export interface Walk {
  path: readonly number[];
  moves(): Edge[];
  makes(move: Edge): boolean;
  /** As its user wrote it. */
  nameOf(vertex: number): string;
}

/** What a constraint asks, once its value is read. */
export interface Condition {
  demands: Partial<Demands>;
  /** How results repeat it: mostly one field, under its own key. */
  fields: Record<string, unknown>;
  /** Undefined if the tour meets it, and otherwise how it does not. */
  breachBy(walk: Walk): string | undefined;
  /** Whether a symmetry takes every tour that meets it to one that does. */
  isKeptBy(image: Permutation): boolean;
}

export interface Setting {
  graph: LabelledGraph;
  kind: Kind;
  /** All of them, for a constraint that must agree with another. */
  options: Readonly<Record<string, unknown>>;
}

/** `Input` is what a caller gives, and `Field` what a result has. */
export interface Constraint<Input, Field> {
  subject: Subject;
  option: Optional<Input>;
  /** On the command line. A value that is not `isInline` names a file, whose text is then the value. */
  flag: { value?: string; help: string; repeats?: true; isInline?(value: string): boolean };
  /** The options that it cannot be used with, and why. "closed" is that kind, and "closedCount" only in a count. */
  conflicts?: Record<string, string>;
  /** Whether a command that would do both kinds does open tours alone. */
  suitsPaths?: true;
  /** A value that is a grid may draw the board's holes too. */
  gridIn?(input: Input): NumberGrid | undefined;
  read(input: Input, setting: Setting): Condition | undefined;
  /** Such as "from a1". */
  inWords?(field: Field, kind: Kind): string;
}

const FIXED = "that already fixes a direction";

export const FIXES_DIRECTION = { directed: FIXED, undirected: FIXED };
export const FIXES_START = { byStart: "that already fixes the start" };
export const FIXES_STEPS = { distinct: "the tours of a class differ in that" };
export const NAMES_AN_END = { closedCount: "a cycle has no start or end" };

export const keepsEach =
  (vertices: readonly number[]) =>
  (image: Permutation): boolean =>
    vertices.every((vertex) => image[vertex] === vertex);
