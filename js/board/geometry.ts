// Where piles and cards lie, in pixels from the table's corner.

import type { Pile } from "../protocol/wire";
import { arrange, FAN, RESERVE_SLOTS, ROW_GAP, TALL, WASTE_SLOTS } from "./arrangement";
import { type Box, clamp, type Point } from "./boxes";

export interface Room {
  width: number;
  height: number;
  /** How much of the bottom a long message hides. Columns close up, and nothing else moves. */
  covered: number;
  mirrored: boolean;
}

export interface Geometry extends Room {
  card: { width: number; height: number };
  /** The size of a card's rank and suit against the usual: small cards need them larger. */
  index: number;
  label: number;
  areas: Map<string, Box>;
  spots: Map<number, Point>;
  /** For each column, how much of a covered card shows. */
  steps: Map<string, number>;
  wasteLabel: Box;
  /** For the order of ranks. */
  order: Box;
}

const WIDEST_SLOT = 1.3;
const MOST_FANNED = 6;

export function measure(piles: Pile[], room: Room): Geometry {
  const of = (kind: Pile["kind"]) => piles.filter((pile) => pile.kind === kind);
  const [columns, foundations, [reserve]] = [of("column"), of("foundation"), of("reserve")];
  const [[stock], [waste]] = [of("stock"), of("waste")];
  const shape = { columns: columns.length, foundations: foundations.length, reserve: !!reserve };
  const plan = arrange(shape, room.width, room.height);
  const { beside, headRows, wasteFrom, wide, margin, label } = plan;
  // Width that the cards cannot use goes to the waste, so that more of it shows.
  const roomy = Math.min((room.width - 2 * margin) / (wide * 1.2), foundations.length + 4);
  const slots = headRows > 1 || reserve ? plan.slots : Math.max(plan.slots, roomy);
  const card = { width: wide, height: Math.round(wide * TALL) };
  const index = clamp(52 / wide, 1, 1.25);
  const fan = wide * FAN * index;
  const pitch = Math.min((room.width - 2 * margin) / slots, wide * WIDEST_SLOT);
  /** The left edge of a card in a block of slots. A mirror moves the block and keeps its order. */
  const left = (start: number, length = 1, at = 0) => {
    const slot = (room.mirrored ? slots - start - length : start) + at;
    return Math.round((room.width - slots * pitch + pitch - wide) / 2 + slot * pitch);
  };

  const areas = new Map<string, Box>();
  const spots = new Map<number, Point>();
  const steps = new Map<string, number>();
  const stack = (pile: Pile | undefined, x: number, y: number) => {
    if (pile) areas.set(pile.name, { x, y, ...card });
    for (const [id] of pile?.cards ?? []) spots.set(id, { x, y });
  };

  const top = margin + (beside ? label : 0);
  const second = headRows > 1 ? top + card.height + (beside && reserve ? label : ROW_GAP) : top;
  const across = foundations.length / headRows;
  stack(stock, left(0), top);
  foundations.forEach((pile, n) => {
    const paired = foundations.length > 4 ? Math.floor((pitch - wide) / 4) * (n % 2 ? -1 : 1) : 0;
    stack(pile, left(slots - across, across, n % across) + paired, n < across ? top : second);
  });

  const wasteSlots = (beside ? WASTE_SLOTS : slots - across - wasteFrom) - 0.15;
  const wasteRoom = {
    x: left(wasteFrom, wasteSlots),
    y: wasteFrom ? top : second,
    width: (wasteSlots - 1) * pitch + wide,
    height: card.height,
  };
  if (waste) {
    const step = Math.floor(Math.min(fan, (wasteRoom.width - wide) / 2));
    // Where several cards are drawn at a time, that many show.
    const most = (stock?.draw ?? 1) > 1 ? (stock?.draw ?? 1) : MOST_FANNED;
    const fits = Math.floor((wasteRoom.width - wide) / step) + 1;
    const fanned = Math.max(Math.min(waste.cards.length, most, fits), 1);
    const width = wide + (fanned - 1) * step;
    const x = Math.round(wasteRoom.x + (room.mirrored ? wasteRoom.width - width : 0));
    const offset = (n: number) => Math.max(n - waste.cards.length + fanned, 0) * step;
    waste.cards.forEach(([id], n) => spots.set(id, { x: x + offset(n), y: wasteRoom.y }));
    areas.set(waste.name, { ...wasteRoom, x, width });
  }
  const wasteLabel = { ...wasteRoom, y: wasteRoom.y + card.height, height: label };
  const order = {
    x: left(slots - across, across),
    y: second + card.height,
    width: (across - 1) * pitch + wide,
    height: label,
  };

  const perRow = Math.ceil(columns.length / plan.rows);
  const rows: Pile[][] = [];
  for (let at = 0; at < columns.length; at += perRow) rows.push(columns.slice(at, at + perRow));
  const underFoundations = Math.min(slots - perRow, Math.max(slots - across, RESERVE_SLOTS));
  const above = reserve ? underFoundations : (slots - perRow) / 2;
  const start = beside ? wasteFrom + WASTE_SLOTS : above;
  let y = beside ? margin : order.y + label;
  stack(reserve, left(0), beside ? second : y + label);
  const spare = room.height - margin - y - rows.length * (label + card.height);
  shareOut(Math.max(spare, 0), rows, fan).forEach((share, row) => {
    y += label;
    const shown = row < rows.length - 1 ? share : Math.max(share - room.covered, share / 2);
    rows[row]?.forEach((pile, n) => {
      const x = left(start, perRow, n);
      const step = Math.min(fan, shown / Math.max(pile.cards.length - 1, 1));
      steps.set(pile.name, step);
      areas.set(pile.name, { x, y, width: wide, height: card.height + Math.floor(share) });
      pile.cards.forEach(([id], depth) => spots.set(id, { x, y: Math.floor(y + depth * step) }));
    });
    y += card.height + Math.floor(share);
  });
  return { ...room, card, index, label, areas, spots, steps, wasteLabel, order };
}

/** Where a card would lie if it were at this index of a pile. */
export function spotIn({ areas, steps, card }: Geometry, name: string, index: number): Point {
  const { x, y, width, height } = areas.get(name) ?? { x: 0, y: 0, ...card };
  const down = Math.min(index * (steps.get(name) ?? 0), height - card.height);
  return { x: x + width - card.width, y: y + down };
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
