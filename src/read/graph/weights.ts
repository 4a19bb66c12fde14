// The weights that a file gives its pairs, kept as exact decimals.

import { badInput, overLimit, quote } from "../../base/errors.js";
import { keyOfMove, moveOfKey } from "../../graph/graph.js";
import type { Scale } from "../../graph/weights.js";

/** Where a file gives a pair, as in "line 4 of the graph". It is worked out only for a message. */
export type Source = () => string;

/** A weight as it is written, if the pair has one. */
export interface GivenWeight {
  text: string | undefined;
  source: Source;
}

export const onLineOf = ({ number }: { number: number }, text: string | undefined): GivenWeight => ({
  text,
  source: () => `line ${number} of the graph`,
});

export const atOffsetOf = (whole: string, offset: number, text: string | undefined): GivenWeight => ({
  text,
  source: () => `line ${whole.slice(0, offset).split("\n").length} of the graph`,
});

/** A sum of fewer digits is exact as a number, and prints as it should. */
const MOST_DIGITS = 15;
const MOST_DECIMALS = 30;

const DECIMAL = /^([-+−]?)(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:e([-+]?\d{1,4}))?$/i;
const MAY_HAVE_THOUSANDS = /^[-+−]?[1-9]\d{0,2},\d{3}$/;

/** It is `digits` times ten to the `power`, and its digits do not end in 0. */
interface Decimal extends GivenWeight {
  digits: bigint;
  power: number;
}

const areEqual = (one: Decimal, other: Decimal): boolean => one.digits === other.digits && one.power === other.power;

function decimalOf(given: GivenWeight, pair: () => string): Decimal {
  const text = given.text?.trim();
  if (!text) throw badInput(`${given.source()}: ${pair()} has no weight`);
  const [, sign, whole, fraction = "", exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) throw badInput(`${given.source()}: the weight ${quote(text)} is not a finite number`);
  const digits = (whole + fraction).replace(/0+$/, "");
  const power = digits ? Number(exponent) + whole.length - digits.length : 0;
  return { ...given, text, digits: BigInt(digits || 0) * (sign && sign !== "+" ? -1n : 1n), power };
}

export class PairWeights {
  readonly #weights = new Map<number, Decimal>();

  constructor(readonly nameOf: (vertex: number) => string) {}

  #pairInWords(key: number): string {
    return moveOfKey(key)
      .map((vertex) => quote(this.nameOf(vertex)))
      .join(" to ");
  }

  #twoWeights(key: number, first: Decimal, second: Decimal): string {
    const earlier = first.source().replace(" of the graph", "");
    return `${second.source()}: ${this.#pairInWords(key)} weighs ${second.text}, but ${first.text} by ${earlier}`;
  }

  add(tail: number, head: number, given: GivenWeight | undefined): void {
    if (!given) throw badInput('`weight: "given"` needs weights, and this kind of file holds none');
    const key = keyOfMove([tail, head], true);
    const [known, weight] = [this.#weights.get(key), decimalOf(given, () => this.#pairInWords(key))];
    if (known && !areEqual(known, weight)) throw badInput(this.#twoWeights(key, known, weight));
    this.#weights.set(key, weight);
  }

  /** The fault, were the pairs edges, of the first that weighs otherwise than its reverse. */
  get asymmetry(): string | undefined {
    let fault: [number, Decimal, Decimal] | undefined;
    const seen = new Map<number, Decimal>();
    for (const [key, weight] of this.#weights) {
      const [tail, head] = moveOfKey(key);
      const reverse = seen.get(keyOfMove([head, tail], true));
      if (reverse && !areEqual(reverse, weight)) fault ??= [key, reverse, weight];
      seen.set(key, weight);
    }
    return fault && this.#twoWeights(...fault);
  }

  #refuseThousands(): void {
    const [withCommas, withPoints] = [",", "."].map((mark) =>
      [...this.#weights.values()].filter(({ text }) => text?.includes(mark)),
    );
    const areDecimals =
      withPoints.length === 0 && withCommas.some(({ text }) => !MAY_HAVE_THOUSANDS.test(String(text)));
    if (withCommas.length === 0 || areDecimals) return;
    const [{ source, text }] = withCommas;
    throw badInput(
      `${source()}: the comma in ${quote(text)} may mark thousands or decimals: write every weight with a point for decimals, and no mark for thousands`,
    );
  }

  /** `places` has the new number of each vertex. */
  scale(places: Int32Array, isDirected: boolean): Scale {
    this.#refuseThousands();
    let finest: Decimal | undefined;
    for (const weight of this.#weights.values()) if (weight.power < (finest?.power ?? 0)) finest = weight;
    const decimals = 0 - (finest?.power ?? 0);
    const units = new Map<number, number>();
    for (const [key, weight] of this.#weights) {
      const own = Number(`${weight.digits}e${weight.power + decimals}`);
      if (Math.abs(own) * places.length >= 10 ** MOST_DIGITS || decimals > MOST_DECIMALS) {
        const { source, text } = finest ?? weight;
        throw overLimit(
          `${source()}: with the weight ${quote(text)}, a tour's weight could have over ${MOST_DIGITS} digits, which is the limit for exact sums: round the weights`,
        );
      }
      const [tail, head] = moveOfKey(key);
      units.set(keyOfMove([places[tail], places[head]], isDirected), own);
    }
    return { decimals, ofMove: (move) => units.get(keyOfMove(move, isDirected)) as number };
  }
}
