// From the links that a sweep draws to tours of the user's graph.

import { RandomStream } from "../../../base/random.js";
import { Lift } from "../../../graph/lift.js";
import { type Reduction, type Term, withEndsByColour } from "../../../graph/term.js";
import type { Drawer, Drawing } from "../../engine.js";
import { extended, hubGraphOf, linkImage } from "../model/hub-graph.js";
import type { FrontierPart } from "../plan/planner.js";
import { CountedPart } from "./counted-part.js";
import { drawLinks, totalOf } from "./draw.js";

/** A sweep's term has fewer ends than its reduction's, where colours rule some out, and so numbers their links otherwise. */
export function asLinkOf({ edges, ends }: Term, swept: Term, link: number): number {
  if (link < edges.length) return link;
  const side = Number(link - edges.length >= swept.ends[0].length);
  const vertex = swept.ends[side][link - edges.length - side * swept.ends[0].length];
  return (
    edges.length + (side && ends.length === 2 ? ends[0].length + ends[1].indexOf(vertex) : ends[0].indexOf(vertex))
  );
}

export async function openDrawer(part: FrontierPart, reduction: Reduction, drawing: Drawing): Promise<Drawer> {
  const counted = await CountedPart.open(part, drawing.host, drawing.onProgress);
  const [graph, lift] = [hubGraphOf(part.term), new Lift(reduction)];
  const { symmetries } = withEndsByColour(reduction);
  return {
    count: totalOf(counted),
    draw: async (tours, onProgress) =>
      (await drawLinks(counted, tours, drawing.seed, onProgress)).map((links, index) => {
        // Of the tours that symmetries map to each other, the engine reaches only some.
        const image = new RandomStream(drawing.seed, tours[index], 4).pick(symmetries);
        const turn = extended(graph, image);
        const moves = links.map((link) => (image === symmetries[0] ? link : linkImage(graph, turn, link)));
        return lift.pathOf(moves.map((link) => asLinkOf(reduction.term, part.term, link)));
      }),
  };
}
