// The places on the board: outlines, card backs, counts and labels.

import { rankOf, spoken, suitIcon, suitOf } from "./cards";
import { make, set, write } from "../platform/dom";
import type { Pile } from "../protocol/wire";
import type { Box } from "./geometry";

export function place(element: HTMLElement, { x, y, width, height }: Box): void {
  const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
  Object.assign(element.style, box);
}

export class PileView {
  readonly element: HTMLElement;
  private slot = make("div", "qw-slot", { "aria-hidden": true });
  private label = make("div", "qw-label", { "aria-hidden": true });
  private look = "";
  private shown = "";

  constructor(pile: Pile, id: string) {
    const names = { id, role: "group", "data-pile": pile.name };
    this.element = make("div", `qw-pile qw-${pile.kind}`, names, this.slot, this.label);
  }

  show(pile: Pile, area: Box): void {
    const look = JSON.stringify([pile, area]);
    if (look === this.look) return;
    this.look = look;
    place(this.element, area);
    set(this.element, { "aria-label": describe(pile) });
    this.slot.classList.toggle("qw-back", Boolean(pile.hidden));
    const count = (pile.hidden ?? 0) + pile.cards.length;
    const labels = { stock: pile.label, reserve: `${pile.label} · ${count}`, column: pile.name };
    write(this.label, pile.kind in labels ? labels[pile.kind as keyof typeof labels] : "");

    const wanted = `${pile.base} ${pile.hidden} ${pile.redeal}`;
    if (wanted === this.shown) return;
    this.shown = wanted;
    if (pile.base) this.slot.replaceChildren(rankOf(pile.base), suitIcon(suitOf(pile.base)));
    else if (pile.hidden) this.slot.replaceChildren(make("span", "qw-count", {}, `${count}`));
    else this.slot.replaceChildren(pile.redeal ? "↻" : "");
  }
}

function describe({ kind, label, cards, hidden, redeal }: Pile): string {
  const faces = cards.map(([, face]) => spoken(face)).reverse();
  if (kind === "stock") return `${label}: ${hidden || "no"} cards${redeal ? ", turn over" : ""}`;
  if (!faces.length) return `${label}: empty`;
  if (kind === "column") return `${label}: ${faces.join(", on ")}`;
  const under = kind === "foundation" ? 0 : faces.length - 1 + (hidden ?? 0);
  return `${label}: ${faces[0]}${under ? `, on ${under} more` : ""}`;
}
