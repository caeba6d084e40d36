// Mouse and touch: drag and drop, click and click, and the double click.

import type { Spot } from "./ahead";
import type { Cloth } from "./cloth";
import type { Pile } from "./frame";
import { overlap, type Point } from "./geometry";
import type { Hand } from "./hand";

const DRAG_PX = 5;
const DOUBLE_MS = 400;

interface Press {
  pointer: number;
  start: Point;
  spot: Spot | undefined;
  state: "down" | "dragging" | "spent";
  // The mouse's own count of clicks in a row.
  count: number;
}

export class Pointer {
  private press: Press | null = null;
  private lastTap = { card: -1, at: 0 };
  private deafUntil = 0;

  constructor(
    private cloth: Cloth,
    private hand: Hand,
    private openWaste: () => void,
  ) {
    const { element } = cloth;
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("mousedown", ({ detail }) => {
      if (this.press) this.press.count = detail;
    });
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.up(event));
    element.addEventListener("pointercancel", () => this.cancel());
    element.addEventListener("pointerleave", () => this.eye(undefined));
    element.addEventListener("click", (event) => this.clickWithoutPointer(event));
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  cancel(): void {
    const dragging = this.press?.state === "dragging";
    this.press = null;
    this.cloth.release();
    if (dragging) this.hand.putBack();
  }

  private down(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary || event.target === this.cloth.wasteButton) return;
    this.cancel();
    const start = this.cloth.pointOf(event);
    const spot = this.cloth.spotAt(start);
    this.press = { pointer: event.pointerId, start, spot, state: "down", count: 1 };
    if (event.isTrusted) this.cloth.element.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const { press, cloth, hand } = this;
    const point = cloth.pointOf(event);
    if (press?.pointer !== event.pointerId) {
      if (event.pointerType !== "touch") this.eye(cloth.spotAt(point));
      return;
    }
    const by = { x: point.x - press.start.x, y: point.y - press.start.y };
    const far = Math.hypot(by.x, by.y) > DRAG_PX * (event.pointerType === "touch" ? 2 : 1);
    if (press.state === "down" && far && press.spot && press.spot.index >= 0) {
      // A finger on a card that cannot move is scrolling the page.
      const scrolls = event.pointerType === "touch" && !hand.canLift(press.spot);
      press.state = !scrolls && hand.pick(press.spot) ? "dragging" : "spent";
    }
    const held = press.state === "dragging" && hand.spot;
    if (!held) return;
    const ids = held.pile.cards.slice(held.index).map(([id]) => id);
    cloth.carry(ids, this.withinCloth(ids[0] ?? -1, by));
  }

  private up(event: PointerEvent): void {
    const { press, cloth, hand } = this;
    if (press?.pointer !== event.pointerId) return;
    this.press = null;
    const point = cloth.pointOf(event);
    if (press.state === "dragging") {
      const pile = this.dropOn(point);
      const ids = cloth.release();
      this.lastTap.card = -1;
      if (!pile) hand.putBack();
      else if (hand.place(pile)) cloth.land(ids);
    } else if (press.state === "down") {
      const spot = cloth.spotAt(point);
      const kept = spot?.pile.name === press.spot?.pile.name;
      // The third click of a triple would land on the card that has just filled in.
      const extra =
        event.pointerType === "mouse" ? press.count > 2 : event.timeStamp < this.deafUntil;
      if (kept && spot?.pile.kind === "stock") hand.draw();
      else if (kept && !(extra && this.deafUntil)) this.tap(spot, event.timeStamp);
    }
  }

  private tap(spot: Spot | undefined, at: number): void {
    const { hand, lastTap } = this;
    const card = spot?.pile.cards[spot.index]?.[0] ?? -1;
    this.lastTap = { card, at };
    this.deafUntil = 0;
    if (!spot) {
      hand.putBack();
    } else if (card >= 0 && card === lastTap.card && at - lastTap.at < DOUBLE_MS) {
      this.lastTap.card = -1;
      this.deafUntil = at + DOUBLE_MS;
      hand.auto(spot);
    } else if (hand.spot && (spot.pile.kind !== "waste" || hand.held === card)) {
      if (hand.place(spot.pile)) this.lastTap.card = -1;
    } else if (spot.pile.kind === "waste" && card >= 0 && !hand.canLift(spot)) {
      this.openWaste();
    } else {
      hand.pick(spot);
    }
  }

  /** Screen readers and scripts click an element, with no pointer and no place. */
  private clickWithoutPointer({ detail, target, timeStamp }: MouseEvent): void {
    if (detail !== 0 || !(target instanceof Element)) return;
    const name = target.closest<HTMLElement>("[data-pile]")?.dataset.pile;
    const index = target.closest<HTMLElement>("[data-card]")?.dataset.index;
    const pile = this.cloth.piles.find((pile) => pile.name === name);
    if (pile?.kind === "stock") this.hand.draw();
    else if (pile) this.tap({ pile, index: Number(index ?? pile.cards.length - 1) }, timeStamp);
  }

  /** A pile that takes the card wins over one that is merely nearer. */
  private dropOn(point: Point): Pile | undefined {
    const { cloth, hand } = this;
    const at = cloth.cards.get(hand.held ?? -1)?.at ?? point;
    const box = { ...at, ...cloth.geometry.card };
    const share = ({ name }: Pile) => {
      const area = cloth.geometry.areas.get(name);
      return area ? overlap(area, box) / (box.width * box.height) : 0;
    };
    const touched = cloth.piles.filter((pile) => share(pile) > 0.2);
    const pointed = cloth.spotAt(point)?.pile;
    const near = [...(pointed ? [pointed] : []), ...touched.sort((a, b) => share(b) - share(a))];
    if (near[0] && near[0] === hand.spot?.pile) return undefined;
    return near.find((pile) => hand.landing(pile)) ?? near[0];
  }

  // Hosts clip their outputs, so a card dragged off the cloth would vanish.
  private withinCloth(id: number, by: Point): Point {
    const { spots, card, width, height } = this.cloth.geometry;
    const { x, y } = spots.get(id) ?? by;
    return {
      x: Math.max(-x, Math.min(by.x, width - card.width - x)),
      y: Math.max(-y, Math.min(by.y, height - card.height - y)),
    };
  }

  private eye(spot: Spot | undefined): void {
    const card = spot?.pile.cards[spot.index]?.[0] ?? null;
    if (card === this.hand.eyed) return;
    this.hand.eyed = card;
    this.hand.changed();
  }
}
