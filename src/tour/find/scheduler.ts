// The one scheduler of `find`. Searches take turns by the work that they have done, and never by the clock,
// so a run repeats whatever stalls the machine.

import { leastBy } from "../../base/lists.js";

/** A tour, or undefined if there is none. A search that cannot tell withdraws. */
export type Finding = number[] | undefined | "withdrawn";

/** Before each step it yields what that will cost, in microseconds of a nominal core. */
export type Search = Generator<number, Finding> | AsyncGenerator<number, Finding>;

/**
 * The next step is always that of the search which will then have done the least work. Among `rivals` each
 * could find any tour, so the first to finish decides. Among `parts` each has some of the tours.
 */
export async function* scheduled(among: "rivals" | "parts", searches: Search[]): AsyncGenerator<number, Finding> {
  let waiting = searches.map((search) => ({ search, work: 0, step: 0 }));
  try {
    while (waiting.length > 0) {
      const turn = leastBy(waiting, ({ work }) => work);
      yield turn.step;
      const { done, value } = await turn.search.next();
      if (!done) Object.assign(turn, { work: turn.work + value, step: value });
      else if (value === (among === "rivals" ? "withdrawn" : undefined))
        waiting = waiting.filter((own) => own !== turn);
      else return value;
    }
    return among === "rivals" ? "withdrawn" : undefined;
  } finally {
    for (const search of searches) await search.return(undefined);
  }
}
