let state: u64 = 0;

export function seed(value: u32): void {
  state = u64(value) * 0x9e3779b97f4a7c15;
}

export function randomBelow(bound: u32): u32 {
  state = state * 0x5851f42d4c957f2d + 0x14057b7ef767814f;
  return u32(((state >> 32) * u64(bound)) >> 32);
}
