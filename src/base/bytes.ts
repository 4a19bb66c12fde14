import { badInput, quote } from "./errors.js";
import { mention } from "./mentions.js";

const UNITS = ["B", "KB", "MB", "GB", "TB", "PB"];

/** "8G", "512MB", "1.5 GiB", or a number of bytes. Units are powers of 1024. */
export function parseBytes(key: string, size: string | number): number {
  const match = /^(\d+(?:\.\d+)?)\s*(?:([kmgt])i?)?b?$/i.exec(String(size).trim());
  if (!match || Number(match[1]) === 0)
    throw badInput(`${mention(key)} must be a size such as 512M or 8G, not ${quote(size)}`);
  return Math.floor(Number(match[1]) * 1024 ** (match[2] ? "kmgt".indexOf(match[2].toLowerCase()) + 1 : 0));
}

export function formatBytes(bytes: number): string {
  const power = Math.max(0, Math.min(UNITS.length - 1, Math.floor(Math.log(bytes) / Math.log(1024))));
  const value = bytes / 1024 ** power;
  return `${value < 10 && power > 0 ? Number(value.toFixed(1)) : Math.round(value)} ${UNITS[power]}`;
}
