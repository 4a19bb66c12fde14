import { messageOf } from "../base/errors.js";
import { dashed, mentionsIn, respelled } from "../base/mentions.js";

const MOST_QUOTED = 24;

/** The page has no options and no other commands, so advice that names one is left out. Quotations are cut short. */
export function faultInWords(error: unknown): string {
  const [cause, ...rest] = messageOf(error)
    .replace(/"(?:[^"\\]|\\.)*"/g, (quoted) =>
      quoted.length > MOST_QUOTED ? `${quoted.slice(0, MOST_QUOTED)}…"` : quoted,
    )
    .split(/(?=[:;] )/);
  const kept = rest.filter((clause) => mentionsIn(clause).length === 0 && !/^. try /.test(clause));
  return respelled(cause, ({ key }) => `the ${dashed(key).replaceAll("-", " ")}`) + kept.join("");
}
