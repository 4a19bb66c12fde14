import { listener } from "./options.js";

export interface Progress {
  /** From 0 to 1. */
  fraction: number;
  seconds: number;
  /** Undefined until there is something to judge by. */
  secondsLeft: number | undefined;
}

/** Turns fractions done into progress reports. `head` is the fraction that was done before this run. */
export function progressReporter(
  onProgress: ((progress: Progress) => void) | undefined,
  head = 0,
): (fraction: number) => void {
  const start = performance.now();
  let most = 0;
  return (fraction) => {
    most = Math.min(1, Math.max(most, fraction));
    const seconds = (performance.now() - start) / 1000;
    const secondsLeft = most > 0 ? (seconds * (1 - most)) / most : undefined;
    onProgress?.({ fraction: head + (1 - head) * most, seconds, secondsLeft });
  };
}

export const PROGRESS_OPTIONS = { onProgress: listener<Progress>() };

export const NOTE_OPTIONS = {
  /** Hears remarks for a person, such as that a graph's weights were dropped, or how much of a journal was done. */
  onNote: listener<string>(),
};
