import { badInput, quote } from "../base/errors.js";
import { product, uniqueBy } from "../base/lists.js";

/** A move's change of layer, row and column. */
export type Offset = readonly [number, number, number];

const LEAPERS = new Map([
  ["knight", [1, 2]],
  ["camel", [1, 3]],
  ["zebra", [2, 3]],
  ["giraffe", [1, 4]],
  ["wazir", [0, 1]],
]);

/** The piece's one spelling: its name if it has one, otherwise "A,B" with A the smaller. */
export function parsePiece(text: string): string {
  const name = String(text).trim().toLowerCase();
  if (name === "king" || LEAPERS.has(name)) return name;
  const match = /^\(?(\d{1,6})\s*,\s*(\d{1,6})\)?$/.exec(name);
  if (!match) {
    throw badInput(`unknown piece ${quote(text)}: use ${[...LEAPERS.keys()].join(", ")}, king, or a leap such as 2,5`);
  }
  const leap = [Number(match[1]), Number(match[2])].sort((a, b) => a - b).join();
  if (leap === "0,0") throw badInput("the piece 0,0 never moves: give a leap such as 1,2");
  return [...LEAPERS].find(([, known]) => known.join() === leap)?.[0] ?? leap;
}

export const pieceInWords = (piece: string): string => (piece.includes(",") ? `(${piece})-leaper` : piece);

/** A leaper moves along two axes; the king steps to every touching cell. In a fixed order. */
export function offsetsOf(piece: string, inBox: boolean): Offset[] {
  const leap = LEAPERS.get(piece) ?? piece.split(",").map(Number);
  const lengths = piece === "king" ? [-1, 0, 1] : [-leap[1], -leap[0], 0, leap[0], leap[1]];
  const isMove = (offset: number[]): boolean => {
    const [none, short, long] = offset.map(Math.abs).sort((a, b) => a - b);
    return piece === "king" ? long > 0 : none === 0 && short === leap[0] && long === leap[1];
  };
  const offsets = product([inBox ? lengths : [0], lengths, lengths]).filter(isMove);
  return uniqueBy(offsets, String).map(([layer, row, col]) => [layer, row, col]);
}
