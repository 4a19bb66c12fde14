// `npm run bench` rewrites results/. Suites can be named; "long" and "growth" take half an hour, and must be.

import { counts, long } from "./counts.js";
import { growth } from "./growth.js";
import { pruning } from "./pruning.js";
import { speed } from "./speed.js";

const SUITES: Record<string, () => void | Promise<void>> = { speed, counts, pruning, long, growth };

const names = process.argv.length > 2 ? process.argv.slice(2) : ["speed", "counts", "pruning"];
if (!names.every((name) => Object.hasOwn(SUITES, name))) {
  console.error(`The suites are: ${Object.keys(SUITES).join(", ")}.`);
  process.exit(2);
}
// A child inherits this process's peak memory, so growth, which counts in here, always runs last.
for (const [name, suite] of Object.entries(SUITES)) if (names.includes(name)) await suite();
