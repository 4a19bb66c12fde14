// A problem as a sum, which is what a plan is made from.

import type { Summand, Weighting } from "../graph/term.js";
import type { MoveTable } from "./by-edge.js";
import type { CluedPuzzle } from "./puzzle.js";

export interface Sum {
  summands: Summand[];
  /** What no term can ask. */
  puzzles?: (CluedPuzzle & Weighting)[];
  divisor: number;
  /** Why the count is zero, when that is known without counting. */
  reason?: string;
  /** For a count up to symmetry: the names of a flat board's symmetries, or else how many there are. */
  group?: string[];
  symmetries?: number;
  moveTable?: MoveTable;
}
