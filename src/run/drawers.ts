// Chooses the engine that draws a term's tours, which must first count them.

import { costOf, type Drawer, type Drawing, type Picker } from "../engine/engine.js";
import { type AnyEngine, ENGINES } from "../engine/engines.js";
import type { Reduction } from "../graph/term.js";
import { type AuctionRules, auction, refusalBy } from "./auction.js";

export interface PlannedDrawer {
  /** Of the count. */
  cost: number;
  open(drawing: Drawing): Promise<Drawer>;
}

export const enginesThatDraw = (reduction: Reduction): AnyEngine[] =>
  ENGINES.filter(
    (engine) => engine.drawing && engine.drawing.takes?.(reduction.term) !== false && !refusalBy(engine, reduction),
  );

export const planDrawer = (
  reduction: Reduction,
  bidders: AnyEngine[],
  rules: Omit<AuctionRules, "purpose">,
): Promise<PlannedDrawer> =>
  auction(reduction, bidders, { ...rules, purpose: "drawing" }, async (offer, engine) => {
    const part = await offer.part();
    const { open } = engine.drawing as NonNullable<AnyEngine["drawing"]>;
    return { cost: costOf(part), open: (drawing) => open(part, reduction, drawing) };
  });

/** For a term that keeps only its tours of the least or the most weight. */
export function openPicker(
  reduction: Reduction,
  rules: Omit<AuctionRules, "purpose">,
  onProgress: Drawing["onProgress"],
): Promise<Picker> {
  const bidders = ENGINES.filter(
    (engine) => engine.picking && engine.picking.takes?.(reduction.term) !== false && !refusalBy(engine, reduction),
  );
  return auction(reduction, bidders, { ...rules, purpose: "drawing" }, async (offer, { picking }) =>
    (picking as NonNullable<AnyEngine["picking"]>).open(await offer.part(), reduction, {
      host: rules.host,
      onProgress,
    }),
  );
}
