// A count by weight as bars.

import { badInput } from "../base/errors.js";
import { grouped } from "../base/grouped.js";
import { bigSum, groupBy, largest, range, smallest } from "../base/lists.js";
import { plainDecimal } from "../base/text.js";
import { weightInWords } from "../problem/weighing.js";
import type { CountResult } from "../run/result.js";
import { COLOURS, element, label, picture, titleOf } from "./svg.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [720, 360, 64, 28, 64, 52];
const MOST_BARS = 100;

/** The least of 1, 2 and 5 times a power of ten that is no less. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((times) => times * power).find((step) => step >= least * (1 - 1e-9)) as number;
}

const tidy = (value: number): string => plainDecimal(Number(value.toPrecision(15)));

/** A bar for each weight, or for each of equal ranges where they are many. Heights are shares of all the tours. */
export function histogram({ byWeight, count, weight = "", description }: CountResult): string {
  if (!byWeight) throw badInput("a histogram needs a count with `weight`");
  const weights = byWeight.map((row) => row.weight);
  const [first = 0, last = 0] = [weights[0], weights.at(-1)];
  const gap = weights.length > 1 ? smallest(weights.slice(1).map((own, index) => own - weights[index])) : 1;
  const isBinned = (last - first) / gap > MOST_BARS;
  const step = isBinned ? roundStep((last - first) / MOST_BARS) : gap;
  const startOf = (own: number): number => (isBinned ? step * Math.floor(own / step + 1e-9) : own - step / 2);
  const bars = [...groupBy(byWeight, (row) => startOf(row.weight))].map(([start, rows]) => {
    const own = bigSum(rows.map((row) => row.count));
    const name = [...new Set([rows[0], rows[rows.length - 1]].map((row) => plainDecimal(row.weight)))].join(" to ");
    return { start, percent: Number((own * 10n ** 8n) / count) / 1e6, text: `${name}: ${grouped(own)}` };
  });
  const [low, high] = [startOf(first), startOf(last) + step];
  const shareStep = roundStep(largest([1, ...bars.map(({ percent }) => percent)]) / 5);
  const shareTicks = Math.ceil(largest([1, ...bars.map(({ percent }) => percent)]) / shareStep);
  const x = (own: number): number => LEFT + ((WIDTH - LEFT - RIGHT) * (own - low)) / (high - low);
  const y = (percent: number): number =>
    HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * percent) / (shareTicks * shareStep);
  const tickStep = roundStep(Math.max(step, (high - low) / 10));
  const ticks =
    weights.length <= 10 && !isBinned && (high - low) / step <= 12
      ? weights
      : range(12)
          .map((tick) => (Math.ceil(low / tickStep) + tick) * tickStep)
          .filter((tick) => tick <= high);
  const title = `${grouped(count)} ${description}`;
  const faint = { fill: COLOURS.faint, "text-anchor": "middle" };
  const heading = description.replace(/ \(.*/, "").replace(/^./, (letter) => letter.toUpperCase());
  return picture(title, WIDTH, HEIGHT, [
    label(24, 28, heading, { "font-size": Math.min(16, 1150 / heading.length), "font-weight": 600 }),
    label(24, 46, `Shares of ${String(count).length > 60 ? "all the" : grouped(count)} tours`, { fill: COLOURS.faint }),
    ...range(shareTicks + 1).flatMap((tick) => [
      element("rect", { x: LEFT, y: y(tick * shareStep), width: WIDTH - LEFT - RIGHT, height: 1, fill: COLOURS.rule }),
      label(LEFT - 8, y(tick * shareStep) + 4, `${tidy(tick * shareStep)}%`, { ...faint, "text-anchor": "end" }),
    ]),
    ...bars.map(({ start, percent, text }) => {
      // Even one tour among trillions shows.
      const [width, height] = [x(start + step) - x(start), Math.max(1, y(0) - y(percent))];
      const box = { x: x(start) + width / 10, y: y(0) - height, width: 0.8 * width, height, fill: COLOURS.accent };
      return element("rect", box, titleOf(text));
    }),
    ...ticks.map((tick) => label(x(tick), y(0) + 17, tidy(tick), faint)),
    label((LEFT + WIDTH - RIGHT) / 2, HEIGHT - 14, weightInWords(weight), { "text-anchor": "middle" }),
  ]);
}
