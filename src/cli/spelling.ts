// The library's messages mention options by their keys. Here they become flags.

import type { Command } from "commander";
import { dashed, type Mention, respelled } from "../base/mentions.js";

const flagged = new Set<string>();

/** Only a key that some command has a flag for is respelled. */
export function learnFlags({ commands }: Command): void {
  for (const option of commands.flatMap(({ options }) => options)) flagged.add(option.attributeName());
}

function flagFor({ key, value }: Mention): string | undefined {
  const text = value?.replace(/^"([\w.-]+)"$/, "$1");
  if (key === "kind" && text) return `--${text}`;
  if (!flagged.has(key)) return undefined;
  return value === "false" ? `--no-${dashed(key)}` : `--${dashed(key)}${text ? ` ${text}` : ""}`;
}

export const withFlags = (text: string): string => (text.includes("`") ? respelled(text, flagFor) : text);

/** The same for those fields of a result that give advice. */
export function adviceInFlags<Result extends object>(result: Result, ...fields: (keyof Result)[]): Result {
  for (const field of fields) {
    const text = result[field];
    if (typeof text === "string") result[field] = withFlags(text) as typeof text;
  }
  return result;
}
