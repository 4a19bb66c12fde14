// The board: a grid of squares that pointer and keyboard can use, under a drawing of the lines between them.

import { largest, range, sum } from "../../base/lists.js";
import { moveGraph } from "../../core.js";
import { sizeOfBoard } from "../../render/address.js";
import type { Position } from "../position.js";
import { cellsOf, inReach } from "../position.js";
import type { Tally } from "../tally.js";
import { brief, inFull, isExact, log10Of } from "../tally.js";
import { make, part, say } from "./dom.js";
import type { LineScene } from "./lines.js";
import { marginsOf, overlayOf } from "./overlay.js";
import { isPlayerOnesTurn } from "./words.js";

export interface Scene extends LineScene {
  tallies: ReadonlyMap<string, Tally>;
  /** The tallies are then by start square, and the moves are not shown. */
  isHeatMap: boolean;
  showsOnward: boolean;
  blamed: readonly string[];
}

const BOARD_LABEL = "The board. Arrow keys choose a square, Enter moves, and Backspace takes back.";
const GLYPHS: Record<string, string> = { knight: "♞", king: "♚", queen: "♛", rook: "♜", bishop: "♝" };
const ARROWS: Record<string, number[]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const MOST_COLUMNS_SIDE_BY_SIDE = 13;

function layOut(position: Position): string[][] {
  const { layers, rows, cols } = position;
  const across = Math.max(
    1,
    Math.min(Math.ceil(Math.sqrt(layers)), Math.floor((MOST_COLUMNS_SIDE_BY_SIDE + 1) / (cols + 1))),
  );
  const cells = cellsOf(position);
  return range(Math.ceil(layers / across) * (rows + 1) - 1).map((row) =>
    range(across * (cols + 1) - 1).map((col) => {
      const layer = Math.floor(row / (rows + 1)) * across + Math.floor(col / (cols + 1));
      return (row % (rows + 1) < rows && cells[layer * rows + (row % (rows + 1))]?.[col % (cols + 1)]) || "";
    }),
  );
}

const signed = (steps: number): string => (steps > 0 ? `+${steps}` : String(steps).replace("-", "−"));

/** In a small square, the mark of an estimate goes above its figure. */
const breakable = (text: string): (string | HTMLElement)[] =>
  text.startsWith("≈") ? ["≈", make("wbr", {}), text.slice(1)] : [text];

export class BoardView {
  /** As they are laid out. A box's layers are side by side and in rows, with "" in the gaps between. */
  #names: string[][] = [];
  #size = "";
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

  #newCell(name: string, row: number, col: number, isDark: boolean): HTMLElement {
    if (!name) return make("div", { class: "gap", role: "none" });
    const cell = make("div", { role: "gridcell", tabindex: "-1", id: `square-${name}`, class: isDark ? "dark" : "" });
    cell.addEventListener("click", () => this.onTap(name));
    cell.addEventListener("pointerenter", () => this.#pointAt(name));
    cell.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.#pointAt(undefined));
    cell.addEventListener("focus", () => {
      for (const other of this.#cells.values()) other.tabIndex = other === cell ? 0 : -1;
      this.#pointAt(name);
    });
    cell.addEventListener("keydown", (event) => {
      const [down, right] = ARROWS[event.key] ?? [];
      const beyond = (steps: number): string => this.#names[row + steps * down]?.[col + steps * right];
      if (down !== undefined) this.#cells.get(beyond(1) || beyond(2))?.focus();
      else if (event.key === "Enter" || event.key === " ") this.onTap(name);
      else return;
      event.preventDefault();
    });
    this.#cells.set(name, cell);
    return cell;
  }

  #lay(position: Position): void {
    if (this.#size === sizeOfBoard(position)) return;
    this.#size = sizeOfBoard(position);
    this.#names = layOut(position);
    this.#cells.clear();
    const isBox = position.layers > 1;
    const { names, places } = moveGraph({ board: this.#size, piece: "wazir" });
    const dark = new Set(names.filter((_, vertex) => (sum(places[vertex]) + position.rows) % 2));
    const lines = this.#names.map((own, row) =>
      make(
        "div",
        { role: own.some(Boolean) ? "row" : "none", class: "row" },
        ...own.map((name, col) => this.#newCell(name, row, col, dark.has(name))),
      ),
    );
    part("squares").replaceChildren(make("div", { role: "grid", "aria-label": BOARD_LABEL }, ...lines));
    part(`square-${isBox ? this.#names[0][0] : "a1"}`).tabIndex = 0;
    part("ranks").replaceChildren(...(isBox ? [] : this.#names.map(([name]) => make("span", {}, name.slice(1)))));
    part("files").replaceChildren(...(isBox ? [] : this.#names[0].map((name) => make("span", {}, name[0]))));
  }

  #drawOverlay(scene: Scene): void {
    const [rows, cols] = [this.#names.length, this.#names[0].length];
    const [beside, above] = marginsOf(scene.position, cols);
    part("board").style.cssText = `--rows: ${rows}; --cols: ${cols}; --beside: ${beside}; --above: ${above}`;
    part("lines").setAttribute("viewBox", `${-beside} ${-above} ${cols + 2 * beside} ${rows + 2 * above}`);
    const places = new Map(this.#names.flatMap((names, row) => names.map((name, col) => [name, [col, row]])));
    part("lines").innerHTML = overlayOf(scene, (name) => places.get(name) as number[], cols);
  }

  /** What a square shows, by the class of each mark, and the same in words. */
  #marksAt(name: string, scene: Scene, isInReach: boolean): [style: string, text: string, words: string][] {
    const { position, graph, isHeatMap } = scene;
    const { moves, piece, ownMoves = Infinity } = position;
    if (position.holes.includes(name)) return [["", "", "hole"]];
    const step = isHeatMap ? -1 : moves.indexOf(name);
    const isByPlayerOne = isPlayerOnesTurn({ ...position, moves: moves.slice(0, step) });
    const by =
      position.game === "duel"
        ? step === 0
          ? " start"
          : isByPlayerOne
            ? ""
            : " second"
        : step >= ownMoves
          ? " helped"
          : "";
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
    if (scene.showsGraph && isInReach && position.layers === 1 && position.topology === "plane") {
      const [[row, col], [fromRow, fromCol]] = [name, moves[moves.length - 1]].map((own) => this.#placeOf(own));
      const [right, up] = [signed(col - fromCol), signed(fromRow - row)];
      marks.push(["vector", `${right},${up}`, `${right} across and ${up} up`]);
    }
    return marks;
  }

  draw(scene: Scene): void {
    const { position, graph, tallies, isHeatMap, blamed } = scene;
    this.#lay(position);
    this.#drawOverlay(scene);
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
          .map(([style, text]) => make("span", { class: style, "aria-hidden": "true" }, ...breakable(text))),
        make("span", { class: "unseen" }, spoken.join(", ")),
      );
    }
    this.#pointAt(this.#pointedAt);
  }
}
