// The selection: the card that is picked up, and the requests that putting it down makes.
// Pointer and keyboard both play through it. It knows only what the frame lists.

import { locate, type Spot } from "../protocol/optimistic";
import { spoken } from "../board/cards";
import type { Pile, Play, Request } from "../protocol/wire";
import type { Link } from "../protocol/link";

export class Selection {
  held: number | null = null;
  /** The card being pointed at. */
  hovered: number | null = null;

  constructor(
    private link: Link,
    private piles: () => Pile[],
    readonly changed: () => void,
    private say: (text: string) => void,
  ) {}

  get spot(): Spot | undefined {
    return this.held === null ? undefined : locate(this.piles(), this.held);
  }

  /** Python's word on a card. Its fill is left out while earlier moves may change it. */
  playOf(card: number | null): Play | undefined {
    const play = this.link.frame.plays[card ?? ""];
    return play && (this.link.waiting.length ? { to: play.to } : play);
  }

  canLift({ pile, index }: Spot): boolean {
    const card = pile.cards[index];
    if (!card || this.link.kernel === "gone") return false;
    // Ahead of Python the list is old, so any top card may be tried.
    const hopeful = this.link.waiting.length > 0 && pile.kind !== "foundation";
    const top = index === pile.cards.length - 1;
    return card[0] in this.link.frame.plays || (hopeful && top);
  }

  /** Pick a card up, or ask Python why it cannot be. */
  pick(spot: Spot): boolean {
    const card = spot.pile.cards[spot.index];
    if (!card) return false;
    if (!this.canLift(spot)) {
      this.held = null;
      this.link.send({ kind: "lift", ...this.about(card[0], spot) });
      return false;
    }
    this.held = card[0];
    const play = this.playOf(this.held);
    const targets = this.piles().filter(({ name }) => play?.to[name]);
    const places = targets.map(({ label }) => label.split(",")[0]).join(" or ");
    const group = spot.index < spot.pile.cards.length - 1 ? " with the cards on it" : "";
    const goes = places ? `It can go to ${places}` : "It has nowhere to go";
    this.say(`Holding ${spoken(card[1])}${group}. ${goes}${play?.fill ? `, ${play.fill}` : ""}.`);
    this.changed();
    return true;
  }

  putBack(): void {
    this.held = null;
    this.changed();
  }

  /** Where the held card would land if dropped on this pile, if Python has said that it may. */
  landing(pile: Pile): string | undefined {
    const targets = Object.keys(this.playOf(this.held)?.to ?? {});
    const banks = pile.kind === "foundation";
    return targets.find((name) => (banks ? name.startsWith("f") : name === pile.name));
  }

  /** True if the card is shown in its new place, and false if it goes back. */
  place(pile: Pile): boolean {
    const [card, spot] = [this.held, this.spot];
    if (card === null || !spot || spot.pile.name === pile.name) {
      this.putBack();
      return false;
    }
    const hopeful = this.link.waiting.length > 0 && ["column", "foundation"].includes(pile.kind);
    const to = this.landing(pile) ?? (hopeful ? pile.name : undefined);
    const target = { to: pile.name, onto: pile.cards.at(-1)?.[0] };
    const request: Request = { kind: "move", ...this.about(card, spot), ...target };
    this.held = null;
    this.link.send(request, to ? { card, to } : undefined);
    return Boolean(to);
  }

  /** The obvious move, which Python chooses. */
  auto(spot: Spot): void {
    this.held = null;
    const card = spot.pile.cards[spot.index];
    if (card) this.link.send({ kind: "auto", ...this.about(card[0], spot) });
  }

  draw(): void {
    this.held = null;
    this.link.send({ kind: "draw" });
  }

  private about(card: number, { pile }: Spot) {
    return { card, from: pile.name, fill: this.playOf(card)?.fill };
  }
}
