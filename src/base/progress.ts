import { listener } from "./options.js";

export interface Progress {
  /** From 0 to 1. */
  fraction: number;
  seconds: number;
  /** Undefined until there is something to judge by. */
  secondsLeft: number | undefined;
}

/** A report is remembered if its time is so many times that of the last. */
const MARK_SPACING = 1.01;
/** A count spends its first moments starting up, so they say nothing of its pace. */
const JUDGE_AFTER_SECONDS = 1;

/**
 * Turns fractions done into progress reports. `head` is the fraction that was done before this run.
 * The time left is judged by the pace so far, or by that of the later half of the time if it is faster.
 * The slowest shards go first, so a faster pace lasts, while a stall passes.
 */
export function progressReporter(
  onProgress: ((progress: Progress) => void) | undefined,
  head = 0,
): (fraction: number) => void {
  const start = performance.now();
  let most = 0;
  const marks = [{ seconds: 0, done: 0 }];
  return (fraction) => {
    most = Math.min(1, Math.max(most, fraction));
    const seconds = (performance.now() - start) / 1000;
    while (marks[1]?.seconds <= seconds / 2) marks.shift();
    if (seconds > MARK_SPACING * marks[marks.length - 1].seconds) marks.push({ seconds, done: most });
    const [{ done: byHalfTime }] = marks;
    const lately = byHalfTime > 0 ? Math.max(most, 2 * (most - byHalfTime)) : most;
    const secondsLeft = most > 0 && seconds >= JUDGE_AFTER_SECONDS ? (seconds * (1 - most)) / lately : undefined;
    onProgress?.({ fraction: head + (1 - head) * most, seconds, secondsLeft });
  };
}

export const PROGRESS_OPTIONS = { onProgress: listener<Progress>() };

export const NOTE_OPTIONS = {
  /** Hears remarks for a person, such as that a graph's weights were dropped, or how much of a journal was done. */
  onNote: listener<string>(),
};
