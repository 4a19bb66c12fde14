import { badInput } from "../../base/errors.js";
import { inWords } from "../../base/lists.js";
import { isText } from "../../base/options.js";
import type { PathInput } from "../../board/notation.js";
import { numberedSquares } from "../../read/numbered-squares.js";
import type { Constraint, Setting } from "./constraint.js";
import { FIXES_DIRECTION, FIXES_START, FIXES_STEPS, keepsEach } from "./constraint.js";
import { readSquares, SQUARES } from "./squares.js";

const SQUARE_NAMES = /[a-z]+\d+|[a-z]+-[a-z]+|\([^)]*\)|[\s,]/gi;

/** Text of several lines is a grid, unless it only names squares. */
const gridIn = (input: PathInput): string | undefined =>
  isText(input) && /[\r\n]/.test(input) && input.replace(SQUARE_NAMES, "") !== "" ? input : undefined;

function waypointsIn(input: PathInput, { graph, options }: Setting): number[] {
  const grid = graph.board && gridIn(input);
  if (grid === undefined) return readSquares(graph, isText(input) ? input.trim() : input, "waypoints");
  const holes = isText(options.holes) ? options.holes : undefined;
  const numbered = numberedSquares(graph, { key: "waypoints", grid }, holes).sort(
    (a, b) => Number(a[1]) - Number(b[1]),
  );
  const stray = numbered.findIndex(([, number], index) => Number(number) !== index + 1);
  if (stray < 0) return numbered.map(([vertex]) => vertex);
  const fault = Number(numbered[stray][1]) === stray ? `has ${stray} twice` : `has no ${stray + 1}`;
  throw badInput(`\`waypoints\`: the grid ${fault}: number its squares from 1, each once`);
}

export const WAYPOINTS: Constraint<PathInput, string[]> = {
  subject: "steps",
  option: SQUARES,
  flag: {
    value: "squares|file",
    help: "start at the first, meet the others in order, and end at the last: a1,c3,e5, or a file with a grid",
    isInline: (value) => /^\w+$|[,\s]/.test(value),
  },
  conflicts: {
    closed: "waypoints are those of a path",
    ...FIXES_DIRECTION,
    ...FIXES_START,
    ...FIXES_STEPS,
    invariant: "a symmetry would reverse their order",
  },
  suitsPaths: true,
  gridIn,
  read(input, setting) {
    const { nameOf, words } = setting.graph;
    const waypoints = waypointsIn(input, setting);
    if (waypoints.length < 2) throw badInput(`\`waypoints\` needs two ${words.vertices} or more`);
    const [first, last, between] = [waypoints[0], waypoints[waypoints.length - 1], waypoints.slice(1, -1)];
    return {
      // Every tour between the two ends meets a lone waypoint in its turn.
      demands: { prefix: [first], to: last, sequence: between.length > 1 ? between : [] },
      fields: { waypoints: waypoints.map(nameOf) },
      breachBy({ path, nameOf: written }) {
        const end = path[path.length - 1];
        if (path[0] !== first) return `it starts at ${written(path[0])}, not ${written(first)}`;
        if (end !== last) return `it ends at ${written(end)}, not ${written(last)}`;
        const isWaypoint = new Set(waypoints);
        const met = path.filter((vertex) => isWaypoint.has(vertex));
        const early = met.findIndex((vertex, index) => vertex !== waypoints[index]);
        return early < 0 ? undefined : `it meets ${written(met[early])} before ${written(waypoints[early])}`;
      },
      isKeptBy: keepsEach(waypoints),
    };
  },
  inWords: (names) => `by way of ${inWords(names)}`,
};
