// What a tour is asked to do: close or not, and where to begin and end.

export const KINDS = ["closed", "open"] as const;

/** Open tours are all paths through every square, those that could close included. */
export type Kind = (typeof KINDS)[number];

/** In vertices. A start is a prefix of one. */
export interface Constraints {
  readonly kind: Kind;
  readonly prefix: readonly number[];
  readonly to?: number;
  readonly strict: boolean;
}
