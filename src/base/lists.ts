/** A loop, since `Array.from` takes twenty times as long. */
export function range(length: number): number[] {
  const numbers: number[] = [];
  for (let index = 0; index + 1 <= length; index++) numbers.push(index);
  return numbers;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const bigSum = (values: readonly bigint[]): bigint => values.reduce((total, value) => total + value, 0n);

/** `Math.max` without spreading, which long lists overflow. */
export const largest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), -Infinity);

export const smallest = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b), Infinity);

/** The first item with the least score. */
export function leastBy<T>(items: readonly T[], score: (item: T) => number): T {
  const scores = items.map(score);
  return items[scores.indexOf(smallest(scores))];
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const uniqueBy = <T>(items: readonly T[], keyOf: (item: T) => string): T[] =>
  [...groupBy(items, keyOf).values()].map(([first]) => first);

/** Every way to take one item from each list, the last list varying fastest. */
export const product = <T>(lists: readonly (readonly T[])[]): T[][] =>
  lists.reduce<T[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);

export const pairsOf = <T>(items: readonly T[]): [T, T][] =>
  items.flatMap((first, index) => items.slice(index + 1).map((second): [T, T] => [first, second]));

export const chunks = <T>(items: readonly T[], size: number): T[][] =>
  range(Math.ceil(items.length / size)).map((index) => items.slice(index * size, (index + 1) * size));

/** "a, b and c", cut short after a few. */
export function inWords(items: readonly (string | number)[], most = 8): string {
  if (items.length > most) return `${items.slice(0, most).join(", ")} and ${items.length - most} more`;
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** Makes a value when it is first wanted, and keeps it. */
export function lazy<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

export const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

export const omit = <T extends object, Key extends keyof T>(record: T, ...keys: Key[]): Omit<T, Key> =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key as Key))) as Omit<T, Key>;

/** The numbers that one holds side by side, each in so many bits, from the lowest. The last has all that is left. */
export const lanesOf = (packed: bigint, lanes: number, bits: number): bigint[] =>
  range(lanes).map((lane) => {
    const rest = packed >> BigInt(lane * bits);
    return lane === lanes - 1 ? rest : BigInt.asUintN(bits, rest);
  });
