// Arrows and highlights by hand: a gesture from pile to pile is an arrow, and one on a card rings it.

import type { Spot } from "../protocol/optimistic";
import type { Request } from "../protocol/wire";

export class Marking {
  /** Where the gesture began, and the pile that it has got to. */
  from: { pile: string; index: number } | null = null;
  private to: string | undefined;

  constructor(
    private send: (request: Request) => void,
    private changed: () => void,
  ) {}

  /** The arrow that letting go would draw. */
  get arrow(): [string, string] | null {
    const { from, to } = this;
    return from && to && to !== from.pile ? [from.pile, to] : null;
  }

  begin({ pile, index }: Spot): void {
    this.from = { pile: pile.name, index };
    this.to = pile.name;
  }

  reach(pile: string | undefined): void {
    if (!this.from || pile === this.to) return;
    this.to = pile;
    this.changed();
  }

  end(): void {
    const { from, to, arrow } = this;
    this.cancel();
    if (arrow) this.send({ kind: "arrow", from: arrow[0], to: arrow[1] });
    else if (from && to) this.send({ kind: "highlight", ...from });
  }

  /** True if there was a gesture to give up. */
  cancel(): boolean {
    if (!this.from) return false;
    this.from = null;
    this.changed();
    return true;
  }
}
