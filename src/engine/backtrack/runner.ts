import { sum } from "../../base/lists.js";
import type { Host, PartRunner } from "../host.js";
import type { Build } from "../wasm.js";
import type { BacktrackPart } from "./plan.js";
import type { Rule } from "./rules.js";
import type { BacktrackTask } from "./task.js";
import { BACKTRACK_JOB } from "./task.js";

export interface BacktrackSettings {
  rules: Rule[];
  build: Build;
}

export class BacktrackRunner implements PartRunner {
  readonly preparationShare = 0;
  readonly #id = Math.random().toString(36);

  constructor(
    readonly part: BacktrackPart,
    readonly host: Host,
    readonly settings: BacktrackSettings,
  ) {}

  async prepare(): Promise<void> {}

  countEach(wanted: readonly number[], onCount: (shard: number, count: bigint) => void): Promise<void> {
    const { host } = this;
    const { rules, build } = this.settings;
    const { term, searches, shards } = this.part;
    const cost = sum(shards.map((shard) => shard.cost));
    return host.forEach(wanted, async (shard) => {
      const { search, path } = shards[shard];
      const task: BacktrackTask = {
        searchId: `${this.#id} ${search}`,
        term,
        search: searches[search],
        path,
        rules,
        build,
      };
      const { count, nodes } = await host.run(BACKTRACK_JOB, task, cost);
      host.usage.nodes += nodes;
      onCount(shard, count);
    });
  }

  release(): void {}
}
