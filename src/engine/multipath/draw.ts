import { finish } from "../../base/events.js";
import { RandomStream } from "../../base/random.js";
import { Lift } from "../../graph/lift.js";
import type { Reduction } from "../../graph/term.js";
import type { Drawer, Drawing } from "../engine.js";
import { cycleGraphOf } from "./cycle-graph.js";
import { CycleDrawer } from "./cycles.js";
import type { MultipathPart } from "./plan.js";

const MEMO_SHARE = 0.6;

export async function openDrawer(part: MultipathPart, reduction: Reduction, { host, seed }: Drawing): Promise<Drawer> {
  const lift = new Lift(reduction);
  const opening = CycleDrawer.open(cycleGraphOf(part.term), part, MEMO_SHARE * host.workBytes);
  const drawer = await finish(opening, host.yieldToEvents);
  return {
    count: drawer.total,
    async draw(tours, onProgress) {
      const paths: number[][] = [];
      for (const tour of tours) {
        const links = await finish(drawer.draw(new RandomStream(seed, tour)), host.yieldToEvents);
        onProgress(paths.push(lift.pathOf(links)) / tours.length);
        await host.yieldToEvents();
      }
      return paths;
    },
  };
}
