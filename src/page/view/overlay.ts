// What is drawn over the squares and round them: moves, the edges that are joined, and the names of a box's layers.

import { range } from "../../base/lists.js";
import { element, label } from "../../render/svg.js";
import { geometryOf, stubsOf } from "../../render/wraps.js";
import { cellsOf, type Position } from "../position.js";
import { type LineScene, linesIn } from "./lines.js";

/** A square's column and row among those on screen. */
type PlaceOf = (name: string) => number[];

/** In squares. On a wide board, letters are larger than that, so that they can still be read. */
const letterSize = (across: number): number => Math.max(0.2, across / 36);

/** The room beside the squares and above them, in squares, for a layout that is so many across. */
export function marginsOf({ layers, topology }: Position, across: number): number[] {
  const room = 0.1 + 1.7 * letterSize(across);
  return [topology === "plane" ? 0 : room, layers > 1 || topology === "torus" ? room : 0];
}

/** Edges that are joined have the same arrows, which point the same way. */
function joinedEdges({ rows, cols, topology }: Position): string[] {
  const arrow = (x: number, y: number, isUp: boolean): string =>
    isUp ? `M${x - 0.09} ${y + 0.09}l.09 -.18l.09 .18` : `M${x - 0.09} ${y - 0.09}l.18 .09l-.18 .09`;
  const sides = [-0.03, cols + 0.03].map((x) => `M${x} 0v${rows}${arrow(x, rows / 2, true)}`);
  const ends = [-0.03, rows + 0.03].map(
    (y) => `M0 ${y}h${cols}${arrow(cols / 2 - 0.09, y, false)}${arrow(cols / 2 + 0.09, y, false)}`,
  );
  return [
    ...(topology === "plane" ? [] : [element("path", { class: "joined sides", d: sides.join("") })]),
    ...(topology === "torus" ? [element("path", { class: "joined ends", d: ends.join("") })] : []),
  ];
}

function layerNames(position: Position, placeOf: PlaceOf, size: number): string[] {
  const cells = cellsOf(position);
  return range(position.layers > 1 ? position.layers : 0).map((layer) => {
    const [x, y] = placeOf(cells[layer * position.rows][0]);
    const text = position.cols > 1 ? `Layer ${layer}` : String(layer);
    return label(x + position.cols / 2, y - 0.85 * size, text, { class: "layer", "font-size": 1.3 * size });
  });
}

/** A move that wraps is drawn twice, out by one edge and in by the other. In a tour, each stub has the number of its far square. */
function moveLines(scene: LineScene, placeOf: PlaceOf, size: number): string[] {
  const [board, cellOf] = geometryOf(scene.graph);
  const labels: string[] = [];
  const pointAt = (name: string, way = [0, 0]): number[] => placeOf(name).map((at, axis) => at + 0.5 + way[axis]);
  const strokeOf = (move: readonly string[], isNumbered: boolean): string => {
    const stubs = stubsOf(board, cellOf(move[0]), cellOf(move[1]));
    for (const [end, stub] of isNumbered ? stubs.entries() : []) {
      const further = 1 + (0.6 * size) / Math.hypot(...stub.end);
      const [x, y] = pointAt(
        move[end],
        stub.end.map((length) => further * length),
      );
      labels.push(
        label(x, y, String(scene.position.moves.indexOf(move[1 - end]) + 1), { class: "stub", "font-size": size }),
      );
    }
    const segments = stubs.map((stub, end) => [pointAt(move[end]), pointAt(move[end], stub.end)]);
    return (stubs.length > 0 ? segments : [move.map((name) => pointAt(name))])
      .map((ends) => `M${ends.map((point) => point.map((at) => at.toFixed(2)).join(" ")).join("L")}`)
      .join("");
  };
  const paths = Object.entries(linesIn(scene)).map(([style, runs]) => {
    const isNumbered = ["own", "helped", "closing"].includes(style);
    const strokes = runs.flatMap((run) => run.slice(1).map((name, step) => strokeOf([run[step], name], isNumbered)));
    return element("path", { class: style, d: strokes.join("") });
  });
  return [...paths, ...labels];
}

export function overlayOf(scene: LineScene & { isHeatMap: boolean }, placeOf: PlaceOf, across: number): string {
  const [{ position }, size] = [scene, letterSize(across)];
  const moves = scene.isHeatMap ? [] : moveLines(scene, placeOf, size);
  return [...joinedEdges(position), ...layerNames(position, placeOf, size), ...moves].join("");
}
