// TSPLIB's files: keywords, and then sections of numbers that end in -1.

import { badInput } from "../../base/errors.js";
import type { Line } from "./lines.js";
import { numberedLines } from "./lines.js";

export interface Word {
  text: string;
  line: Line;
}

export interface TsplibFile {
  keywords: Map<string, string>;
  sections: Map<string, Word[]>;
  /** Whether it says that it has ended. */
  hasEnd: boolean;
}

export function readTsplib(text: string): TsplibFile {
  const file: TsplibFile = { keywords: new Map(), sections: new Map(), hasEnd: false };
  let section: Word[] | undefined;
  for (const line of numberedLines(text).filter((own) => own.text && !own.text.startsWith("#"))) {
    const [, keyword, value] = /^([a-z_]+)\s*(?::\s*(.*))?$/i.exec(line.text) ?? [];
    const name = keyword?.toUpperCase();
    const isRepeat = name !== "COMMENT" && (file.keywords.has(name) || file.sections.has(name));
    if (isRepeat || (file.hasEnd && name !== "EOF"))
      throw badInput(
        `line ${line.number} of the TSPLIB file ${file.hasEnd ? "follows its EOF" : `repeats ${name}`}: give each graph or tour a file`,
      );
    if (name === "EOF") file.hasEnd = true;
    else if (name?.endsWith("_SECTION") || name === "FIXED_EDGES") {
      section = [];
      file.sections.set(name, section);
    } else if (name && value !== undefined) file.keywords.set(name, value);
    else if (!section) throw badInput(`line ${line.number} of the TSPLIB file is neither a keyword nor in a section`);
    else for (const word of line.text.split(/\s+/)) section.push({ text: word, line });
  }
  return file;
}
