// What a tour is asked to do: close or not, and where to begin and end.

import { badInput, oneOf } from "../errors.js";
import type { Board } from "./board.js";
import { nameOf, type PathInput, parsePrefix, parseSquare, type SquareInput } from "./notation.js";

export const KINDS = ["closed", "open"] as const;

/** Open tours are all paths through every square, those that could close included. */
export type Kind = (typeof KINDS)[number];

export interface RouteOptions {
  from?: SquareInput;
  to?: SquareInput;
  /** A partial tour to complete. */
  prefix?: PathInput;
  /** Only paths whose ends are not a move apart. */
  strict?: boolean;
}

/** In cells. A start square is a prefix of one. */
export interface Route {
  readonly kind: Kind;
  readonly prefix: readonly number[];
  readonly to?: number;
  readonly strict: boolean;
}

export function parseRoute(board: Board, kind: unknown, options: RouteOptions): Route {
  const from = options.from === undefined ? [] : [parseSquare(board, options.from, "--from")];
  const prefix = options.prefix === undefined ? from : parsePrefix(board, options.prefix);
  if (from.length > 0 && from[0] !== prefix[0]) {
    throw badInput(
      `--from ${nameOf(board, from[0])} disagrees with --prefix, which starts at ${nameOf(board, prefix[0])}`,
    );
  }
  if (kind === "closed" && options.strict) throw badInput("--strict cannot be used with --closed");
  const to = options.to === undefined ? undefined : parseSquare(board, options.to, "--to");
  return { kind: oneOf("kind", kind, KINDS), prefix, to, strict: Boolean(options.strict) };
}
