// What is pointed out on the board: the card held, its targets and fill, a hint, twins and hosts.

import { locate } from "../protocol/optimistic";
import type { Board } from "./board";
import { make, set, write } from "../platform/dom";
import type { Frame } from "../protocol/wire";
import type { Selection } from "../input/selection";

const TAG_WIDTH = 76;

export class Marks {
  private tag = make("div", "qw-tag", { hidden: "" });

  constructor(
    private board: Board,
    private selection: Selection,
  ) {
    board.element.append(this.tag);
  }

  /** `settled` is false while moves are on their way, when Python's mark is out of date. */
  show(frame: Frame, settled: boolean, cursor: string | null): void {
    const { board, selection } = this;
    const mark = selection.held === null && settled ? frame.mark : null;
    const play = selection.playOf(selection.held);
    const source = locate(board.piles, selection.held ?? mark?.card ?? -1);
    const targets = mark ? [mark.to] : Object.keys(play?.to ?? {});
    const hovered = board.cards.get(selection.held ?? selection.hovered ?? -1);
    const hosts = frame.hosts[hovered?.face ?? ""]?.split(" ") ?? [];

    for (const pile of board.piles) {
      const target = targets.includes(pile.name);
      const classes = board.places.get(pile.name)?.element.classList;
      classes?.toggle("qw-target", target);
      classes?.toggle("qw-empty", !pile.cards.length);
      classes?.toggle("qw-cursor", pile.name === cursor);
      pile.cards.forEach(([id, face], index) => {
        const card = board.cards.get(id);
        if (!card) return;
        const top = index === pile.cards.length - 1;
        const host = hosts.includes(face) && pile.kind !== "foundation";
        const kin = card !== hovered && face === hovered?.face ? "twin" : host ? "host" : null;
        set(card.element, { "data-kin": kin });
        card.element.classList.toggle("qw-top", top);
        card.element.classList.toggle("qw-free", selection.canLift({ pile, index }));
        card.element.classList.toggle("qw-source", pile === source?.pile && index >= source.index);
      });
    }

    const pointed = selection.playOf(selection.held ?? selection.hovered);
    const foreseen = Object.keys(pointed?.to ?? {}).length ? pointed?.fill : undefined;
    const [text, id] = mark?.fill
      ? [mark.fill, mark.card]
      : [selection.held === null ? foreseen : play?.fill, selection.held ?? selection.hovered];
    this.showTag(text, id ?? -1);
  }

  private showTag(text: string | undefined, card: number): void {
    const { geometry, piles } = this.board;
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
