// The pieces that the shapes of stored records are made of.

import * as v from "valibot";

export const Integer = v.pipe(v.number(), v.safeInteger());
export const Whole = v.pipe(Integer, v.minValue(0));
export const Wholes = v.array(Whole);
export const Pairs = v.array(v.strictTuple([Whole, Whole]));
export const Names = v.array(v.string());
export const Digits = v.pipe(v.string(), v.regex(/^\d+$/));
export const SignedDigits = v.pipe(v.string(), v.regex(/^-?\d+$/));
export const Flag = v.optional(v.literal(true));

export const shardsWith = (entries: v.ObjectEntries): v.GenericSchema =>
  v.array(v.object({ ...entries, cost: v.number() }));
