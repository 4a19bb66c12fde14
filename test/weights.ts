// Requests with weights, and their distributions by a plain search. It shares no code with the product.

import fc from "fast-check";
import { askings, optionsOf, toursOf } from "./constraints.js";

const degreesBetween = ([a, b], [c, d]) =>
  Math.round(Math.abs((Math.atan2(a * d - b * c, a * c + b * d) * 180) / Math.PI));

/** Every `weight` that a flat board's piece has, with what a move weighs and what a turn does. */
export function scalesOf({ places, successors }) {
  const offset = (from, to) => places[to].map((at, axis) => at - places[from][axis]);
  const angle = (one, at, other) => degreesBetween(offset(at, one), offset(at, other));
  const steps = successors.flatMap((heads, tail) => heads.map((head) => String(offset(tail, head))));
  const angles = successors.flatMap((heads, at) => heads.flatMap((one) => heads.map((other) => angle(one, at, other))));
  return [
    { options: { weight: "turns" }, ofTurn: (...turn) => angle(...turn) !== 180 },
    ...[...new Set(angles)].filter(Boolean).map((degrees) => ({
      options: { weight: `angle:${degrees}` },
      ofTurn: (...turn) => angle(...turn) === degrees,
    })),
    ...[...new Set(steps)].map((step) => ({
      options: { weight: `step:${step}` },
      ofMove: (from, to) => String(offset(from, to)) === step || String(offset(to, from)) === step,
    })),
  ];
}

/** Weights in hundredths. Those that depend on the distance round a ring keep a circulant's symmetries. */
function givenScale({ options: { graph }, successors, arcs }, values, isCirculant) {
  const order = successors.length;
  const place = (a, b) => (isCirculant ? (b - a + order) % order : a * order + b);
  const hundredths = (a, b) => values[(arcs ? place(a, b) : Math.min(place(a, b), place(b, a))) % values.length];
  const edges = graph.edges.map(([a, b]) => [a, b, hundredths(a, b) / 100]);
  return { options: { weight: "given", graph: { ...graph, edges } }, ofMove: hundredths, unit: 100 };
}

function weightOf({ ofMove = () => 0, ofTurn = () => 0, unit = 1 }, kind, path) {
  const walk = kind === "closed" ? [...path, path[0], path[1]] : path;
  let weight = 0;
  for (let step = 1; step < path.length + Number(kind === "closed"); step++)
    weight += ofMove(walk[step - 1], walk[step]);
  for (let step = 2; step < walk.length; step++) weight += ofTurn(walk[step - 2], walk[step - 1], walk[step]);
  return weight / unit;
}

export function distributionOf(weights) {
  const rising = [...new Set(weights)].sort((a, b) => a - b);
  return rising.map((weight) => ({ weight, count: BigInt(weights.filter((own) => own === weight).length) }));
}

export function weighingOf(setting, ask, scale) {
  const tours = toursOf(setting, ask);
  const weights = tours.map((path) => weightOf(scale, ask.kind, path));
  return { setting, ask, options: { ...optionsOf(setting, ask), ...scale.options }, tours, weights };
}

export const isFlat = ({ options }) => options.topology === "plane";

export const weighings = fc
  .record({
    asking: askings.filter(({ setting }) => setting.options.graph || isFlat(setting)),
    choice: fc.nat(999),
    values: fc.array(fc.oneof(fc.constantFrom(0, 100, -100, 250), fc.integer({ min: -30, max: 30 })), {
      minLength: 1,
      size: "medium",
    }),
  })
  .map(({ asking: { setting, ask }, choice, values }) => {
    const scales = setting.options.graph ? [givenScale(setting, values, choice % 3 === 0)] : scalesOf(setting);
    return weighingOf(setting, ask, scales[choice % scales.length]);
  });
