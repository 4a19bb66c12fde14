// Finds the games that the page copied, and links to it, wherever they stand in a text.

import { namesIn } from "../position.js";

export interface Copy {
  /** From 1. */
  line: number;
  /** With the moves that follow it. */
  address: string;
}

/** It ends before whatever may close a sentence, a quotation or a link. */
const ADDRESS = /\bboard=\d(?:[\w=&,%+-]|\(\d+,\d+,\d+\))*/i;
const SQUARE = /^(?:[a-z]\d{1,2}|\(\d+,\d+,\d+\))$/;

/** The names on a line of moves, without the marks of a reply or any words that follow. A misspelt one stays, to be named. */
function movesOn(line: string): string[] {
  const names = namesIn(line.replace(/^[\s>|]+|[`"*.]/g, " "));
  while (/^\D{2,}$|^\W$/.test(names.at(-1) ?? "")) names.pop();
  return 2 * names.filter((name) => SQUARE.test(name)).length >= names.length ? names : [];
}

/** The copies, and the text with their lines left blank. */
export function copiesIn(text: string): [Copy[], string] {
  const rest = text.split("\n");
  let moves: string[] | undefined;
  const parts = rest.flatMap((line, index) =>
    line
      .split(new RegExp(`(${ADDRESS.source})`, "i"))
      .map((part, place) => ({ part, index, isAddress: place % 2 === 1 })),
  );
  const found: (Copy & { moves: string[] })[] = [];
  for (const { part, index, isAddress } of parts) {
    if (isAddress) {
      found.push({ line: index + 1, address: part.replace(/[,&]+$/, ""), moves: [] });
      moves = /\bmoves=/i.test(part) ? undefined : found[found.length - 1].moves;
      rest[index] = "";
      continue;
    }
    const names = moves ? movesOn(part) : [];
    if (names.length > 0) {
      moves?.push(...names);
      rest[index] = "";
    } else if (moves?.length || /\w/.test(rest[index])) moves = undefined;
  }
  const copies = found.map(({ line, address, moves: own }) => ({
    line,
    address: own.length > 0 ? `${address}&moves=${encodeURIComponent(own.join())}` : address,
  }));
  return [copies, rest.join("\n")];
}
