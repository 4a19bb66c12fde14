// `npm test` is a quick sample of `npm run test:long`: it leaves out the tests that are marked long, and tries fewer random cases.

export const LONG = { tags: ["long"] };

export const SEEDED = {
  seed: Number(process.env.SEED ?? 1728),
  numRuns: Number(process.env.RUNS ?? (import.meta.env.MODE === "long" ? 400 : 60)),
};
