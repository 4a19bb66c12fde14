// Budgets are in work done and never in time, so that every machine decides alike. The unit is a microsecond of a nominal core.

export class Budget {
  #left: number;

  constructor(work: number) {
    this.#left = work;
  }

  get left(): number {
    return Math.max(0, this.#left);
  }

  spend(work: number): void {
    this.#left -= work;
  }

  /** Spends it only if that much is left. */
  affords(work: number): boolean {
    if (work > this.#left) return false;
    this.spend(work);
    return true;
  }
}
