/** A whole number with commas. `toLocaleString` would first load its locales, which takes longer than a small count. */
export const grouped = (value: bigint | number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ",");
