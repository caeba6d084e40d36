import assert from "node:assert/strict";
import { test } from "node:test";
import type { Graph } from "../protocol/wire";
import { across, moveAt, outlines } from "./graph";

const graphOf = (chances: number[], first = 0): Graph => ({
  first,
  at: first,
  chances,
  mistakes: [],
  request: { kind: "go-to-number", value: 0 },
});

test("a click on a move's place in the graph leads to that move", () => {
  for (const length of [1, 12, 41, 230]) {
    const graph = graphOf(Array<number>(length).fill(50), 7);
    for (let number = 7; number < 7 + length; number++)
      assert.equal(moveAt(graph, across(graph, number) / 100), number);
    assert.deepEqual([moveAt(graph, -1), moveAt(graph, 2)], [7, 6 + length]);
  }
});

test("chances that are still to come leave a gap", () => {
  assert.deepEqual(outlines(graphOf([60, 0, -1, 100])), {
    line: "M0.00 40L2.50 100M7.50 0",
    area: "M0.00 100L0.00 40L2.50 100V100ZM7.50 100L7.50 0V100Z",
  });
});
