// Every engine. A second count tries them in this order.

import { BACKTRACK, type BacktrackSettings } from "./backtrack/engine.js";
import { CLUES } from "./clues/engine.js";
import type { Engine, Part } from "./engine.js";
import { FRONTIER } from "./frontier/engine.js";
import type { KernelSwitches } from "./frontier/kernel/request.js";
import { HELD_KARP } from "./held-karp/engine.js";
import { MULTIPATH } from "./multipath/engine.js";
import type { MultipathSwitches } from "./multipath/kernel.js";
import { SUBSETS } from "./subsets/engine.js";
import { VOLTAGE } from "./voltage/engine.js";

const LIST = [BACKTRACK, FRONTIER, MULTIPATH, SUBSETS, HELD_KARP, CLUES, VOLTAGE];

export type EngineName = (typeof LIST)[number]["name"];

export type EngineSettings = BacktrackSettings & KernelSwitches & MultipathSwitches;

export type AnyEngine = Engine<Part, EngineSettings> & { name: EngineName };

export const ENGINES = LIST as AnyEngine[];

export const ENGINE_NAMES = ENGINES.map(({ name }) => name);

export const engineNamed = (name: string): AnyEngine => ENGINES.find((engine) => engine.name === name) as AnyEngine;

/** Whether two parts for one term would be counted the same way, as far as their engine has more ways than one. */
export const shareARoute = (one: Part, other: Part): boolean =>
  one.engine === other.engine && Boolean(engineNamed(one.engine).routes?.areAlike(one, other));
