import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOMS, SHAPES, table } from "./fixtures";
import { type Box, contains, overlap } from "./boxes";
import { measure } from "./geometry";

function inside(inner: Box, outer: Box): boolean {
  // Places are rounded to whole pixels.
  const far = { x: inner.x + inner.width, y: inner.y + inner.height };
  const grown = (by: number) => ({
    x: outer.x - by,
    y: outer.y - by,
    width: outer.width + 2 * by,
    height: outer.height + 2 * by,
  });
  return contains(grown(1), inner) && contains(grown(2), far);
}

for (const shape of SHAPES) {
  test(`${shape[0]} columns: cards lie in their piles, and piles on the table and apart`, () => {
    for (const [room, long] of ROOMS.flatMap((r) => [1, 30].map((n) => [r, n] as const))) {
      const piles = table(shape, (column) => (column ? 3 : long));
      const { areas, spots, card } = measure(piles, room);
      for (const { name, cards } of piles) {
        const [area, where] = [areas.get(name), `pile ${name} in ${JSON.stringify(room)}`];
        assert.ok(area && inside(area, { x: 0, y: 0, ...room }), where);
        for (const [id] of cards)
          assert.ok(inside({ x: -9, y: -9, ...spots.get(id), ...card }, area), where);
        for (const [other, box] of areas) assert.ok(other === name || !overlap(area, box), where);
      }
    }
  });

  test(`${shape[0]} columns: neither the cards nor a long message change their size`, () => {
    for (const room of ROOMS) {
      const long = measure(
        table(shape, () => 30),
        { ...room, covered: 30 },
      );
      assert.deepEqual(
        measure(
          table(shape, () => 1),
          room,
        ).card,
        long.card,
      );
    }
  });
}

test("boxes overlap by their shared area, and an edge belongs to one box", () => {
  const box = { x: 10, y: 10, width: 20, height: 30 };
  assert.equal(overlap(box, { ...box, x: 25, y: 30 }), 50);
  assert.equal(overlap(box, { ...box, x: 40, y: 50 }), 0);
  assert.deepEqual([contains(box, box), contains(box, { x: 30, y: 10 })], [true, false]);
});
