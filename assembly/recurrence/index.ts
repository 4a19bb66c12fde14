// One run of a transfer matrix's sums. Each adds `length` values, which the u32s from `terms` number,
// and the sums are written one after another from `out`. Both functions return where the next run's terms start.

/** Past any static data. */
const VALUES: usize = 1024;

export function valuesAddress(): usize {
  return VALUES;
}

/** Values are u32s below `prime`, which is below 2^31, so two add without a carry. */
export function addResidues(terms: usize, out: usize, sums: u32, length: u32, prime: u32): usize {
  for (const end = out + sums * 4; out < end; out += 4) {
    const last = terms + length * 4;
    let sum = load<u32>(load<u32>(terms) * 4, VALUES);
    for (terms += 4; terms < last; terms += 4) {
      const excess = i32(sum + load<u32>(load<u32>(terms) * 4, VALUES) - prime);
      sum = excess + (prime & (excess >> 31));
    }
    store<u32>(out, sum);
  }
  return terms;
}

/** Values are f64s. */
export function addRoughly(terms: usize, out: usize, sums: u32, length: u32): usize {
  for (const end = out + sums * 8; out < end; out += 8) {
    let sum: f64 = 0;
    for (const last = terms + length * 4; terms < last; terms += 4) sum += load<f64>(load<u32>(terms) * 8, VALUES);
    store<f64>(out, sum);
  }
  return terms;
}
