// The board: a grid of squares that pointer and keyboard can use, under a drawing of the lines between them.

import { largest } from "../../base/lists.js";
import type { MoveGraph } from "../../core.js";
import { element } from "../../render/svg.js";
import type { Position } from "../position.js";
import { cellsOf, inReach, isClosed } from "../position.js";
import type { Tally } from "../tally.js";
import { brief, inFull, isExact, log10Of } from "../tally.js";
import { make, part, say } from "./dom.js";

export interface Scene {
  position: Position;
  graph: MoveGraph;
  tallies: ReadonlyMap<string, Tally>;
  /** The tallies are then by start square, and the moves are not shown. */
  isHeatMap: boolean;
  showsOnward: boolean;
  showsGraph: boolean;
  blamed: readonly string[];
  matching: readonly string[][];
}

const BOARD_LABEL = "The board. Arrow keys choose a square, Enter moves, and Backspace takes back.";
const GLYPHS: Record<string, string> = { knight: "♞", king: "♚", queen: "♛", rook: "♜", bishop: "♝" };
const ARROWS: Record<string, number[]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const signed = (steps: number): string => (steps > 0 ? `+${steps}` : String(steps).replace("-", "−"));

export class BoardView {
  #names: string[][] = [];
  #cells = new Map<string, HTMLElement>();
  #pointedAt: string | undefined;

  constructor(readonly onTap: (name: string) => void) {}

  #placeOf(name: string): [row: number, col: number] {
    const row = this.#names.findIndex((names) => names.includes(name));
    return [row, this.#names[row].indexOf(name)];
  }

  #pointAt(name: string | undefined): void {
    this.#pointedAt = name;
    say("detail", this.#cells.get(name ?? "")?.lastChild?.textContent ?? "");
  }

  #newCell(name: string, row: number, col: number): HTMLElement {
    const isDark = (this.#names.length - row + col) % 2 === 1;
    const cell = make("div", { role: "gridcell", tabindex: "-1", id: `square-${name}`, class: isDark ? "dark" : "" });
    cell.addEventListener("click", () => this.onTap(name));
    cell.addEventListener("pointerenter", () => this.#pointAt(name));
    cell.addEventListener("pointerleave", () => this.#pointAt(undefined));
    cell.addEventListener("focus", () => {
      for (const other of this.#cells.values()) other.tabIndex = other === cell ? 0 : -1;
      this.#pointAt(name);
    });
    cell.addEventListener("keydown", (event) => {
      const [down, right] = ARROWS[event.key] ?? [];
      if (down !== undefined) this.#cells.get(this.#names[row + down]?.[col + right])?.focus();
      else if (event.key === "Enter" || event.key === " ") this.onTap(name);
      else return;
      event.preventDefault();
    });
    this.#cells.set(name, cell);
    return cell;
  }

  #lay(position: Position): void {
    const { rows, cols } = position;
    if (this.#names.length === rows && this.#names[0].length === cols) return;
    this.#names = cellsOf(position);
    this.#cells.clear();
    const lines = this.#names.map((names, row) =>
      make("div", { role: "row" }, ...names.map((name, col) => this.#newCell(name, row, col))),
    );
    part("squares").replaceChildren(make("div", { role: "grid", "aria-label": BOARD_LABEL }, ...lines));
    part("square-a1").tabIndex = 0;
    part("ranks").replaceChildren(...this.#names.map(([name]) => make("span", {}, name.slice(1))));
    part("files").replaceChildren(...this.#names[0].map((name) => make("span", {}, name[0])));
    part("board").style.cssText = `--rows: ${rows}; --cols: ${cols}`;
    part("lines").setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  }

  #drawLines({ position, graph, isHeatMap, showsGraph, matching }: Scene): void {
    const { moves, ownMoves = Infinity, game } = position;
    const line = (style: string, runs: readonly string[][]): string => {
      const pointOf = (name: string): string =>
        this.#placeOf(name)
          .map((at) => at + 0.5)
          .reverse()
          .join(" ");
      const d = runs.filter((run) => run.length > 1).map((run) => `M${run.map(pointOf).join("L")}`);
      return element("path", { class: style, d: d.join("") });
    };
    const everyMove = graph.neighbours.flatMap((others, from) =>
      others.filter((to) => showsGraph && to > from).map((to) => [graph.names[from], graph.names[to]]),
    );
    const closes = game === "tour" && moves.length === graph.names.length && isClosed(graph, moves);
    const lines = [
      line("every", everyMove),
      line("matching", matching),
      line(
        "matched",
        matching.flat().map((name) => [name, name]),
      ),
      line("own", [moves.slice(0, ownMoves)]),
      line("helped", [moves.slice(Math.max(0, ownMoves - 1))]),
      line("closing", closes ? [[moves[moves.length - 1], moves[0]]] : []),
    ];
    part("lines").innerHTML = isHeatMap ? "" : lines.join("");
  }

  /** What a square shows, by the class of each mark, and the same in words. */
  #marksAt(name: string, scene: Scene, isInReach: boolean): [style: string, text: string, words: string][] {
    const { position, graph, isHeatMap } = scene;
    const { moves, piece, ownMoves = Infinity } = position;
    if (position.holes.includes(name)) return [["", "", "hole"]];
    const step = isHeatMap ? -1 : moves.indexOf(name);
    const by = step >= ownMoves ? " helped" : position.game === "duel" && step % 2 === 0 ? " second" : "";
    if (step >= 0 && step === moves.length - 1)
      return [
        [`piece${by}`, `${GLYPHS[piece] ?? "◆"}\ufe0e`, "the piece is here"],
        ["corner", `${step + 1}`, `move ${step + 1}`],
      ];
    if (step >= 0) return [[`step${by}`, `${step + 1}`, `move ${step + 1}`]];

    const marks: [string, string, string][] = isInReach ? [["", "", "in reach"]] : [];
    const tally = scene.tallies.get(name);
    if (tally) marks.push([isExact(tally) ? "tally" : "tally estimate", brief(tally), inFull(tally)]);
    if (scene.showsOnward && !isHeatMap && (isInReach || moves.length === 0)) {
      const onward = inReach(graph, [...moves, name]).length;
      marks.push(["corner", String(onward), `${onward} onward`]);
    }
    if (scene.showsGraph && isInReach) {
      const [[row, col], [fromRow, fromCol]] = [name, moves[moves.length - 1]].map((own) => this.#placeOf(own));
      const [right, up] = [signed(col - fromCol), signed(fromRow - row)];
      marks.push(["vector", `${right},${up}`, `${right} across and ${up} up`]);
    }
    return marks;
  }

  draw(scene: Scene): void {
    const { position, graph, tallies, isHeatMap, blamed } = scene;
    this.#lay(position);
    this.#drawLines(scene);
    const reach = position.moves.length > 0 && !isHeatMap ? inReach(graph, position.moves) : [];
    const most = largest([0, ...[...tallies.values()].map(log10Of)]);
    for (const [name, cell] of this.#cells) {
      const marks = this.#marksAt(name, scene, reach.includes(name));
      const isHole = position.holes.includes(name);
      const tally = isHeatMap && !isHole ? tallies.get(name) : undefined;
      const heat = tally ? 10 ** (log10Of(tally) - most) : 0;
      const styles = {
        hole: isHole,
        reach: reach.includes(name),
        blamed: blamed.includes(name),
        heat: tally,
        hot: heat > 0.6,
      };
      for (const [style, applies] of Object.entries(styles)) cell.classList.toggle(style, Boolean(applies));
      cell.style.setProperty("--heat", String(heat > 0.6 ? 0.4 + 0.6 * heat : 0.75 * heat));
      const spoken = [name, ...marks.map(([, , words]) => words), ...(styles.blamed ? ["to blame"] : [])];
      cell.replaceChildren(
        ...marks
          .filter(([, text]) => text)
          .map(([style, text]) => make("span", { class: style, "aria-hidden": "true" }, text)),
        make("span", { class: "unseen" }, spoken.join(", ")),
      );
    }
    this.#pointAt(this.#pointedAt);
  }
}
