// One history, which Undo and the browser's Back both walk. A browser keeps only some fifty entries, and moves among
// them in its own time, so the steps are kept here, and its entries follow as well as they can.

interface Step {
  id: number;
  address: string;
}

const MOST_STEPS = 1000;
const MOST_ENTRIES = 40;

export class History {
  /** Each entry carries the steps up to its own, which survive a reload. */
  #steps: Step[];
  #at: number;
  /** The steps that have an entry, by their ids, and the entry that the browser is at. */
  #entries: number[];
  #entryAt = 0;
  #isTravelling = false;

  /** `onShow` is called when the history moves by itself: by Undo, Back, or an address that was typed. */
  constructor(
    first: string,
    readonly onShow: (address: string) => void,
  ) {
    const kept: Step[] = history.state?.steps ?? [];
    this.#steps = kept.at(-1)?.address === first ? kept : [{ id: Date.now(), address: first }];
    this.#at = this.#steps.length - 1;
    this.#entries = [this.#step.id];
    addEventListener("popstate", ({ state }) => this.#hear(state?.steps));
  }

  get #step(): Step {
    return this.#steps[this.#at];
  }

  get previous(): string | undefined {
    return this.#steps[this.#at - 1]?.address;
  }

  get canRedo(): boolean {
    return this.#at + 1 < this.#steps.length;
  }

  #append(address: string): void {
    const id = Math.max(Date.now(), this.#steps[this.#steps.length - 1].id + 1);
    this.#steps = [...this.#steps.slice(0, this.#at + 1), { id, address }].slice(-MOST_STEPS);
    this.#at = this.#steps.length - 1;
  }

  add(address: string): void {
    if (address !== this.#step.address) this.#append(address);
    this.#follow();
  }

  /** For what belongs to the step before, such as the computer's reply. */
  amend(address: string): void {
    this.#step.address = address;
    this.#follow();
  }

  /** Undo is -1, and Redo 1. */
  walk(steps: number): void {
    this.#at += steps;
    this.#follow();
    this.onShow(this.#step.address);
  }

  #follow(): void {
    if (this.#isTravelling) return;
    const { id, address } = this.#step;
    const [entry, current] = [this.#entries.indexOf(id), this.#entries[this.#entryAt]];
    const state = { steps: this.#steps.slice(0, this.#at + 1) };
    if (entry >= 0 && entry !== this.#entryAt) {
      this.#isTravelling = true;
      history.go(entry - this.#entryAt);
    } else if (id > current) {
      history.pushState(state, "", `#${address}`);
      this.#entries = [...this.#entries.slice(0, this.#entryAt + 1), id].slice(-MOST_ENTRIES);
      this.#entryAt = this.#entries.length - 1;
    } else {
      history.replaceState(state, "", `#${address}`);
      this.#entries[this.#entryAt] = id;
    }
  }

  #hear(steps: Step[] | undefined): void {
    const id = steps?.at(-1)?.id ?? -1;
    const wasAsked = this.#isTravelling;
    this.#isTravelling = false;
    if (!steps) {
      this.#append(location.hash.slice(1));
      this.#entries = [...this.#entries.slice(0, ++this.#entryAt), this.#step.id];
    } else {
      if (!this.#entries.includes(id)) this.#entries = [id];
      this.#entryAt = this.#entries.indexOf(id);
      if (wasAsked) return void this.#follow();
      if (!this.#steps.some((step) => step.id === id)) this.#steps = steps;
      this.#at = this.#steps.findIndex((step) => step.id === id);
    }
    this.onShow(this.#step.address);
  }
}
