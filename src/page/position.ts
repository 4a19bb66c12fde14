// What is on the board, and how that is written in the page's address.

import { badInput, oneOf, quote } from "../base/errors.js";
import { chunks } from "../base/lists.js";
import type { BoardOptions, Kind, MoveGraph, Topology } from "../core.js";
import { moveGraph } from "../core.js";
import { FIRST_BOARD, MOST_PLAYED_LAYERS, MOST_PLAYED_SIDE, sizeOfBoard } from "../render/address.js";

const GAMES = ["tour", "duel"] as const;
const TOPOLOGIES = ["plane", "cylinder", "torus"] as const;
const OPPONENTS = ["computer", "person"] as const;

export interface Position {
  /** More than one makes a box, which has no holes and does not wrap. */
  layers: number;
  rows: number;
  cols: number;
  topology: Topology;
  piece: string;
  kind: Kind;
  holes: string[];
  game: (typeof GAMES)[number];
  opponent: (typeof OPPONENTS)[number];
  isComputerFirst: boolean;
  moves: string[];
  /** How many of the moves are the player's own, if the page finished the tour. */
  ownMoves?: number;
}

/** The names of all the cells, holes included, in rows from the top. A box's layers follow one another. */
export const cellsOf = (position: Position): string[][] =>
  chunks(moveGraph({ board: sizeOfBoard(position), piece: "wazir" }).names, position.cols);

export function boardOptionsOf(position: Position): BoardOptions {
  const { piece, topology, holes } = position;
  if (holes.length === 0) return { board: sizeOfBoard(position), piece, topology };
  const lines = cellsOf(position).map((row) => row.map((name) => (holes.includes(name) ? "#" : ".")).join(""));
  return { board: `${lines.join("\n")}\n`, piece, topology };
}

/** Equal for positions that have the same tours, but for their moves. */
export const problemKeyOf = (position: Position): string =>
  JSON.stringify([boardOptionsOf(position), position.kind, position.game]);

export const graphOf = (position: Position): MoveGraph => moveGraph(boardOptionsOf(position));

const neighboursOf = ({ names, neighbours }: MoveGraph, name: string): string[] =>
  neighbours[names.indexOf(name)].map((vertex) => names[vertex]);

/** Where the piece may go next, which at first is anywhere. */
export function inReach(graph: MoveGraph, moves: readonly string[]): string[] {
  const head = moves.at(-1);
  return head === undefined ? graph.names : neighboursOf(graph, head).filter((name) => !moves.includes(name));
}

export const isComplete = (graph: MoveGraph, moves: readonly string[]): boolean => moves.length === graph.names.length;

export const isClosed = (graph: MoveGraph, moves: readonly string[]): boolean =>
  moves.length >= 3 && neighboursOf(graph, moves[0]).includes(moves[moves.length - 1]);

/** With as many of its moves as can be made on its board. Once a tour is no longer whole, all its moves are the player's. */
function withLegalMoves(position: Position): Position {
  const [graph, { moves, ownMoves = Infinity }] = [graphOf(position), position];
  const wrong = moves.findIndex((name, step) => !inReach(graph, moves.slice(0, step)).includes(name));
  const legal = wrong < 0 ? moves : moves.slice(0, wrong);
  const isHelped = position.game === "tour" && isComplete(graph, legal) && ownMoves < legal.length;
  return { ...position, piece: graph.piece, moves: legal, ownMoves: isHelped ? ownMoves : undefined };
}

/** A tour keeps as many moves as a changed board allows. A duel starts again, since its moves were made under other rules. */
export function changed(position: Position, changes: Partial<Position>): Position {
  const wanted = { ...position, ...changes };
  // A box does not wrap, so the newer wish wins.
  if (wanted.layers > 1 && wanted.topology !== "plane")
    Object.assign(wanted, changes.layers ? { topology: "plane" } : { layers: 1 });
  const cells = cellsOf(wanted).flat();
  const holes = wanted.holes.filter((name) => cells.includes(name));
  const kept = wanted.game !== position.game ? 0 : wanted.game === "duel" ? 1 : Infinity;
  return withLegalMoves({
    ...wanted,
    holes: holes.length < cells.length ? holes : [],
    moves: wanted.moves.slice(0, kept),
  });
}

/** A box's squares have commas of their own. */
export const namesIn = (text: string): string[] =>
  (text.toLowerCase().match(/\([^()]*\)|[^\s,]+/g) ?? []).map((name) => name.replace(/\s/g, ""));

function sidesIn(size: string): number[] {
  const sides = /^\d+(x\d+){1,2}$/.test(size) ? [1, ...size.split("x").map(Number)].slice(-3) : [0];
  if (sides.every((side, axis) => side >= 1 && side <= (axis === 0 ? MOST_PLAYED_LAYERS : MOST_PLAYED_SIDE)))
    return sides;
  throw badInput(
    `${quote(size)} is not a size from 1x1 to ${MOST_PLAYED_LAYERS}x${MOST_PLAYED_SIDE}x${MOST_PLAYED_SIDE}`,
  );
}

export interface Reading {
  position: Position;
  /** The first move that could not be made, and was left out with those after it. */
  wrongMove?: string;
}

/** Throws if the address holds no board. An empty one is the first board. */
export function readAddress(address: string): Reading {
  const fields = new URLSearchParams(address.replace(/^#/, "").toLowerCase());
  if (address.length > 1 && !fields.has("board")) throw badInput("it names no board");
  const [layers, rows, cols] = sidesIn(fields.get("board") ?? FIRST_BOARD);
  const moves = namesIn(fields.get("moves") ?? "");
  const own = fields.get("own") ?? "";
  const given: Position = {
    layers,
    rows,
    cols,
    topology: oneOf("its topology", fields.get("topology") ?? "plane", TOPOLOGIES),
    piece: fields.get("piece")?.replaceAll(" ", "+") ?? "knight",
    kind: oneOf("its kind", fields.get("kind") ?? "open", ["open", "closed"]),
    holes: [...new Set(namesIn(fields.get("holes") ?? ""))],
    game: oneOf("its game", fields.get("game") ?? "tour", GAMES),
    opponent: oneOf("its opponent", fields.get("opponent") ?? "computer", OPPONENTS),
    isComputerFirst: fields.get("first") === "computer",
    moves,
    ownMoves: /^\d+$/.test(own) ? Number(own) : undefined,
  };
  if (layers > 1 && given.holes.length > 0) throw badInput("a box has no holes");
  if (graphOf(given).holes.length < given.holes.length) throw badInput("one of its holes is off the board");
  const position = withLegalMoves(given);
  const [graph, rest] = [graphOf(position), moves.slice(position.moves.length)];
  const returns = String(rest) === moves[0] && isComplete(graph, position.moves) && isClosed(graph, position.moves);
  return { position, wrongMove: returns ? undefined : rest[0] };
}

export const positionAt = (address: string): Position => readAddress(address).position;
