// Reads the sums that a kernel has made in a count by weight. assembly/frontier/weighted/join.ts explains their planes.

import { Distribution } from "../../../graph/distribution.js";
import { LIMB_BITS, planeLengthOf, type Scoring } from "../model/scores.js";

const inLimb = (words: BigUint64Array, sum: number, limb: number): bigint =>
  (words[2 * sum] + (words[2 * sum + 1] << 64n)) << BigInt(LIMB_BITS * limb);

/** Where only the least score is kept. */
export function countIn(words: BigUint64Array, { limbs }: Scoring): bigint {
  let count = 0n;
  for (let limb = 0; limb < limbs; limb++) count += inLimb(words, limb, limb);
  return count;
}

export function distributionIn(words: BigUint64Array, scoring: Scoring): Distribution {
  const { offset, unit, wedge, scoreBits } = scoring;
  const length = planeLengthOf(scoring);
  const halves = new Uint32Array(words.buffer, words.byteOffset, 2 * words.length);
  let byScore = new Map<number, bigint>();
  const add = (score: number, count: bigint): unknown => byScore.set(score, count + (byScore.get(score) ?? 0n));
  // Horner's rule: the planes so far are multiplied by y, which is x - 1.
  for (let first = words.length / 2 - length; first >= 0; first -= length) {
    const higher = byScore;
    byScore = new Map();
    for (const [score, count] of higher) {
      add(score + wedge, count);
      add(score, -count);
    }
    for (let index = 0, at = 4 * first; index < length; index++, at += 4)
      if (halves[at] | halves[at + 1] | halves[at + 2] | halves[at + 3])
        add(index % 2 ** scoreBits, inLimb(words, first + index, index >> scoreBits));
  }
  const distribution = new Distribution();
  for (const [score, count] of byScore) distribution.add(offset + unit * score, count);
  return distribution;
}
