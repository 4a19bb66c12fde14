// The tour in space: on a box, a cylinder, a torus or a plane that can be turned and zoomed by drag, pinch or keys.

import { range } from "../../base/lists.js";
import { element, label } from "../../render/svg.js";
import { geometryOf, stepBetween } from "../../render/wraps.js";
import type { Position } from "../position.js";
import { onPress, part } from "./dom.js";
import { type LineScene, linesIn } from "./lines.js";

type Point = number[];

const [TURN_A_PIXEL, TURN_A_KEY, ZOOM_A_KEY] = [0.01, 0.15, 1.15];
const [LEAST_ZOOM, MOST_ZOOM] = [0.4, 6];
/** From the middle, in the shape's own radii. */
const EYE_DISTANCE = 4;
const PIECES_A_CURVE = 8;
/** A longer tour has only some of its squares numbered. */
const MOST_NUMBERS = 64;
/** Keeps a number in front of the lines that meet there. */
const DOT_LIFT = 0.25;
/** Of the wheel, by its `deltaMode`: how many pixels a unit is, and how many zoom as a key does. */
const [WHEEL_PIXELS, WHEEL_PIXELS_A_KEY] = [[1, 30, 400], 100];
const FIRST_VIEW = { yaw: -0.5, pitch: 0.5, zoom: 1 };

const KEYS: Record<string, [yaw: number, pitch: number, zoom: number]> = {
  ArrowLeft: [-TURN_A_KEY, 0, 1],
  ArrowRight: [TURN_A_KEY, 0, 1],
  ArrowUp: [0, -TURN_A_KEY, 1],
  ArrowDown: [0, TURN_A_KEY, 1],
  "+": [0, 0, ZOOM_A_KEY],
  "=": [0, 0, ZOOM_A_KEY],
  "-": [0, 0, 1 / ZOOM_A_KEY],
};

/** Where a layer, row and column are, within the unit ball. They need not be whole. */
function pointAt({ layers, rows, cols, topology }: Position, [layer, row, col]: Point): Point {
  const [x, y, z] = [col - (cols - 1) / 2, row - (rows - 1) / 2, layer - (layers - 1) / 2];
  const [round, across] = [(2 * Math.PI * col) / cols, (2 * Math.PI * row) / rows];
  if (topology === "plane")
    return [x, y, -z].map((length) => length / (Math.hypot(layers - 1, rows - 1, cols - 1) / 2 || 1));
  const radius = Math.max(1, cols / (2 * Math.PI));
  if (topology === "cylinder")
    return [radius * Math.sin(round), y, radius * Math.cos(round)].map(
      (length) => length / Math.hypot(radius, (rows - 1) / 2),
    );
  const reach = 0.7 + 0.3 * Math.cos(across);
  return [reach * Math.sin(round), 0.3 * Math.sin(across), reach * Math.cos(round)];
}

/** A step keeps to the surface. */
function curveOf({ topology }: Position, from: Point, step: readonly number[]): Point[] {
  const pieces = topology === "plane" ? 1 : PIECES_A_CURVE;
  return range(pieces + 1).map((piece) => from.map((start, axis) => start + (step[axis] * piece) / pieces));
}

export class SpaceView {
  #view = FIRST_VIEW;
  #scene: LineScene | undefined;
  readonly #pointers = new Map<number, Point>();

  constructor() {
    const svg = part("space");
    svg.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
      svg.setPointerCapture(pointerId);
      this.#pointers.set(pointerId, [clientX, clientY]);
    });
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"] as const)
      svg.addEventListener(end, ({ pointerId }) => this.#pointers.delete(pointerId));
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#change(0, 0, ZOOM_A_KEY ** ((-event.deltaY * WHEEL_PIXELS[event.deltaMode]) / WHEEL_PIXELS_A_KEY));
    });
    svg.addEventListener("keydown", (event) => {
      if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#change(...KEYS[event.key]);
    });
    onPress("zoom-in", () => this.#change(...KEYS["+"]));
    onPress("zoom-out", () => this.#change(...KEYS["-"]));
    onPress("reset-view", () => {
      this.#view = FIRST_VIEW;
      this.draw(this.#scene);
    });
  }

  #drag({ pointerId, clientX, clientY }: PointerEvent): void {
    const before = this.#pointers.get(pointerId);
    if (!before) return;
    const [, other] = [...this.#pointers].find(([id]) => id !== pointerId) ?? [];
    this.#pointers.set(pointerId, [clientX, clientY]);
    if (!other) return void this.#change((clientX - before[0]) * TURN_A_PIXEL, (clientY - before[1]) * TURN_A_PIXEL, 1);
    const gapTo = ([x, y]: Point): number => 1 + Math.hypot(x - other[0], y - other[1]);
    this.#change(0, 0, gapTo([clientX, clientY]) / gapTo(before));
  }

  #change(yaw: number, pitch: number, zoom: number): void {
    const view = this.#view;
    this.#view = {
      yaw: view.yaw + yaw,
      pitch: view.pitch + pitch,
      zoom: Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, view.zoom * zoom)),
    };
    this.draw(this.#scene);
  }

  /** On the screen, and how near, from -1 to 1. */
  #projected(position: Position, place: Point): Point {
    const { yaw, pitch, zoom } = this.#view;
    const [x, y, z] = pointAt(position, place);
    const [right, out] = [x * Math.cos(yaw) + z * Math.sin(yaw), z * Math.cos(yaw) - x * Math.sin(yaw)];
    const [down, near] = [y * Math.cos(pitch) + out * Math.sin(pitch), out * Math.cos(pitch) - y * Math.sin(pitch)];
    const scale = (100 * zoom * EYE_DISTANCE) / (EYE_DISTANCE - near);
    return [right * scale, down * scale, near];
  }

  /** With no scene it is hidden. */
  draw(scene: LineScene | undefined): void {
    this.#scene = scene;
    part("space-view").hidden = !scene;
    if (!scene) return;
    const { position, graph } = scene;
    const places = new Map(graph.names.map((name, vertex) => [name, [0, ...graph.places[vertex]].slice(-3)]));
    const [board, cellOf] = geometryOf(graph);
    const numberedEvery = Math.ceil(position.moves.length / MOST_NUMBERS);
    const strength = (near: number): number => 0.6 + 0.4 * near;
    const stroke = (style: string, curve: Point[]): { near: number; svg: string } => {
      const points = curve.map((place) => this.#projected(position, place));
      const near = points[points.length >> 1][2];
      const d = `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
      return { near, svg: element("path", { class: style, d, "stroke-opacity": strength(near) }) };
    };
    const lattice = [...places.values()].flatMap((place) =>
      [position.layers, position.rows, position.cols].flatMap((side, axis) => {
        const wraps = position.topology === "torus" ? axis > 0 : position.topology === "cylinder" && axis === 2;
        return wraps || place[axis] + 1 < side
          ? [stroke("lattice", curveOf(position, place, [0, 0, 0].with(axis, 1)))]
          : [];
      }),
    );
    const lines = Object.entries(linesIn(scene)).flatMap(([style, runs]) =>
      runs.flatMap((run) =>
        run
          .slice(1)
          .map((name, step) =>
            stroke(
              style,
              curveOf(
                position,
                places.get(run[step]) as Point,
                stepBetween(board, cellOf(run[step]), cellOf(name)) ?? [0, 0, 0],
              ),
            ),
          ),
      ),
    );
    const dots = [...places].map(([name, place]) => {
      const [cx, cy, near] = this.#projected(position, place);
      const step = position.moves.indexOf(name);
      const style = step < 0 ? "free" : step === position.moves.length - 1 ? "head" : step === 0 ? "first" : "visited";
      const isNumbered = step >= 0 && (style !== "visited" || (step + 1) % numberedEvery === 0);
      const r = (isNumbered ? (style === "visited" ? 4.6 : 6) : 2.2) * (1 + near / 3);
      const dot = element("circle", { class: style, cx, cy, r, "fill-opacity": strength(near) });
      return {
        near: near + DOT_LIFT,
        svg: dot + (isNumbered ? label(cx, cy, String(step + 1), { "font-size": 1.15 * r }) : ""),
      };
    });
    part("space").innerHTML = [...lattice, ...lines, ...dots]
      .sort((a, b) => a.near - b.near)
      .map(({ svg }) => svg)
      .join("");
  }
}
