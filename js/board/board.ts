// The card table: keeps an element for each pile and card, and flies cards to where they belong.

import type { Spot } from "../protocol/optimistic";
import { cardElement } from "./cards";
import { make, set, write } from "../platform/dom";
import type { Frame, Pile } from "../protocol/wire";
import { contains, type Geometry, measure, type Point } from "./geometry";
import { PileView, place } from "./piles";

export interface CardView {
  element: HTMLElement;
  face: string;
  pile: string;
  at: Point;
  look?: string;
  flight?: Animation;
}

const FLIGHT_MS = 180;
const LONGEST_CASCADE_MS = 1400;
const ALOFT = 200;
const shift = (to: Point, from: Point) => `translate(${to.x - from.x}px,${to.y - from.y}px)`;

export class Board {
  readonly element = make("div", "qw-cloth", {
    role: "application",
    tabindex: 0,
    "aria-label": "Card table. Press the question mark key for help.",
  });
  readonly wasteButton = make("button", "qw-waste-button", { type: "button", tabindex: -1 });
  readonly cards = new Map<number, CardView>();
  readonly places = new Map<string, PileView>();
  piles: Pile[] = [];
  geometry: Geometry = measure([], 0);
  private order = make("div", "qw-order");
  private prefix = `qw-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  // The cards under the pointer, which a new frame must leave there.
  private carried: number[] = [];

  constructor() {
    this.element.append(this.order, this.wasteButton);
  }

  show(frame: Frame, piles: Pile[], width: number, calm: boolean): void {
    const still = calm || width !== this.geometry.width;
    const dealt = !piles.some((pile) => pile.cards.some(([id]) => this.cards.has(id)));
    this.piles = piles;
    this.geometry = measure(piles, width);
    this.element.style.height = `${this.geometry.height}px`;
    this.element.style.setProperty("--qw-wide", `${this.geometry.card.width}px`);
    this.element.style.setProperty("--qw-tall", `${this.geometry.card.height}px`);
    this.showPlaces(frame);

    const delays = dealt ? new Map<number, number>() : delaysOf(frame);
    const kept = new Set<number>();
    for (const pile of piles) {
      pile.cards.forEach(([id, face], index) => {
        kept.add(id);
        const delay = dealt ? 5 * kept.size : (delays.get(id) ?? 0);
        this.showCard(id, face, { pile, index }, still ? null : delay);
      });
    }
    for (const [id, { element }] of this.cards) {
      if (kept.has(id)) continue;
      element.remove();
      this.cards.delete(id);
    }
  }

  /** Hold cards off their places, by this much. */
  carry(ids: number[], by: Point): void {
    this.carried = ids;
    ids.forEach((id, index) => {
      const [card, spot] = [this.cards.get(id), this.geometry.spots.get(id)];
      if (!card || !spot) return;
      card.flight?.cancel();
      card.look = undefined;
      card.at = { x: spot.x + by.x, y: spot.y + by.y };
      card.element.style.transform = shift(card.at, this.corner(card.pile));
      card.element.style.zIndex = `${2 * ALOFT + index}`;
    });
  }

  /** Let go. At the next `show` the cards slide to their places. */
  release(): number[] {
    return this.carried.splice(0);
  }

  /** End these cards' flights now. */
  land(ids: number[]): void {
    for (const id of ids) this.cards.get(id)?.flight?.cancel();
  }

  pointOf({ clientX, clientY }: MouseEvent): Point {
    const box = this.element.getBoundingClientRect();
    const scale = this.geometry.width / box.width || 1;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  /** By geometry and not by element, so that a card in flight never takes a click. */
  spotAt(point: Point): Spot | undefined {
    const { areas, spots, card } = this.geometry;
    const pile = this.piles.find(({ name }) => {
      const area = areas.get(name);
      return area && contains(area, point);
    });
    const covers = ([id]: [number, string]) =>
      contains({ x: 0, y: 0, ...spots.get(id), ...card }, point);
    return pile && { pile, index: pile.cards.findLastIndex(covers) };
  }

  private corner(name: string): Point {
    return this.geometry.areas.get(name) ?? { x: 0, y: 0 };
  }

  private showPlaces({ ranks }: Frame): void {
    const { areas, order, card } = this.geometry;
    for (const [name, view] of this.places) {
      if (areas.has(name)) continue;
      view.element.remove();
      this.places.delete(name);
    }
    let previous: Element = this.wasteButton;
    for (const pile of this.piles) {
      const view = this.places.get(pile.name) ?? new PileView(pile, `${this.prefix}-${pile.name}`);
      if (!this.places.has(pile.name)) previous.after(view.element);
      this.places.set(pile.name, view);
      previous = view.element;
      const area = areas.get(pile.name);
      if (area) view.show(pile, area);
      if (area && pile.kind === "waste") {
        const width = Math.max(card.width, 76);
        place(this.wasteButton, { ...order, x: area.x, width });
        write(this.wasteButton, `Waste · ${pile.cards.length} ▾`);
      }
    }
    place(this.order, order);
    if (this.order.dataset.base === ranks[0]) return;
    this.order.dataset.base = ranks[0];
    const words = ranks.flatMap((rank) => [" ", make("span", "qw-rank", {}, rank)]);
    const aside = (text: string) => make("span", "qw-aside", {}, text);
    this.order.replaceChildren(aside("Build up:"), ...words, aside(" (last)"));
  }

  private showCard(id: number, face: string, { pile, index }: Spot, delay: number | null): void {
    const to = this.geometry.spots.get(id) ?? { x: 0, y: 0 };
    const origin = pile.kind === "reserve" ? to : this.corner("s");
    const card: CardView = this.cards.get(id) ?? {
      element: cardElement(face),
      face,
      pile: "",
      at: origin,
    };
    this.cards.set(id, card);
    const { element } = card;
    const covered = index < pile.cards.length - 1;
    const next = this.geometry.spots.get(pile.cards[index + 1]?.[0] ?? -1);
    const under = next?.x === to.x && next.y === to.y;
    const corner = this.corner(pile.name);
    // Most cards are as they were, and a move should cost only what it changes.
    const look = [pile.name, index, covered, under, corner.x, corner.y].join();
    const moved = card.at.x !== to.x || card.at.y !== to.y;
    if (look === card.look && !moved) return;
    set(element, { "data-card": face, "data-in": pile.name, "data-index": index });
    element.classList.toggle("qw-edge", covered && pile.kind === "waste");
    element.classList.toggle("qw-under", under);
    if (this.carried.includes(id) && card.pile === pile.name) return;

    const from = moved && card.flight?.playState === "running" ? this.midFlight(card) : card.at;
    const travels = card.pile !== pile.name || Number(element.style.zIndex) > ALOFT;
    const rests = element.style.zIndex || ALOFT;
    if (card.pile !== pile.name) this.places.get(pile.name)?.element.append(element);
    Object.assign(card, { pile: pile.name, at: to, look });
    element.style.transform = shift(to, corner);
    element.style.zIndex = `${index + 1}`;
    if (moved || delay === null) card.flight?.cancel();
    if (!moved || delay === null) return;

    // Until it sets off it keeps its old place in the stack, and in flight it is above all.
    const zIndex = travels ? ALOFT + index : index + 1;
    const waiting = { transform: shift(from, corner), pointerEvents: "none" };
    card.flight = element.animate(
      [
        { ...waiting, zIndex: rests },
        { ...waiting, zIndex, offset: 0.01 },
        { ...waiting, zIndex, transform: element.style.transform },
      ],
      { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" },
    );
  }

  private midFlight({ element }: CardView): Point {
    const { left, top } = element.getBoundingClientRect();
    return this.pointOf({ clientX: left, clientY: top } as MouseEvent);
  }
}

/** A fill waits for the card that made room for it, and a finish goes card by card. */
function delaysOf({ motion, status }: Frame): Map<number, number> {
  const delays = new Map<number, number>();
  motion.forEach((ids, batch) => {
    const step = status === "won" ? Math.min(60, LONGEST_CASCADE_MS / ids.length) : 0;
    ids.forEach((id, index) => delays.set(id, batch * FLIGHT_MS + index * step));
  });
  return delays;
}
