// The piles as the player should see them: Python's, with the moves still on their way.
// What takes a card and what fills a space are looked up in the frame. Only how cards travel is
// known here: a space takes any card, and is filled from the left. Python remains the judge.

import type { Link } from "./link";
import type { Card, Frame, Pile, Request } from "./wire";

export interface Spot {
  pile: Pile;
  index: number;
}

/** The face of a card that is on its way from a hidden pile. */
export const FACE_DOWN = "";

// Requests that move no card.
const QUIET = new Set<Request["kind"]>([
  "arrow",
  "choose-hint",
  "clear-marks",
  "coach",
  "comment",
  "dismiss",
  "find-mistakes",
  "highlight",
  "hint",
  "lift",
  "link",
  "look",
  "look-deeper",
  "panel",
  "point",
  "setting",
  "speed",
  "tip",
]);

/** Whether cards may have moved since the frame, which makes its plays and marks out of date. */
export function isAhead(link: Link): boolean {
  return link.waiting.some(({ kind }) => !QUIET.has(kind));
}

export function optimisticPiles({ frame, kernel, waiting }: Link): Pile[] {
  const piles = frame.piles.map((pile) => ({ ...pile, cards: [...pile.cards] }));
  // A kernel that stays silent may be dead, and then nothing more is pretended.
  const still = kernel === "silent" || frame.input === "point" || frame.input === "edit";
  for (const request of still ? [] : waiting) {
    if (QUIET.has(request.kind)) continue;
    // Face-down cards have ids below zero, which last until their request is answered.
    let id = -100 * request.seq;
    const faceDown = (): Card => [--id, FACE_DOWN];
    const known =
      request.kind === "move"
        ? move(piles, frame, request)
        : request.kind === "draw" && draw(piles, faceDown);
    // Past a request whose result only Python knows, any guess could show a wrong card.
    if (!known) break;
    fill(piles, frame, faceDown);
  }
  return piles;
}

export function pileNamed(piles: Pile[], name: string | null | undefined): Pile | undefined {
  return piles.find((pile) => pile.name === name);
}

export function locate(piles: Pile[], card: number): Spot | undefined {
  for (const pile of piles) {
    const index = pile.cards.findIndex(([id]) => id === card);
    if (index >= 0) return { pile, index };
  }
}

/** Where one card lands if it is dropped on this pile. Any foundation stands for its own. */
export function destination(piles: Pile[], frame: Frame, face: string, on: Pile): Pile | undefined {
  if (on.ladder)
    return piles.find(({ ladder, cards }) => ladder?.split(" ")[cards.length] === face);
  const top = on.cards.at(-1)?.[1];
  const takes = top === undefined || (top && frame.hosts[face]?.split(" ").includes(top));
  return on.kind === "column" && takes ? on : undefined;
}

/** False if its result is not known. A move that will be refused changes nothing. */
function move(piles: Pile[], frame: Frame, request: Request & { kind: "move" }): boolean {
  const from = locate(piles, request.card);
  const on = pileNamed(piles, request.to);
  const face = from?.pile.cards[from.index]?.[1];
  if (!from || !on || !face || from.pile.name !== request.from) return true;
  if (on.kind === "column" && on.cards.at(-1)?.[0] !== request.onto) return true;
  const to = destination(piles, frame, face, on);
  if (!to) return true;
  const plain = from.index === from.pile.cards.length - 1 && from.pile.kind !== "foundation";
  if (!plain && !isListed(piles, frame, from, to)) return false;
  to.cards.push(...from.pile.cards.splice(from.index));
  return true;
}

/** Whether the frame lists this as a single move, and its pile is still as the frame has it. */
function isListed(piles: Pile[], frame: Frame, { pile, index }: Spot, to: Pile): boolean {
  const [top, listed] = [pile.cards.at(-1), frame.plays[pile.cards[index]?.[0] ?? ""]?.to[to.name]];
  const before = pileNamed(frame.piles, pile.name);
  // If two foundations show the same card, Python chooses which of them gives it back.
  const alike = piles.filter(({ ladder, cards }) => ladder && cards.at(-1)?.[1] === top?.[1]);
  return Boolean(listed) && before?.cards.at(-1) === top && !(pile.ladder && alike.length > 1);
}

function draw(piles: Pile[], faceDown: () => Card): boolean {
  const [stock, waste] = [pileNamed(piles, "s"), pileNamed(piles, "w")];
  if (!stock?.hidden || !waste) return false;
  const count = Math.min(stock.draw ?? 1, stock.hidden);
  stock.hidden -= count;
  waste.cards.push(...Array.from({ length: count }, faceDown));
  return true;
}

function fill(piles: Pile[], { fills }: Frame, faceDown: () => Card): void {
  const turnUp = (pile: Pile) => {
    if (!pile.hidden || pile.cards.length) return;
    pile.hidden -= 1;
    pile.cards.push(faceDown());
  };
  const sources = fills.flatMap((name) => pileNamed(piles, name) ?? []);
  for (const column of piles.filter(({ kind, cards }) => kind === "column" && !cards.length)) {
    const source = sources.find(({ cards, hidden }) => cards.length || hidden);
    if (!source) break;
    turnUp(source);
    column.cards.push(...source.cards.splice(-1));
  }
  piles.filter(({ kind }) => kind === "reserve").forEach(turnUp);
}
