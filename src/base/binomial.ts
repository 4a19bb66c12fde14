/** How many sets of k there are among n things. A table of these is made at every start, so it builds no list. */
export function binomial(n: number, k: number): number {
  let sets = 1;
  for (let index = 0; index < k; index++) sets = (sets * (n - index)) / (index + 1);
  return Math.round(sets);
}
