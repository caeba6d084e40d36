// What is pointed out on the cloth: the card held, its targets and fill, a hint, twins and hosts.

import { locate } from "./ahead";
import type { Cloth } from "./cloth";
import { make, set, write } from "./dom";
import type { Frame } from "./frame";
import type { Hand } from "./hand";

const TAG_WIDTH = 76;

export class Marks {
  private tag = make("div", "qw-tag", { hidden: "" });

  constructor(
    private cloth: Cloth,
    private hand: Hand,
  ) {
    cloth.element.append(this.tag);
  }

  /** `settled` is false while moves are on their way, when Python's mark is out of date. */
  show(frame: Frame, settled: boolean, cursor: string | null): void {
    const { cloth, hand } = this;
    const mark = hand.held === null && settled ? frame.mark : null;
    const play = hand.playOf(hand.held);
    const source = locate(cloth.piles, hand.held ?? mark?.card ?? -1);
    const targets = mark ? [mark.to] : Object.keys(play?.to ?? {});
    const eyed = cloth.cards.get(hand.held ?? hand.eyed ?? -1);
    const hosts = frame.hosts[eyed?.face ?? ""]?.split(" ") ?? [];

    for (const pile of cloth.piles) {
      const target = targets.includes(pile.name);
      const classes = cloth.places.get(pile.name)?.element.classList;
      classes?.toggle("qw-target", target);
      classes?.toggle("qw-empty", !pile.cards.length);
      classes?.toggle("qw-cursor", pile.name === cursor);
      pile.cards.forEach(([id, face], index) => {
        const card = cloth.cards.get(id);
        if (!card) return;
        const top = index === pile.cards.length - 1;
        const host = hosts.includes(face) && pile.kind !== "foundation";
        const kin = card !== eyed && face === eyed?.face ? "twin" : host ? "host" : null;
        set(card.element, { "data-kin": kin });
        card.element.classList.toggle("qw-top", top);
        card.element.classList.toggle("qw-free", hand.canLift({ pile, index }));
        card.element.classList.toggle("qw-source", pile === source?.pile && index >= source.index);
      });
    }

    const pointed = hand.playOf(hand.held ?? hand.eyed);
    const foreseen = Object.keys(pointed?.to ?? {}).length ? pointed?.fill : undefined;
    const [text, id] = mark?.fill
      ? [mark.fill, mark.card]
      : [hand.held === null ? foreseen : play?.fill, hand.held ?? hand.eyed];
    this.showTag(text, id ?? -1);
  }

  private showTag(text: string | undefined, card: number): void {
    const { geometry, piles } = this.cloth;
    const spot = geometry.spots.get(locate(piles, card)?.pile.cards.at(-1)?.[0] ?? -1);
    this.tag.hidden = !text || !spot;
    if (!text || !spot) return;
    write(this.tag, text);
    const centred = spot.x + (geometry.card.width - TAG_WIDTH) / 2;
    const x = Math.max(2, Math.min(centred, geometry.width - TAG_WIDTH - 2));
    const y = Math.min(spot.y + geometry.card.height + 8, geometry.height - 40);
    Object.assign(this.tag.style, { left: `${x}px`, top: `${y}px`, width: `${TAG_WIDTH}px` });
  }
}
