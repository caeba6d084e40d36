// Where piles and cards lie, in pixels from the board's corner. The height depends on width alone.

import type { Pile } from "../protocol/wire";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Geometry {
  width: number;
  height: number;
  card: { width: number; height: number };
  areas: Map<string, Box>;
  spots: Map<number, Point>;
  /** For the order of ranks. */
  order: Box;
}

export const NARROW = 540;
const WIDEST_PITCH = 92;
const NARROW_SLOTS = 6;
// As shares of a card's width.
const TALL = 1.4;
const FAN = 0.37;
const LABEL = 24;

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

export function measure(piles: Pile[], width: number): Geometry {
  const of = (kind: Pile["kind"]) => piles.filter((pile) => pile.kind === kind);
  const [columns, foundations, reserves] = [of("column"), of("foundation"), of("reserve")];
  const narrow = width < NARROW;
  const margin = narrow ? 6 : 12;
  const slots = narrow
    ? NARROW_SLOTS
    : Math.max(columns.length, foundations.length + reserves.length + 4, 11);
  const pitch = Math.min((width - 2 * margin) / slots, WIDEST_PITCH);
  const wide = Math.floor(pitch * 0.9);
  const card = { width: wide, height: Math.round(wide * TALL) };
  const left = (slot: number) =>
    Math.round((width - slots * pitch + pitch - wide) / 2 + slot * pitch);

  const areas = new Map<string, Box>();
  const spots = new Map<number, Point>();
  const top = margin + 4;
  const stack = (pile: Pile, x: number, y: number) => {
    areas.set(pile.name, { x, y, ...card });
    for (const [id] of pile.cards) spots.set(id, { x, y });
  };

  // On a narrow board the waste and half the foundations take a second row.
  const second = narrow ? top + card.height + LABEL : top;
  const across = narrow ? 4 : foundations.length;
  foundations.forEach((pile, index) => {
    const pull = foundations.length > 4 ? Math.floor((pitch - wide) / 4) * (index % 2 ? -1 : 1) : 0;
    stack(pile, left(slots - across + (index % across)) + pull, index < across ? top : second);
  });
  for (const pile of of("stock")) stack(pile, left(0), top);
  for (const pile of reserves) stack(pile, narrow ? left(1) : left(slots - across - 1.25), top);
  for (const pile of of("waste")) {
    const x = left(narrow ? 0 : 1);
    const beside = narrow ? foundations.length - across : across + 1.25 * reserves.length;
    const room = left(slots - beside) - x - wide - 0.2 * pitch;
    const step = Math.round(wide * FAN);
    const stacked = Math.max(pile.cards.length - 1 - Math.floor(room / step), 0);
    const offset = (index: number) => Math.max(index - stacked, 0) * step;
    pile.cards.forEach(([id], index) => spots.set(id, { x: x + offset(index), y: second }));
    areas.set(pile.name, { ...card, x, y: second, width: wide + offset(pile.cards.length - 1) });
  }
  const from = narrow ? left(1.6) : left(slots - across);
  const order = {
    x: from,
    y: second + card.height,
    width: left(slots - 1) + wide - from,
    height: LABEL,
  };

  const perRow = Math.ceil(columns.length / Math.ceil(columns.length / slots));
  const rows: Pile[][] = [];
  for (let at = 0; at < columns.length; at += perRow) rows.push(columns.slice(at, at + perRow));
  const fanned = Math.round(wide * FAN * (rows.length > 1 ? 6.5 * rows.length : 9.5));
  let y = order.y + LABEL;
  shareOut(fanned, rows, wide * FAN).forEach((room, row) => {
    y += LABEL - 4;
    rows[row]?.forEach((pile, index) => {
      const x = left((slots - perRow) / 2 + index);
      const step = Math.min(wide * FAN, room / Math.max(pile.cards.length - 1, 1));
      areas.set(pile.name, { x, y, width: wide, height: card.height + room });
      pile.cards.forEach(([id], depth) => spots.set(id, { x, y: Math.round(y + depth * step) }));
    });
    y += card.height + room;
  });
  return { width, height: Math.round(y + margin), card, areas, spots, order };
}

/** Rows share their room evenly, until one needs what another can spare. */
function shareOut(room: number, rows: Pile[][], step: number): number[] {
  const even = room / rows.length;
  const needs = rows.map((row) => step * Math.max(1, ...row.map((pile) => pile.cards.length - 1)));
  const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
  const short = sum(needs.map((need) => Math.max(need - even, 0)));
  const spare = sum(needs.map((need) => Math.max(even - need, 0)));
  const lent = Math.min(short, spare);
  return needs.map(
    (need) => even + (lent && ((need - even) * lent) / (need > even ? short : spare)),
  );
}
