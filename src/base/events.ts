// Long work in the calling thread gives way to signals, timers and messages now and then.

const YIELD_EVERY_MS = 25;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Awaited between small pieces of work. It throws once the work is no longer wanted. */
export type Yielder = () => Promise<void>;

export const yieldToEvents = (): Promise<void> =>
  new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));

export function yielderFor(signal: AbortSignal | undefined): Yielder {
  let last = performance.now();
  return async () => {
    if (performance.now() - last > YIELD_EVERY_MS) {
      await yieldToEvents();
      last = performance.now();
    }
    signal?.throwIfAborted();
  };
}

export const whenAborted = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
  });

/** Has any number of promises reject as soon as a signal aborts. It has one listener, and forgets each promise that settles. */
export function abortRace(signal: AbortSignal): <T>(work: Promise<T>) => Promise<T> {
  const waiting = new Set<(reason: unknown) => void>();
  whenAborted(signal).catch((reason) => {
    for (const reject of waiting) reject(reason);
  });
  return (work) =>
    new Promise((resolve, reject) => {
      if (signal.aborted) reject(signal.reason);
      waiting.add(reject);
      work.then(resolve, reject).finally(() => waiting.delete(reject));
    });
}

/** Whether the work ends by that `performance.now()`. If not, it goes on unwatched. */
export async function endsBy(time: number, work: Promise<unknown>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, Math.min(time - performance.now(), LONGEST_TIMER_MS), false);
  });
  return Promise.race([work.then(() => true), late]).finally(() => clearTimeout(timer));
}

export const eitherSignal = (given: AbortSignal | undefined, own: AbortSignal): AbortSignal =>
  given ? AbortSignal.any([given, own]) : own;

/** Work that yields now and then, so that its caller can give way or watch the clock. */
export type Pausable<T> = Generator<void, T>;

/** The same, but each pause says what the work before the next will cost, so that a scheduler can share work out. */
export type Priced<T> = Generator<number, T>;

export async function finish<T>(work: Pausable<T> | Priced<T>, giveWay: Yielder): Promise<T> {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
    await giveWay();
  }
}

export function withoutPausing<T>(work: Pausable<T> | Priced<T>): T {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** A signal that aborts after so many milliseconds, or after as many as a timer can wait. */
export const timeoutAfter = (milliseconds: number): AbortSignal =>
  AbortSignal.timeout(Math.min(LONGEST_TIMER_MS, Math.max(0, Math.ceil(milliseconds))));
