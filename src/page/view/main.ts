// The entry of the page: it connects the controls to the game, and draws both.

import { messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { MOST_PLAYED_SIDE } from "../../render/address.js";
import type { Position } from "../position.js";
import { cellsOf, inReach, positionAt } from "../position.js";
import { BoardView } from "./board.js";
import { CountPanel } from "./count.js";
import { enable, isOn, onPress, part, say } from "./dom.js";
import { Game } from "./game.js";
import { connectSharing } from "./share.js";
import { duelStatus, tourStatus } from "./words.js";

const SELECTS = ["rows", "cols", "piece", "kind", "opponent"] as const;

const game = new Game(draw);
const counter = new CountPanel(() => game.position, draw);
const board = new BoardView(tap);
let countedBoard = "";

function statusOf({ position, graph }: Game): string {
  if (isOn("edit-holes")) return "Tap squares to make holes, or to fill them.";
  if (counter.heat.size > 0) return "The tours that start on each square.";
  return (position.game === "duel" ? duelStatus : tourStatus)(position, graph);
}

function drawControls({ position, graph, findings, undone }: Game): void {
  const { moves, piece } = position;
  const pieces = part<HTMLSelectElement>("piece");
  if (![...pieces.options].some(({ value }) => value === piece)) pieces.add(new Option(piece));
  for (const name of SELECTS) part<HTMLSelectElement>(name).value = String(position[name]);
  part<HTMLInputElement>(`game-${position.game}`).checked = true;
  document.body.dataset.game = position.game;
  enable("back", moves.length > Number(position.game === "duel"));
  enable("redo", undone.length > 0);
  for (const id of ["restart", "copy", "save"]) enable(id, moves.length > 0);
  enable("finish", moves.length < graph.names.length || position.kind === "closed");
  part("rescue").hidden = findings.soundMoves === undefined;
  say(
    "rescue",
    findings.soundMoves ? `Go back to move ${findings.soundMoves}, which still had a tour` : "Start elsewhere",
  );
}

function draw(): void {
  const { position, graph, findings } = game;
  const shownBoard = String([graph.board, graph.holes, graph.piece, position.kind, position.game]);
  if (shownBoard !== countedBoard) counter.clear();
  countedBoard = shownBoard;
  const isHeatMap = counter.heat.size > 0;
  const isTour = position.game === "tour";
  board.draw({
    ...findings,
    position,
    graph,
    isHeatMap,
    tallies: isHeatMap ? counter.heat : findings.tallies,
    showsOnward: isTour && isOn("show-onward"),
    showsGraph: isTour && isOn("show-graph"),
  });
  drawControls(game);
  say("status", statusOf(game));
  say("notice", findings.notice);
}

function startWith(changes: Partial<Position>): void {
  const position = { ...game.position, ...changes, moves: [], ownMoves: undefined };
  const cells = cellsOf(position).flat();
  const holes = position.holes.filter((name) => cells.includes(name));
  game.goTo({ ...position, holes: holes.length < cells.length ? holes : [] });
}

function tap(name: string): void {
  const { holes, moves } = game.position;
  const wasHeatMap = counter.heat.size > 0;
  counter.hideHeat();
  if (isOn("edit-holes"))
    startWith({ holes: holes.includes(name) ? holes.filter((own) => own !== name) : [...holes, name] });
  else if (game.isComputersTurn || (wasHeatMap && moves.length > 0)) draw();
  else if (inReach(game.graph, moves).includes(name)) game.moveTo(name);
  else {
    const why = holes.includes(name) ? "a hole" : moves.includes(name) ? "visited" : `not a move from ${moves.at(-1)}`;
    game.find({ notice: `${name} is ${why}.` });
  }
}

function readAddress(): void {
  try {
    game.goTo(positionAt(location.hash || (document.body.dataset.start ?? "")));
  } catch (error) {
    game.goTo(positionAt(""), `The link is broken: ${messageOf(error)}. Here is a fresh board.`);
  }
}

const onChange = (id: string, action: () => void): void => part(id).addEventListener("change", action);

for (const name of ["rows", "cols"] as const) {
  const select = part<HTMLSelectElement>(name);
  select.append(...range(MOST_PLAYED_SIDE).map((side) => new Option(String(side + 1))));
  onChange(name, () => startWith({ [name]: Number(select.value) }));
}
for (const name of ["piece", "opponent"])
  onChange(name, () => startWith({ [name]: part<HTMLSelectElement>(name).value }));
onChange("kind", () =>
  game.goTo({ ...game.position, kind: part<HTMLSelectElement>("kind").value as Position["kind"] }),
);
for (const name of ["tour", "duel"] as const) onChange(`game-${name}`, () => startWith({ game: name }));
for (const id of ["show-tours", "show-winner"]) onChange(id, () => game.think());
for (const id of ["show-onward", "show-graph", "edit-holes"]) onChange(id, draw);

const ACTIONS = {
  back: () => game.takeBack(),
  redo: () => game.redo(),
  restart: () => game.backTo(0),
  finish: () => game.finish(),
  rescue() {
    part("finish").focus();
    game.backTo(game.findings.soundMoves ?? 0);
  },
};
for (const [id, action] of Object.entries(ACTIONS)) {
  onPress(id, () => {
    counter.hideHeat();
    action();
  });
}
part("squares").addEventListener("keydown", ({ key }) => key === "Backspace" && part("back").click());
connectSharing(game);
addEventListener("hashchange", readAddress);
readAddress();
