// How messages mention options: by their keys, in backticks, as `memory` or `engine: "frontier"`.
// That is the library's own language. The command line spells each as a flag, and the page in words.

export interface Mention {
  key: string;
  /** As it is written, with any quotes. */
  value?: string;
}

/** A quoted piece of a user's text is matched too, so that it is left alone. */
const MENTION = /"(?:[^"\\]|\\.)*"|`([a-z][a-zA-Z]*)(?:: ("(?:[^"\\]|\\.)*"|[^`]+))?`/g;

export const mention = (key: string, value?: unknown): string =>
  value === undefined ? `\`${key}\`` : `\`${key}: ${JSON.stringify(value)}\``;

export const mentionsIn = (text: string): Mention[] =>
  [...text.matchAll(MENTION)].flatMap(([, key, value]) => (key ? [{ key, value }] : []));

/** `spell` gives undefined for what it does not know. */
export const respelled = (text: string, spell: (mention: Mention) => string | undefined): string =>
  text.replace(MENTION, (whole, key?: string, value?: string) => (key && spell({ key, value })) || whole);

/** "timeLimit" as "time-limit". */
export const dashed = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
