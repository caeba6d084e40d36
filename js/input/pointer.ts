// Mouse and touch: drag and drop, click and click, and the double click.

import type { Spot } from "../protocol/optimistic";
import type { Board } from "../board/board";
import type { Pile } from "../protocol/wire";
import { overlap, type Point } from "../board/geometry";
import type { Selection } from "./selection";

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
    private board: Board,
    private selection: Selection,
    private openWaste: () => void,
  ) {
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("mousedown", ({ detail }) => {
      if (this.press) this.press.count = detail;
    });
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.up(event));
    element.addEventListener("pointercancel", () => this.cancel());
    element.addEventListener("pointerleave", () => this.hover(undefined));
    element.addEventListener("click", (event) => this.clickWithoutPointer(event));
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  cancel(): void {
    const dragging = this.press?.state === "dragging";
    this.press = null;
    this.board.release();
    if (dragging) this.selection.putBack();
  }

  private down(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary || event.target === this.board.wasteButton) return;
    this.cancel();
    const start = this.board.pointOf(event);
    const spot = this.board.spotAt(start);
    this.press = { pointer: event.pointerId, start, spot, state: "down", count: 1 };
    if (event.isTrusted) this.board.element.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const { press, board, selection } = this;
    const point = board.pointOf(event);
    if (press?.pointer !== event.pointerId) {
      if (event.pointerType !== "touch") this.hover(board.spotAt(point));
      return;
    }
    const by = { x: point.x - press.start.x, y: point.y - press.start.y };
    const far = Math.hypot(by.x, by.y) > DRAG_PX * (event.pointerType === "touch" ? 2 : 1);
    if (press.state === "down" && far && press.spot && press.spot.index >= 0) {
      // A finger on a card that cannot move is scrolling the page.
      const scrolls = event.pointerType === "touch" && !selection.canLift(press.spot);
      press.state = !scrolls && selection.pick(press.spot) ? "dragging" : "spent";
    }
    const held = press.state === "dragging" && selection.spot;
    if (!held) return;
    const ids = held.pile.cards.slice(held.index).map(([id]) => id);
    board.carry(ids, this.withinBoard(ids[0] ?? -1, by));
  }

  private up(event: PointerEvent): void {
    const { press, board, selection } = this;
    if (press?.pointer !== event.pointerId) return;
    this.press = null;
    const point = board.pointOf(event);
    if (press.state === "dragging") {
      const pile = this.dropOn(point);
      const ids = board.release();
      this.lastTap.card = -1;
      if (!pile) selection.putBack();
      else if (selection.place(pile)) board.land(ids);
    } else if (press.state === "down") {
      const spot = board.spotAt(point);
      const kept = spot?.pile.name === press.spot?.pile.name;
      // The third click of a triple would land on the card that has just filled in.
      const extra =
        event.pointerType === "mouse" ? press.count > 2 : event.timeStamp < this.deafUntil;
      if (kept && spot?.pile.kind === "stock") selection.draw();
      else if (kept && !(extra && this.deafUntil)) this.tap(spot, event.timeStamp);
    }
  }

  private tap(spot: Spot | undefined, at: number): void {
    const { selection, lastTap } = this;
    const card = spot?.pile.cards[spot.index]?.[0] ?? -1;
    this.lastTap = { card, at };
    this.deafUntil = 0;
    if (!spot) {
      selection.putBack();
    } else if (card >= 0 && card === lastTap.card && at - lastTap.at < DOUBLE_MS) {
      this.lastTap.card = -1;
      this.deafUntil = at + DOUBLE_MS;
      selection.auto(spot);
    } else if (selection.spot && (spot.pile.kind !== "waste" || selection.held === card)) {
      if (selection.place(spot.pile)) this.lastTap.card = -1;
    } else if (spot.pile.kind === "waste" && card >= 0 && !selection.canLift(spot)) {
      this.openWaste();
    } else {
      selection.pick(spot);
    }
  }

  /** Screen readers and scripts click an element, with no pointer and no place. */
  private clickWithoutPointer({ detail, target, timeStamp }: MouseEvent): void {
    if (detail !== 0 || !(target instanceof Element)) return;
    const name = target.closest<HTMLElement>("[data-pile]")?.dataset.pile;
    const index = target.closest<HTMLElement>("[data-card]")?.dataset.index;
    const pile = this.board.piles.find((pile) => pile.name === name);
    if (pile?.kind === "stock") this.selection.draw();
    else if (pile) this.tap({ pile, index: Number(index ?? pile.cards.length - 1) }, timeStamp);
  }

  /** A pile that takes the card wins over one that is merely nearer. */
  private dropOn(point: Point): Pile | undefined {
    const { board, selection } = this;
    const at = board.cards.get(selection.held ?? -1)?.at ?? point;
    const box = { ...at, ...board.geometry.card };
    const share = ({ name }: Pile) => {
      const area = board.geometry.areas.get(name);
      return area ? overlap(area, box) / (box.width * box.height) : 0;
    };
    const touched = board.piles.filter((pile) => share(pile) > 0.2);
    const pointed = board.spotAt(point)?.pile;
    const near = [...(pointed ? [pointed] : []), ...touched.sort((a, b) => share(b) - share(a))];
    if (near[0] && near[0] === selection.spot?.pile) return undefined;
    return near.find((pile) => selection.landing(pile)) ?? near[0];
  }

  // Hosts clip their outputs, so a card dragged off the board would vanish.
  private withinBoard(id: number, by: Point): Point {
    const { spots, card, width, height } = this.board.geometry;
    const { x, y } = spots.get(id) ?? by;
    return {
      x: Math.max(-x, Math.min(by.x, width - card.width - x)),
      y: Math.max(-y, Math.min(by.y, height - card.height - y)),
    };
  }

  private hover(spot: Spot | undefined): void {
    const card = spot?.pile.cards[spot.index]?.[0] ?? null;
    if (card === this.selection.hovered) return;
    this.selection.hovered = card;
    this.selection.changed();
  }
}
