import { sum } from "../../base/lists.js";
import type { Host, PartRunner } from "../host.js";
import type { Build } from "../wasm.js";
import type { BacktrackPart } from "./plan.js";
import type { Rule } from "./rules.js";
import type { BacktrackTask } from "./task.js";
import { BACKTRACK_JOB } from "./task.js";

/** Starting threads takes as long as this many nodes, so a count tries the calling thread first. */
const SMALL_NODES = 4_000_000;
const SMALL_COST = 100_000;

export interface BacktrackSettings {
  rules: Rule[];
  build: Build;
}

export class BacktrackRunner implements PartRunner {
  readonly preparationShare = 0;
  readonly #id = Math.random().toString(36);
  #isLarge: boolean;
  #localNodes = 0;

  constructor(
    readonly part: BacktrackPart,
    readonly host: Host,
    readonly settings: BacktrackSettings,
  ) {
    this.#isLarge = sum(part.shards.map(({ cost }) => cost)) > SMALL_COST;
  }

  async prepare(): Promise<void> {}

  async count(shard: number): Promise<bigint> {
    const { host } = this;
    const { rules, build } = this.settings;
    const { term, searches, shards } = this.part;
    const { search, path } = shards[shard];
    const searchId = `${this.#id} ${search}`;
    const task: BacktrackTask = { searchId, term, search: searches[search], path, rules, build };
    if (!this.#isLarge) {
      const { count, nodes } = await host.run(BACKTRACK_JOB, { ...task, nodeLimit: SMALL_NODES }, false);
      this.#localNodes += nodes;
      this.#isLarge ||= this.#localNodes > SMALL_NODES;
      if (count !== undefined) {
        host.usage.nodes += nodes;
        return count;
      }
    }
    const { count, nodes } = await host.run(BACKTRACK_JOB, task, true);
    host.usage.nodes += nodes;
    return count as bigint;
  }

  countEach(shards: readonly number[], onCount: (shard: number, count: bigint) => void): Promise<void> {
    return this.host.forEach(shards, async (shard) => onCount(shard, await this.count(shard)));
  }

  release(): void {}
}
