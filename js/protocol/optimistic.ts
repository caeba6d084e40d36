// The piles as the player should see them: Python's, with the moves still on their way.

import type { Pile } from "./wire";
import type { Link } from "./link";

export interface Spot {
  pile: Pile;
  index: number;
}

export function optimisticPiles(link: Link): Pile[] {
  const piles = link.frame.piles.map((pile) => ({ ...pile, cards: [...pile.cards] }));
  // A kernel that stays silent may be dead, and then nothing more is pretended.
  for (const { guess } of link.kernel === "silent" ? [] : link.waiting) {
    const from = guess && locate(piles, guess.card);
    const to = piles.find((pile) => pile.name === guess?.to);
    if (from && to) to.cards.push(...from.pile.cards.splice(from.index));
  }
  return piles;
}

export function locate(piles: Pile[], card: number): Spot | undefined {
  for (const pile of piles) {
    const index = pile.cards.findIndex(([id]) => id === card);
    if (index >= 0) return { pile, index };
  }
}
