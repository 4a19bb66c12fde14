// Cuts a sweep's steps into phases. A phase leaves some slots alone, so states that differ there never merge within it.
// Storing a table costs about two steps, so a phase is as long as the table's size allows. Where tables are their own
// mirror images every few steps, phases end there, and the tables between them are folded.

import type { Table } from "../../../host/tables.js";
import { type Step, slotsIn } from "../model/steps.js";

/** Each key has an offset in each parcel, so only a table whose keys would be too large has more than the first. */
const [USUAL_KEY_SLOTS, MOST_KEY_SLOTS] = [7, 9];
/** With fewer idle slots, too many blocks are kept with their images. */
const [LEAST_FOLD_SLOTS, WANTED_FOLD_SLOTS] = [3, 4];

export type Form = Omit<Table, "parcels">;

/** How many idle slots would cut a table into chunks that a kernel can hold up to some step, and into chunks that suit it. */
export interface Idleness {
  needed(end: number): number;
  wanted: number;
}

/** Some steps from a given one, up to `end`, and the slots that they leave alone. */
interface StepRun {
  end: number;
  idle: number[];
}

/** The shortest first, for as long as they leave a slot alone. A phase has one total, so it passes one count at most. */
function runsFrom(steps: readonly Step[], round: number): StepRun[] {
  const runs: StepRun[] = [];
  for (let end = round, idle = steps[round - 1].live, counts = 0; end < steps.length; ) {
    idle &= ~steps[end].touched;
    if (steps[end++].counted) counts++;
    if (runs.length > 0 && (idle === 0 || counts > 1)) break;
    runs.push({ end, idle: slotsIn(idle) });
  }
  return runs;
}

/** The runs that a table which is folded after `round` steps could go through. */
const foldedRuns = (steps: readonly Step[], round: number, needed: Idleness["needed"]): StepRun[] =>
  steps[round - 1].images
    ? runsFrom(steps, round).filter(
        ({ end, idle }) => steps[end - 1].images && idle.length >= Math.max(LEAST_FOLD_SLOTS, needed(end)),
      )
    : [];

/** Those with so many idle slots, or else the shortest. */
const roomy = (runs: StepRun[], { needed, wanted }: Idleness): StepRun[] =>
  runs.filter(({ end, idle }, index) => index === 0 || idle.length >= Math.max(wanted, needed(end)));

/** The next phase of a whole table, which ends early if the table can then be folded. */
export function wholeRun(steps: readonly Step[], round: number, idleness: Idleness): StepRun {
  const runs = roomy(runsFrom(steps, round), idleness);
  const foldsAfter = ({ end }: StepRun): boolean => foldedRuns(steps, end, idleness.needed).length > 0;
  return runs.at(-1)?.end === steps.length
    ? runs[runs.length - 1]
    : (runs.findLast(foldsAfter) ?? runs[runs.length - 1]);
}

/** The most slots that make no more than so many keys. */
export const slotsForKeys = (keys: number): number => Math.floor(Math.log(keys) / Math.log(3));

/** The most slots that a table of so many parcels can be sorted by, if their offsets are to fit these bytes. */
export const mostKeySlotsFor = (parcels: number, bytes: number): number =>
  Math.min(MOST_KEY_SLOTS, Math.max(WANTED_FOLD_SLOTS, slotsForKeys(bytes / parcels / 4)));

/** How the table after `round` steps is best sorted, so that its chunks merge whole, and folded if it `mayFold`. */
export function formAt(
  steps: readonly Step[],
  round: number,
  idleness: Idleness,
  mayFold: boolean,
  mostSlots: number,
): Form {
  const runs = mayFold ? foldedRuns(steps, round, idleness.needed) : [];
  const folded = roomy(runs, { ...idleness, wanted: Math.max(WANTED_FOLD_SLOTS, idleness.wanted) }).at(-1);
  const { idle, end } = folded ?? wholeRun(steps, round, idleness);
  const keySlots = idle.slice(0, Math.min(mostSlots, Math.max(USUAL_KEY_SLOTS, Math.ceil(idleness.needed(end)))));
  return { keySlots, fold: folded && { slots: keySlots, images: steps[round - 1].images as number[] } };
}

/** The end of the phase that a table is ready for. Undefined if it must first be sorted otherwise. */
export function phaseEnd(
  steps: readonly Step[],
  round: number,
  { keySlots, fold }: Form,
  idleness: Idleness,
): number | undefined {
  const kept = [...keySlots, ...(fold?.slots ?? [])];
  const runs = (fold ? foldedRuns(steps, round, () => 0) : runsFrom(steps, round)).filter(({ idle }) =>
    kept.every((slot) => idle.includes(slot)),
  );
  const end = roomy(runs, { ...idleness, wanted: 0 }).at(-1)?.end;
  return end && !fold ? Math.min(end, wholeRun(steps, round, { ...idleness, wanted: keySlots.length }).end) : end;
}
