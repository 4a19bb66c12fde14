// `npm run bench` rewrites results/. Suites can be named, and the longer ones must be.

import { closed10x10 } from "./closed-10x10.js";
import { cores } from "./cores.js";
import { counts } from "./counts.js";
import { engines } from "./engines.js";
import { estimates } from "./estimates.js";
import { long } from "./long.js";
import { peers } from "./peers.js";
import { planner } from "./planner.js";
import { pruning } from "./pruning.js";
import { speed } from "./speed.js";
import { varied } from "./varied.js";
import { waits } from "./waits.js";
import { angles, weights } from "./weights.js";

// A child inherits this process's peak memory, so the suites that count in here come last.
const SUITES: Record<string, () => void | Promise<void>> = {
  speed,
  counts,
  long,
  varied,
  weights,
  angles,
  peers,
  engines,
  cores,
  pruning,
  planner,
  estimates,
  waits,
  "closed-10x10": closed10x10,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : ["speed", "counts", "pruning"];
if (!names.every((name) => Object.hasOwn(SUITES, name))) {
  console.error(`The suites are: ${Object.keys(SUITES).join(", ")}.`);
  process.exit(2);
}
for (const [name, suite] of Object.entries(SUITES)) if (names.includes(name)) await suite();
