// What a table holds, as the frontier kernel counts it and the planner's guesses it.

export interface Census {
  blocks: number;
  states: number;
  /** By pairs of ends: how many counts the dense blocks hold, zeros included, and how many the sparse. */
  dense: number[];
  sparse: number[];
}

/** Kernels give a census as a list: the blocks, the states, and for each number of pairs, the dense counts and the sparse. */
export const CENSUS_FIGURES = 36;

export function censusFrom(figures: ArrayLike<number>): Census {
  const census: Census = { blocks: figures[0], states: figures[1], dense: [], sparse: [] };
  for (let at = 2; at < CENSUS_FIGURES; at += 2) {
    census.dense.push(figures[at]);
    census.sparse.push(figures[at + 1]);
  }
  return census;
}
