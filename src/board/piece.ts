// A piece is a sum of leapers and riders, such as knight+wazir.

import { badInput, quote } from "../base/errors.js";
import { product, uniqueBy } from "../base/lists.js";

/** A move's change of layer, row and column. */
export type Offset = readonly [number, number, number];

/** A leap lands once. A ride repeats its offset for as long as there are squares. */
export interface Moves {
  leaps: Offset[];
  rides: Offset[];
}

/** The names that a leap is given, however it was typed. */
const LEAPERS = new Map([
  ["knight", "1,2"],
  ["camel", "1,3"],
  ["zebra", "2,3"],
  ["giraffe", "1,4"],
  ["wazir", "0,1"],
]);

const NAMED_MOVES = new Map<string, { leaps?: string[]; rides?: string[] }>([
  ...[...LEAPERS].map(([name, leap]): [string, { leaps: string[] }] => [name, { leaps: [leap] }]),
  ["ferz", { leaps: ["1,1"] }],
  ["fiveleaper", { leaps: ["0,5", "3,4"] }],
  ["king", { leaps: ["king"] }],
  ["rook", { rides: ["0,1"] }],
  ["bishop", { rides: ["1,1"] }],
  ["queen", { rides: ["0,1", "1,1"] }],
]);

const MOST_TERMS = 16;

function parseTerm(term: string, text: string): string {
  if (NAMED_MOVES.has(term)) return term;
  const match = /^\(?(\d{1,6})\s*,\s*(\d{1,6})\)?$/.exec(term);
  if (!match) {
    throw badInput(
      `unknown piece ${quote(text)}: use ${[...NAMED_MOVES.keys()].join(", ")}, a leap such as 2,5, or a sum such as knight+wazir`,
    );
  }
  const leap = [Number(match[1]), Number(match[2])].sort((a, b) => a - b).join();
  if (leap === "0,0") throw badInput("the piece 0,0 never moves: give a leap such as 1,2");
  return [...LEAPERS].find(([, known]) => known === leap)?.[0] ?? leap;
}

/** The piece's spelling in results: each term its name, or "A,B" with A the smaller, and the terms in order. */
export function parsePiece(text: string): string {
  const terms = String(text)
    .toLowerCase()
    .split("+")
    .map((term) => parseTerm(term.trim(), text));
  if (terms.length > MOST_TERMS) throw badInput(`a piece may be a sum of ${MOST_TERMS} at most`);
  return [...new Set(terms)].sort().join("+");
}

export function pieceInWords(piece: string): string {
  if (piece.includes("+")) return `(${piece}) piece`;
  return piece.includes(",") ? `(${piece})-leaper` : piece;
}

/** A leap goes along two axes; the king steps to every touching cell. In a fixed order. */
function offsetsOf(leap: string, inBox: boolean): Offset[] {
  const [least, most] = leap.split(",").map(Number);
  const lengths = leap === "king" ? [-1, 0, 1] : [-most, -least, 0, least, most];
  const isMove = (offset: number[]): boolean => {
    const [none, short, long] = offset.map(Math.abs).sort((a, b) => a - b);
    return leap === "king" ? long > 0 : none === 0 && short === least && long === most;
  };
  return product([inBox ? lengths : [0], lengths, lengths])
    .filter(isMove)
    .map(([layer, row, col]) => [layer, row, col]);
}

export function movesOf(piece: string, inBox: boolean): Moves {
  const terms = piece.split("+").map((term) => NAMED_MOVES.get(term) ?? { leaps: [term] });
  const offsets = (kind: keyof Moves): Offset[] =>
    uniqueBy(
      terms.flatMap((term) => term[kind] ?? []).flatMap((leap) => offsetsOf(leap, inBox)),
      String,
    );
  return { leaps: offsets("leaps"), rides: offsets("rides") };
}
