import assert from "node:assert/strict";
import { test } from "node:test";
import { pile } from "../protocol/fixtures";
import type { Pile } from "../protocol/wire";
import { type Box, contains, measure, overlap } from "./geometry";

const WIDTHS = [240, 360, 539, 540, 820, 1130];
// Columns, foundations, and whether there is a reserve.
const SHAPES = [
  [12, 8, false],
  [10, 8, false],
  [4, 4, true],
  [5, 8, true],
  [16, 8, true],
  [1, 4, false],
] as const;

function table([columns, foundations, reserve]: (typeof SHAPES)[number], long: number): Pile[] {
  const cards = (count: number) => "AS ".repeat(count);
  return [
    pile("s", "stock"),
    pile("w", "waste", cards(2 * long)),
    ...(reserve ? [pile("r", "reserve", cards(1))] : []),
    ...Array.from({ length: foundations }, (_, n) => pile(`f${n + 1}`, "foundation", cards(n))),
    ...Array.from({ length: columns }, (_, n) => pile(`${n + 1}`, "column", cards(n ? 3 : long))),
  ];
}

function inside(inner: Box, outer: Box): boolean {
  // Places are rounded to whole pixels.
  const loose = { ...outer, x: outer.x - 1, y: outer.y - 1, width: outer.width + 3 };
  const far = { x: inner.x + inner.width, y: inner.y + inner.height - 2 };
  return contains(loose, inner) && contains(loose, far);
}

for (const shape of SHAPES) {
  test(`${shape[0]} columns: cards lie in their piles, and piles on the table and apart`, () => {
    for (const [width, long] of WIDTHS.flatMap((w) => [1, 30].map((n) => [w, n] as const))) {
      const piles = table(shape, long);
      const { areas, spots, card, height } = measure(piles, width);
      for (const { name, cards } of piles) {
        const [area, where] = [areas.get(name), `pile ${name} at ${width} px`];
        assert.ok(area && inside(area, { x: 0, y: 0, width, height }), where);
        for (const [id] of cards)
          assert.ok(inside({ x: -9, y: -9, ...spots.get(id), ...card }, area), where);
        for (const [other, box] of areas) assert.ok(other === name || !overlap(area, box), where);
      }
    }
  });

  test(`${shape[0]} columns: the height does not change with the cards`, () => {
    for (const width of WIDTHS) {
      assert.equal(measure(table(shape, 1), width).height, measure(table(shape, 30), width).height);
    }
  });
}

test("boxes overlap by their shared area, and an edge belongs to one box", () => {
  const box = { x: 10, y: 10, width: 20, height: 30 };
  assert.equal(overlap(box, { ...box, x: 25, y: 30 }), 50);
  assert.equal(overlap(box, { ...box, x: 40, y: 50 }), 0);
  assert.deepEqual([contains(box, box), contains(box, { x: 30, y: 10 })], [true, false]);
});
