// Corrects the guess at a state's completions for how its vertices bear on each other.
// src/engine/approximate/lookahead.ts gives the formula, and writes these records in f64s.

/** A vertex that is on the frontier or beside it. Its senders follow it. */
@unmanaged
class Hearer {
  /** Whole numbers are written with 2^52 added, which leaves them in the low word. */
  slot: u32;
  slotHigh: u32;
  senders: u32;
  sendersHigh: u32;
  /** The odds of its other links, summed by ones and by twos. */
  singles: f64;
  pairs: f64;
  /** By its degree: one over its ways as the plain guess has them. */
  scale: f64;
  scaleAt1: f64;
  scaleAt2: f64;
}

/** A frontier vertex at the far end of one of a hearer's links. Nine factors follow, by the hearer's degree and its own. */
@unmanaged
class Sender {
  slot: u32;
  slotHigh: u32;
  /** By its degree: how much it wants the link. */
  odds: f64;
  oddsAt1: f64;
  oddsAt2: f64;
}

const SENDER: usize = offsetof<Sender>() + 9 * 8;
/** Eight times the degree in each slot. */
const DEGREES = memory.data(272, 16);

/** `slots` is where a state's bytes for its slots start. */
export function correctionFor(slots: usize, slotsEnd: usize, start: usize, end: usize): f32 {
  for (let at = slots; at < slotsEnd; at += 16) {
    const bytes = v128.load(at);
    const negated = i8x16.add(i8x16.ne(bytes, i8x16.splat(0)), i8x16.eq(bytes, i8x16.splat(-1)));
    v128.store(at - slots, i8x16.shl(i8x16.neg(negated), 3), DEGREES);
  }
  let correction: f64 = 1;
  for (let at = start; at < end; ) {
    const hearer = changetype<Hearer>(at);
    const degree = usize(load<u8>(hearer.slot, DEGREES));
    let singles = hearer.singles;
    let pairs = hearer.pairs;
    let factor = load<f64>(at + degree, offsetof<Hearer>("scale"));
    at += offsetof<Hearer>();
    for (const last = at + hearer.senders * SENDER; at < last; at += SENDER) {
      const sent = at + load<u8>(changetype<Sender>(at).slot, DEGREES);
      const odds = load<f64>(sent, offsetof<Sender>("odds"));
      pairs += singles * odds;
      singles += odds;
      factor *= load<f64>(sent + 3 * degree, offsetof<Sender>());
    }
    // Chosen by arithmetic, since a branch on the degree could not be predicted.
    correction *= factor * (pairs * f64(degree === 0) + singles * f64(degree === 8) + f64(degree === 16));
  }
  return f32(max(1e-30, min(1e30, correction)));
}
