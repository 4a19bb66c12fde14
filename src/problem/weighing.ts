// The options that weigh a problem's tours, and keep those of the least or the most weight.

import { badInput, quote } from "../base/errors.js";
import { grouped } from "../base/grouped.js";
import { mention } from "../base/mentions.js";
import { type OptionsOf, SWITCH, TEXT } from "../base/options.js";
import { plainDecimal } from "../base/text.js";
import type { LabelledGraph } from "../board/labelled-graph.js";
import { scaleByAngle, scaleByStep, scaleByTurns } from "../board/scales.js";
import type { Extreme } from "../graph/term.js";
import type { Scale } from "../graph/weights.js";

export const WEIGHT_OPTIONS = {
  /** What a tour weighs: "given", "step:DR,DC", "angle:DEG" or "turns". */
  weight: TEXT,
  /** Keep only the tours of the least weight, or of the most. */
  least: SWITCH,
  most: SWITCH,
};

export type WeightOptions = OptionsOf<typeof WEIGHT_OPTIONS>;

export interface WeightFields {
  weight?: string;
  least?: true;
  most?: true;
}

export interface Weighing {
  scale: Scale;
  extreme?: Extreme;
  fields: WeightFields;
}

export const extremeIn = ({ least, most }: WeightOptions): Extreme | undefined =>
  least ? "least" : most ? "most" : undefined;

/** The scale, and its name as results spell it. */
function scaleNamed(text: string, graph: LabelledGraph): [Scale, string] {
  const name = text.toLowerCase().replace(/\s/g, "").replace("−", "-");
  const [, step] = /^step:([-+]?\d{1,6}(?:,[-+]?\d{1,6}){1,2})$/.exec(name) ?? [];
  const [, angle] = /^angle:(\d{1,3}(?:\.\d+)?)°?$/.exec(name) ?? [];
  const { board, scale } = graph;
  if (!step && !angle && name !== "turns" && name !== "given")
    throw badInput(`\`weight\` must be given, step:DR,DC, angle:DEG or turns, not ${quote(text)}`);
  if (name === "given" && scale) return [scale, name];
  if (!board) throw badInput(`${mention("weight", name)} needs a board, since a graph's vertices have no places`);
  if (name === "given")
    throw badInput('`weight: "given"` needs a graph with weights: a board takes step:DR,DC, angle:DEG or turns');
  if (angle) return [scaleByAngle(graph, board, Math.round(Number(angle))), `angle:${Math.round(Number(angle))}`];
  if (!step) return [scaleByTurns(graph, board), name];
  const given = step.split(",").map(Number);
  // A step and its reverse are one.
  const parts = given.map((part) => part * Math.sign(given.find(Boolean) ?? 0) + 0);
  const [layers, rows, cols] = [0, ...parts].slice(-3);
  return [scaleByStep(graph, board, [layers, rows, cols]), `step:${parts}`];
}

export function weighingOf(graph: LabelledGraph, options: WeightOptions): Weighing | undefined {
  const extreme = extremeIn(options);
  if (options.least && options.most) throw badInput("`least` cannot be used with `most`: choose one");
  if (options.weight === undefined) {
    const example = mention("weight", graph.board ? "turns" : "given");
    if (extreme) throw badInput(`${mention(extreme)} needs to know what a tour weighs: add, say, ${example}`);
    return undefined;
  }
  const [scale, weight] = scaleNamed(options.weight, graph);
  return { scale, extreme, fields: { weight, ...(extreme && { [extreme]: true }) } };
}

/** What a tour's weight is a number of. */
export function weightInWords(weight: string): string {
  const [kind, value] = weight.split(":");
  return { given: "weight", turns: "turns", step: `moves of step ${value}`, angle: `angles of ${value}°` }[
    kind
  ] as string;
}

/** These follow the tours that they speak of. */
export function weighingInWords(fields: WeightFields): string {
  if (fields.weight === undefined) return "";
  const [words, extreme] = [weightInWords(fields.weight), extremeIn(fields)];
  if (!extreme) return `, by ${words}`;
  return ` with the ${extreme === "least" && fields.weight !== "given" ? "fewest" : extreme} ${words}`;
}

/** "weighs 7", or "has 7 turns". */
export const amountInWords = (weight: string, amount: number): string =>
  weight === "given"
    ? `weighs ${plainDecimal(amount)}`
    : `has ${amount} ${weightInWords(weight).replace(/s\b/, amount === 1 ? "" : "s")}`;

/** Such as "18 closed tours have the fewest turns, which is 32." */
export function bestInWords(
  fields: WeightFields & { kind: string },
  amount: number,
  count: bigint,
  isTwice: boolean,
): string {
  const tours = `${grouped(count)} ${fields.kind} ${count === 1n ? "tour has" : "tours have"}`;
  const directions = isTwice ? " That counts each in both directions." : "";
  return `${tours}${weighingInWords(fields).replace(" with", "")}, which is ${plainDecimal(amount)}.${directions}`;
}
