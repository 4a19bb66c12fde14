// A module of its own, so that a bundler can leave out the kernels where nothing counts.

import { LOCAL_RUNTIME } from "../run/run.js";
import { apiOn } from "./checked.js";

export const {
  countTours,
  countRange,
  countGraphs,
  estimateCount,
  approximate,
  sample,
  recurrence,
  findTour,
  listTours,
  listBestTours,
  deduceMoves,
  listText,
  census,
  duel,
  warnsdorff,
  eachVerdict,
  verifyTour,
  verifyTours,
} = apiOn(LOCAL_RUNTIME);
