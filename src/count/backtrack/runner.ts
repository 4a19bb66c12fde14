import { sum } from "../../lists.js";
import type { PartRunner, RunContext } from "../../run/context.js";
import type { BacktrackPart } from "./plan.js";
import type { BacktrackTask } from "./task.js";

/** Starting threads takes as long as this many nodes, so a count tries the calling thread first. */
const SMALL_NODES = 4_000_000;
const SMALL_COST = 100_000;

export class BacktrackRunner implements PartRunner {
  readonly preparationShare = 0;
  readonly #id = Math.random().toString(36);
  #isLarge: boolean;
  #localNodes = 0;

  constructor(
    readonly part: BacktrackPart,
    readonly context: RunContext,
  ) {
    this.#isLarge = sum(part.shards.map(({ cost }) => cost)) > SMALL_COST;
  }

  async prepare(): Promise<void> {}

  async count(shard: number): Promise<bigint> {
    const { crew, rules, build, usage } = this.context;
    const { term, searches, shards } = this.part;
    const { search, path } = shards[shard];
    const searchId = `${this.#id} ${search}`;
    const task: BacktrackTask = { job: "backtrack", searchId, term, search: searches[search], path, rules, build };
    if (!this.#isLarge) {
      const { count, nodes } = await crew.run({ ...task, nodeLimit: SMALL_NODES }, false);
      this.#localNodes += nodes;
      this.#isLarge ||= this.#localNodes > SMALL_NODES;
      if (count !== undefined) {
        usage.nodes += nodes;
        return count;
      }
    }
    const { count, nodes } = await crew.run(task, true);
    usage.nodes += nodes;
    return count as bigint;
  }

  release(): void {}
}
