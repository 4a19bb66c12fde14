// The entry of the page: it connects the controls to the game, and draws both.

import { range } from "../../base/lists.js";
import { MOST_PLAYED_LAYERS, MOST_PLAYED_SIDE } from "../../render/address.js";
import { changed, inReach, type Position, problemKeyOf } from "../position.js";
import { inFull } from "../tally.js";
import { BoardView } from "./board.js";
import { CountPanel } from "./count.js";
import { focus, isOn, onPress, part, steadily } from "./dom.js";
import { Game } from "./game.js";
import { drawPanel, SELECTS } from "./panel.js";
import { connectSharing } from "./share.js";
import { SpaceView } from "./space.js";
import { isComputersTurn, rescueFrom } from "./words.js";

const game = new Game(draw, onNewPosition);
const inTurn = (action: () => void): void => game.history.inTurn(action);
const counter = new CountPanel(() => game.position, draw);
const board = new BoardView((name) => inTurn(() => tap(name)));
const space = new SpaceView();
let [countedProblem, wasFlat] = ["", true];

function onNewPosition(): void {
  const { position } = game;
  if (problemKeyOf(position) === countedProblem) counter.hideHeat();
  else counter.clear();
  countedProblem = problemKeyOf(position);
  const isFlat = position.layers === 1 && position.topology === "plane";
  if (isFlat !== wasFlat) part<HTMLInputElement>("show-space").checked = !isFlat;
  wasFlat = isFlat;
}

function draw(): void {
  const { position, graph, hints, refusal, duel } = game;
  const isHeatMap = counter.heat.size > 0;
  const isTour = position.game === "tour";
  const scene = {
    position,
    graph,
    isHeatMap,
    tallies: isHeatMap ? counter.heat : hints.tallies,
    deduction: hints.deduction,
    blamed: refusal?.blamed ?? [],
    matching: (isOn("show-winner") && duel?.matching) || [],
    showsOnward: isTour && isOn("show-onward"),
    showsGraph: isTour && isOn("show-graph"),
  };
  steadily(() => {
    board.draw(scene);
    space.draw(isOn("show-space") ? scene : undefined);
    drawPanel(game, scene.tallies, isHeatMap);
  });
}

function change(changes: Partial<Position>): void {
  const [before, position] = [game.position, changed(game.position, changes)];
  const loss = [before.game, position.game].includes("duel")
    ? "This is a new game. Undo brings the last one back."
    : "Some moves do not fit this board. Undo brings them back.";
  game.goTo(position, position.moves.length < before.moves.length ? loss : "");
}

function tap(name: string): void {
  const { position, graph, hints } = game;
  const { holes, moves } = position;
  const [heat, tally] = [counter.heat.get(name), hints.tallies.get(name)];
  if (isOn("edit-holes"))
    change({ holes: holes.includes(name) ? holes.filter((own) => own !== name) : [...holes, name] });
  else if (holes.includes(name)) game.tell(`${name} is a hole.`);
  else if (counter.heat.size > 0)
    game.tell(`From ${name}: ${heat ? inFull(heat) : "not counted so far"}. Hide the heat map to play.`);
  else if (isComputersTurn(position) && inReach(graph, moves).length > 0) game.tell("It is the computer's turn.");
  else if (inReach(graph, moves).includes(name))
    game.moveTo(name, tally && moves.length === 0 ? `From ${name}: ${inFull(tally)}.` : "");
  else game.tell(`${name} is ${moves.includes(name) ? "visited" : `not a move from ${moves.at(-1)}`}.`);
}

const ask = (changes: Partial<Position>): void => inTurn(() => change(changes));
const onChange = (id: string, action: () => void): void => part(id).addEventListener("change", action);

for (const [name, most] of Object.entries({
  layers: MOST_PLAYED_LAYERS,
  rows: MOST_PLAYED_SIDE,
  cols: MOST_PLAYED_SIDE,
}))
  part(name).append(...range(most).map((side) => new Option(String(side + 1))));
for (const name of SELECTS) {
  const select = part<HTMLSelectElement>(name);
  onChange(name, () => ask({ [name]: typeof game.position[name] === "number" ? Number(select.value) : select.value }));
}
for (const name of ["tour", "duel"] as const) onChange(`game-${name}`, () => ask({ game: name }));
onChange("go-second", () => ask({ isComputerFirst: isOn("go-second") }));
for (const id of ["show-tours", "show-graph"]) onChange(id, () => game.hints.think(game.position, game.graph));
for (const id of ["show-tours", "show-graph", "show-winner", "show-onward", "show-space", "edit-holes"])
  onChange(id, draw);

const ACTIONS = {
  back: () => game.takeBack(),
  undo: () => game.history.walk(-1),
  redo: () => game.history.walk(1),
  restart: () => game.backTo(0),
  deal() {
    const { names } = game.graph;
    game.goTo({ ...game.position, moves: [names[Math.floor(Math.random() * names.length)]] });
  },
  finish() {
    part<HTMLInputElement>("edit-holes").checked = false;
    counter.hideHeat();
    if (game.finishing.isBusy) game.stopFinishing();
    else game.finish();
  },
  rescue() {
    if (!game.refusal) return;
    const [, kept] = rescueFrom(game.refusal, game.position);
    if (kept === undefined) return part("rows").focus();
    focus(part("finish"));
    game.backTo(kept);
  },
};
for (const [id, action] of Object.entries(ACTIONS)) onPress(id, action, inTurn);
part("moves").addEventListener("click", ({ target }) => {
  const isInReach = (name: string): boolean => inReach(game.graph, game.position.moves).includes(name);
  if (target instanceof HTMLButtonElement) inTurn(() => isInReach(target.value) && game.moveTo(target.value));
});
part("squares").addEventListener("keydown", ({ key }) => key === "Backspace" && part("back").click());
connectSharing(game);
game.open(location.hash.slice(1) || (document.body.dataset.start ?? ""));
