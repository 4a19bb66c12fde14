// What each pruning rule, each thread and each engine is worth on one problem.

import * as v from "valibot";
import { badInput, mismatch, overLimit, withinLimits } from "../base/errors.js";
import { withoutPausing, yieldToEvents } from "../base/events.js";
import { largest, omit, range } from "../base/lists.js";
import type { OptionsOf } from "../base/options.js";
import { listOf, option, SECONDS, SIGNAL, SWITCH } from "../base/options.js";
import { MOST_VERTICES } from "../engine/backtrack/kernel.js";
import {
  DEFAULT_RULES,
  isPruning,
  type Pruning,
  parsePruning,
  printPruning,
  RULES,
  type Rule,
} from "../engine/backtrack/rules.js";
import type { EngineName } from "../engine/engines.js";
import { MultipathKernel } from "../engine/multipath/kernel.js";
import { MOST_THREADS, RESOURCE_OPTIONS } from "../host/local-host.js";
import { Workspace } from "../host/workspace.js";
import { formulaOf } from "../measure/formula.js";
import { answerFor } from "../measure/measure.js";
import { withNodeHost } from "../node/host/host.js";
import { resourcesFor } from "../node/host/resources.js";
import { constraintOptions } from "../problem/constraints/list.js";
import { PROBLEM_OPTIONS, parseProblem } from "../problem/problem.js";
import { GRAPH_OPTIONS } from "../read/input.js";
import type { BenchRow } from "../render/rows.js";
import { makePlan, type Plan } from "../run/plan.js";
import { MULTIPATH_VARIATIONS, tryMultipath } from "./multipath-rules.js";
import { repeatInRounds, type Trial, tryPlan, tryStrategy } from "./timing.js";
import { Strategy } from "./tree.js";

export const BENCH_OPTIONS = {
  ...GRAPH_OPTIONS,
  ...constraintOptions({ steps: "numbered squares have a search of their own, with no rules to compare" }),
  kind: PROBLEM_OPTIONS.kind,
  /** Sets of rules to compare, in place of the ladder. */
  pruning: option<readonly Pruning[]>("a list of sets of rules", listOf(isPruning)),
  /** Default: true. */
  symmetry: SWITCH,
  /** Numbers of threads to compare. */
  threads: option<readonly number[]>(
    `a list of whole numbers from 1 to ${MOST_THREADS}`,
    listOf((threads) => v.is(RESOURCE_OPTIONS.threads, threads)),
  ),
  /** Seconds for one run of one row. Default: 2, or 30 for a row of the threads table. */
  timeLimit: SECONDS,
  signal: SIGNAL,
};

export type BenchOptions = OptionsOf<typeof BENCH_OPTIONS>;

interface Entry {
  group: BenchRow["group"];
  label: string;
  rules: Rule[];
  symmetry: boolean;
}

type Draft = Pick<BenchRow, "group" | "label" | "engine" | "pruning" | "symmetry" | "threads"> & { trial: Trial };

const DEFAULT_TIME_LIMIT = 2;
const DEFAULT_THREADS_TIME_LIMIT = 30;

/**
 * Symmetry cuts a search into cases by a few squares' edges or by its ends. Only a rule that counts ways finds
 * those early: without one every case repeats most of the search, which would flatter whatever is compared with it.
 * Rows must differ only in what their labels say, so one such row takes symmetry from all.
 */
const gainsFromSymmetry = (rules: readonly Rule[]): boolean => rules.includes("degree") || rules.includes("forced");

function entriesFor({ pruning, symmetry = true }: BenchOptions): Entry[] {
  if (pruning?.length) {
    const sets = pruning.map((set) => parsePruning(set));
    const allGain = symmetry && sets.every(gainsFromSymmetry);
    return sets.map((rules) => ({ group: "pruning", label: printPruning(rules), rules, symmetry: allGain }));
  }
  const ladder = range(DEFAULT_RULES.length + 1).map((length) => DEFAULT_RULES.slice(0, length));
  const toggled = (rule: Rule): Rule[] => RULES.filter((other) => DEFAULT_RULES.includes(other) !== (other === rule));
  const variation = (label: string, rules: readonly Rule[], withSymmetry = symmetry): Entry => ({
    group: "variations",
    label,
    rules: [...rules],
    symmetry: withSymmetry,
  });
  return [
    ...ladder.map(
      (rules): Entry => ({
        group: "ladder",
        label: rules.length ? `+ ${rules.at(-1)}` : "none",
        rules,
        symmetry: false,
      }),
    ),
    ...(symmetry ? [{ ...variation("+ symmetry", DEFAULT_RULES), group: "ladder" as const }] : []),
    variation("default", DEFAULT_RULES),
    ...RULES.map((rule) => variation(`${DEFAULT_RULES.includes(rule) ? "without" : "with"} ${rule}`, toggled(rule))),
    ...(symmetry ? [variation("without symmetry", DEFAULT_RULES, false)] : []),
  ];
}

function requireAgreement(drafts: Draft[]): void {
  const [first, ...others] = drafts
    .map(({ label, trial }) => ({ label, count: trial.timing.count }))
    .filter(({ count }) => count !== null);
  const rival = others.find(({ count }) => count !== first.count);
  if (rival)
    throw mismatch(`the counts disagree: ${first.count} for "${first.label}", but ${rival.count} for "${rival.label}"`);
}

export async function benchmark(options: BenchOptions): Promise<BenchRow[]> {
  const { signal, symmetry = true } = options;
  const problem = parseProblem(omit(options, "threads"));
  const terms = formulaOf(withoutPausing(answerFor(problem, {})))[1].map(({ reduction }) => reduction.term);
  const order = largest([problem.graph.order, ...terms.map((term) => term.order)]);
  const fitsBitboard = order <= MOST_VERTICES && !problem.fields.invariant;
  if (options.pruning?.length && !fitsBitboard)
    throw badInput(
      `\`pruning\` compares backtracking's rules, which take ${MOST_VERTICES} vertices at most, and no \`invariant\``,
    );
  const limit = options.timeLimit ?? DEFAULT_TIME_LIMIT;
  const threadCounts = (options.threads ?? []).map((threads) => resourcesFor({ threads }).threads);
  const entries = fitsBitboard ? entriesFor(options) : [];
  // A quick proof of zero would leave nothing to measure.
  const planOn = (engine: EngineName, withSymmetry: boolean): Promise<Plan> =>
    withNodeHost({ signal }, (host) =>
      makePlan(problem, { engine, symmetry: withSymmetry }, host, { ignoreObstacles: true }),
    );
  const searches = fitsBitboard ? [await planOn("backtrack", false), await planOn("backtrack", symmetry)] : [];
  const otherPlan = async (engine: EngineName): Promise<Plan | undefined> =>
    options.pruning?.length ? undefined : withinLimits(() => planOn(engine, symmetry));
  const [sweep, grown] = [await otherPlan("frontier"), await otherPlan("multipath")];
  const threaded = searches[1] ?? grown ?? sweep;
  if (!threaded) throw overLimit(`the ${problem.graph.words.whole} is out of reach of every engine`);
  const workspace = new Workspace();

  const trials = new Map<string, Trial>();
  const trialOf = (rules: readonly Rule[], withSymmetry: boolean): Trial => {
    const key = `${rules} ${withSymmetry}`;
    const strategy = (): Strategy => new Strategy(searches[Number(withSymmetry)], rules, order, workspace);
    trials.set(key, trials.get(key) ?? tryStrategy(strategy(), limit));
    return trials.get(key) as Trial;
  };
  const searching = (rules: readonly Rule[]): Omit<Draft, "group" | "label" | "trial"> => ({
    engine: "backtrack",
    pruning: printPruning(rules),
    symmetry,
    threads: 1,
  });

  const drafts: Draft[] = [];
  for (const { rules, ...entry } of entries) {
    await yieldToEvents();
    signal?.throwIfAborted();
    drafts.push({ ...searching(rules), ...entry, trial: trialOf(rules, entry.symmetry) });
  }
  const unpruned = (engine: EngineName): Omit<Draft, "group" | "label" | "trial"> => ({
    engine,
    pruning: null,
    symmetry,
    threads: 1,
  });
  const kernels = [new MultipathKernel(), new MultipathKernel()];
  for (const [label, change] of grown?.parts.every(({ engine }) => engine === "multipath")
    ? Object.entries(MULTIPATH_VARIATIONS)
    : []) {
    await yieldToEvents();
    signal?.throwIfAborted();
    drafts.push({
      ...unpruned("multipath"),
      group: "multipath",
      label,
      trial: tryMultipath(grown as Plan, change, limit, kernels),
    });
  }
  const pruning = parsePruning(options.pruning?.at(-1));
  for (const threads of threadCounts) {
    const trial = await tryPlan(threaded, options.timeLimit ?? DEFAULT_THREADS_TIME_LIMIT, {
      threads,
      pruning,
      signal,
    });
    drafts.push({
      ...(fitsBitboard ? searching(pruning) : unpruned(grown ? "multipath" : "frontier")),
      group: "threads",
      label: `${threads} thread${threads > 1 ? "s" : ""}`,
      threads,
      trial,
    });
  }
  if (fitsBitboard && (sweep || grown))
    drafts.push({
      ...searching(DEFAULT_RULES),
      group: "engines",
      label: "backtrack",
      trial: trialOf(DEFAULT_RULES, symmetry),
    });
  const ownRules = drafts.find(({ group }) => group === "multipath");
  if (ownRules) drafts.push({ ...ownRules, group: "engines", label: "multipath" });
  if (sweep)
    drafts.push({
      ...unpruned("frontier"),
      group: "engines",
      label: "frontier",
      trial: await tryPlan(sweep, limit, { threads: 1, signal }),
    });
  requireAgreement(drafts);
  await repeatInRounds([...new Set(drafts.map(({ trial }) => trial))], signal);

  return drafts.map(({ trial: { timing }, ...draft }) => {
    const first = drafts.find(({ group }) => group === draft.group) as Draft;
    const rate = timing.nodes === undefined ? {} : { nodesPerSecond: timing.nodes / timing.seconds };
    return { ...problem.fields, ...draft, ...timing, ...rate, speedUp: first.trial.timing.seconds / timing.seconds };
  });
}
