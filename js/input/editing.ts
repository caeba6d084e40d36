// The editor's input: any card goes anywhere, on the table or in the panel's trays, by a drag or
// by a press on it and then on its place.

import type { Board } from "../board/board";
import { distance, type Point } from "../board/boxes";
import { cardElement, spoken } from "../board/cards";
import { focus, listen, set } from "../platform/dom";
import type { Spot } from "../protocol/optimistic";
import type { Request } from "../protocol/wire";

/** A card, or with no face a mere place. A card that is put down there gets the index `at`. */
interface Place {
  pile: string;
  index: number;
  face?: string;
  at?: number;
}

const TRAY: Place = { pile: "tray", index: 0 };
const DRAG_PX = 6;

export class Editing {
  held: Place | null = null;
  private press: { pointer: number; start: Point; place: Place; ghost?: HTMLElement } | null = null;

  constructor(
    private root: HTMLElement,
    private board: Board,
    private host: {
      isOn(): boolean;
      send(request: Request): void;
      say(text: string): void;
      changed(): void;
    },
  ) {
    listen(root, "pointerdown", (event) => this.#down(event));
    listen(root, "pointermove", (event) => this.#move(event));
    listen(root, "pointerup", (event) => this.#up(event));
    listen(root, "pointercancel", () => this.cancel());
    // A key or a screen reader presses a tray's button with no pointer.
    listen(root, "click", ({ detail, target }) => {
      const place = detail || !host.isOn() ? undefined : placeInPanel(target as Element);
      if (place) this.#pressOn(place);
      if (place && this.held) focus(board.element);
    });
    listen(root, "keydown", ({ key, target }) => {
      const place = host.isOn() && placeInPanel(target as Element);
      if (place && isDelete(key)) this.#put(place, TRAY);
    });
  }

  /** True if the key was used, with the table's cursor on this spot. */
  key(key: string, spot: Spot): boolean {
    const fromTray = this.held?.pile === TRAY.pile;
    if (key === "Enter" || key === " ") this.#pressOn(placeOnTable(spot));
    else if (isDelete(key)) this.#put(this.held ?? placeOnTable(spot), TRAY);
    else if (key !== "t") return false;
    // The next card is likely to come from the tray too.
    if (key === "t" || fromTray)
      this.root.querySelector<HTMLElement>("[data-tray=tray] [tabindex='0']")?.focus();
    return true;
  }

  /** True if a card was held. */
  cancel(): boolean {
    const held = this.held !== null;
    this.press?.ghost?.remove();
    this.held = this.press = null;
    if (held) this.host.changed();
    return held;
  }

  /** Marks the held card in the trays, and gives its id if it is on the table. */
  show(): number | undefined {
    if (!this.host.isOn()) this.held = null;
    const { held } = this;
    for (const cell of this.root.querySelectorAll("[data-tray] button")) {
      set(cell, { "aria-pressed": isSame(placeInPanel(cell), held) });
    }
    const pile = this.board.piles.find(({ name }) => name === held?.pile);
    const [id, face] = pile?.cards.at(held?.index ?? 0) ?? [];
    return face === held?.face ? id : undefined;
  }

  #pressOn(place: Place): void {
    const { held } = this;
    if (held && !isSame(held, place) && !(held.pile === TRAY.pile && place.pile === TRAY.pile)) {
      return this.#put(held, place);
    }
    this.held = place.face && !isSame(held, place) ? place : null;
    if (this.held?.face) this.host.say(`Holding ${spoken(this.held.face)}.`);
    this.host.changed();
  }

  #put({ face, pile: from, index }: Place, { pile: to, at }: Place): void {
    this.held = null;
    if (face && !(from === TRAY.pile && to === from))
      this.host.send({ kind: "place", face, from, index, to, at });
    this.host.changed();
  }

  #down(event: PointerEvent): void {
    const place = this.host.isOn() && event.isPrimary ? this.#placeAt(event) : undefined;
    if (!place || event.target === this.board.labels.waste) return;
    if (event.button === 2 && place.pile !== TRAY.pile) this.#put(place, TRAY);
    if (event.button) return;
    this.press = { pointer: event.pointerId, start: { x: event.x, y: event.y }, place };
  }

  #move(event: PointerEvent): void {
    const { press, root, board } = this;
    if (press?.pointer !== event.pointerId || !press.place.face) return;
    if (!press.ghost) {
      if (distance(event, press.start) < DRAG_PX) return;
      // The card itself stays until Python answers, as a copy can leave the table's edge.
      press.ghost = cardElement(press.place.face);
      press.ghost.classList.add("qw-ghost");
      press.ghost.style.setProperty("--qw-wide", `${Math.max(board.geometry.card.width, 36)}px`);
      root.append(press.ghost);
      if (event.isTrusted) root.setPointerCapture(event.pointerId);
      this.held = press.place;
      this.host.changed();
    }
    const { left, top } = root.getBoundingClientRect();
    press.ghost.style.translate = `${event.x - left}px ${event.y - top}px`;
  }

  #up(event: PointerEvent): void {
    const { press } = this;
    if (press?.pointer !== event.pointerId) return;
    this.press = null;
    press.ghost?.remove();
    if (!press.ghost) return this.#pressOn(press.place);
    const onPanel = this.#elementAt(event)?.closest(".qw-panel");
    const to = this.#placeAt(event) ?? (onPanel ? TRAY : undefined);
    if (to && !isSame(to, press.place)) this.#put(press.place, to);
    else this.cancel();
  }

  #placeAt(event: PointerEvent): Place | undefined {
    const { board } = this;
    const element = this.#elementAt(event);
    if (!element || !board.element.contains(element)) return placeInPanel(element);
    const spot = board.spotAt(board.pointOf(event));
    return spot && placeOnTable(spot);
  }

  #elementAt({ x, y }: PointerEvent): Element | null {
    const element = (this.root.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
    return this.root.contains(element) ? element : null;
  }
}

/** In a column a card goes onto the one pointed at, and in any other pile on top. */
function placeOnTable({ pile, index }: Spot): Place {
  const at = pile.kind === "column" && index >= 0 ? index + 1 : undefined;
  // Only the top of the reserve lies on the table.
  const counted = pile.kind === "reserve" ? -1 : index;
  return { pile: pile.name, index: counted, face: pile.cards[index]?.[1], at };
}

/** In a row of the panel a card goes before the one pointed at. */
function placeInPanel(element: Element | null): Place | undefined {
  const pile = element?.closest<HTMLElement>("[data-tray]")?.dataset.tray;
  const { at, face } = element?.closest<HTMLElement>("button")?.dataset ?? {};
  return pile
    ? { pile, index: Number(at ?? -1), face, at: at ? Number(at) : undefined }
    : undefined;
}

function isDelete(key: string): boolean {
  return key === "Delete" || key === "Backspace";
}

function isSame(a: Place | undefined | null, b: Place | undefined | null): boolean {
  return Boolean(a?.face && a.pile === b?.pile && a.index === b.index);
}
