// The browser's own history is the only one. Each entry is an address, and Undo and Redo are its Back and Forward.

/** What an entry knows, since a page cannot ask a browser which entries it has. */
interface Place {
  index: number;
  /** The index of the newest entry, and how many entries the tab had, when this one was last shown. */
  newest: number;
  length: number;
  /** The address of the entry before. */
  previous?: string;
}

/** A browser that is asked too often refuses to write, or does not move, for some seconds. */
const PATIENCE_MS = 1000;

const placeInEntry = (): Place | undefined => (Number.isInteger(history.state?.index) ? history.state : undefined);

export class History {
  #place: Place;
  #address = "";
  /** Whether the browser has refused a new entry, which is still to be written. */
  #owesEntry = false;
  #retry: ReturnType<typeof setTimeout> | undefined;
  /** While the browser is on its way to another entry: what waits for it. */
  #waiting: (() => void)[] | undefined;
  #patience: ReturnType<typeof setTimeout> | undefined;

  /** `onShow` is called when the browser has moved: by Undo, Back, or an address that was typed. */
  constructor(readonly onShow: (address: string) => void) {
    history.scrollRestoration = "manual";
    this.#place = placeInEntry() ?? { index: 0, newest: 0, length: 0 };
    addEventListener("popstate", () => this.#arrive());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#noticeOtherPages());
    this.#noticeOtherPages();
  }

  /** Another page takes the place of the entries that were ahead. */
  #noticeOtherPages(): void {
    if (placeInEntry()?.length !== history.length) this.#place.newest = this.#place.index;
  }

  /** A browser forgets its oldest entries, mostly past 50. */
  get canUndo(): boolean {
    const { index, newest } = this.#place;
    return this.#owesEntry || index > Math.max(0, newest + 1 - history.length);
  }

  get canRedo(): boolean {
    return !this.#owesEntry && this.#place.index < this.#place.newest;
  }

  /** Whether Undo leads to this address. */
  follows(address: string): boolean {
    return this.canUndo && !this.#owesEntry && this.#place.previous === address;
  }

  /** Does something at once, or when the browser has arrived, so that quick presses keep their order. */
  inTurn(action: () => void): void {
    if (this.#waiting) this.#waiting.push(action);
    else action();
  }

  #release(): void {
    const waiting = this.#waiting ?? [];
    clearTimeout(this.#patience);
    this.#waiting = undefined;
    for (const action of waiting) this.inTurn(action);
  }

  #arrive(): void {
    const { index, newest } = this.#place;
    const known = placeInEntry();
    this.#place = known
      ? { ...known, newest: Math.max(newest, known.index) }
      : { index: index + 1, newest: index + 1, length: 0 };
    this.#owesEntry = false;
    this.onShow(location.hash.slice(1));
    this.#release();
  }

  #write(): void {
    clearTimeout(this.#retry);
    const [index, url, { length }] = [this.#place.index + 1, `#${this.#address}`, history];
    try {
      if (this.#owesEntry)
        history.pushState({ index, newest: index, length, previous: location.hash.slice(1) }, "", url);
      else history.replaceState({ ...this.#place, length }, "", url);
      if (placeInEntry()?.index === index) [this.#place, this.#owesEntry] = [history.state, false];
      if (location.hash === url) return;
    } catch {
      // The game goes on, and the steps that are made meanwhile share one entry.
    }
    this.#retry = setTimeout(() => this.inTurn(() => this.#write()), PATIENCE_MS);
  }

  /** The next address that is written gets a new entry, unless it is no change. */
  beginStep(address: string): void {
    this.#owesEntry ||= address !== this.#address;
  }

  /** Unless a step has begun, the address replaces the entry's own, as it does for the computer's reply. */
  write(address: string): void {
    this.#address = address;
    this.#write();
  }

  /** Undo is -1, and Redo 1. */
  walk(steps: number): void {
    this.#waiting = [];
    this.#patience = setTimeout(() => this.#release(), PATIENCE_MS);
    if (this.#owesEntry) this.#arrive();
    else history.go(steps);
  }
}
