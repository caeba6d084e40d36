import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { frameWith, Kernel, pile } from "./fixtures";
import { optimisticPiles } from "./optimistic";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

const sent = (kernel: Kernel) => kernel.outbox.map(({ kind, seq }) => `${seq} ${kind}`);

test("a request goes again until it is acknowledged", () => {
  const kernel = new Kernel();
  kernel.link.send({ kind: "draw" });
  kernel.link.send({ kind: "undo" });
  assert.deepEqual(sent(kernel), ["1 draw", "2 undo"]);
  kernel.answer(1);
  kernel.link.send({ kind: "redo" });
  assert.deepEqual(sent(kernel), ["2 undo", "3 redo"]);
  kernel.answer(0, { acks: { "another page": 9 } });
  assert.equal(kernel.link.waiting.length, 2);
});

test("a frame that was overtaken is ignored", () => {
  const kernel = new Kernel();
  kernel.answer(0, { serial: 5, title: "new" });
  kernel.answer(0, { serial: 4, title: "old" });
  assert.equal(kernel.link.frame.title, "new");
});

test("a move shows at once, and no longer once the kernel has gone silent", () => {
  const piles = [pile("1", "column", "KC 5D"), pile("2", "column", "6D")];
  const kernel = new Kernel(frameWith({ piles, hosts: { "5D": "6D" } }));
  const lengths = () => optimisticPiles(kernel.link).map(({ cards }) => cards.length);
  const [card = 0, onto] = piles.map(({ cards }) => cards.at(-1)?.[0]);
  kernel.link.send({ kind: "move", card, from: "1", to: "2", onto });
  mock.timers.tick(1000);
  assert.deepEqual([kernel.link.kernel, lengths()], ["late", [1, 2]]);
  mock.timers.tick(7000);
  assert.deepEqual([kernel.link.kernel, lengths()], ["silent", [2, 1]]);
  kernel.answer(1);
  assert.equal(kernel.link.kernel, "prompt");
});

test("it ticks when Python asks, and only while a view is open", () => {
  const kernel = new Kernel();
  const stop = kernel.link.watch(() => undefined);
  mock.timers.tick(0);
  const acks = { [kernel.ticks[0]?.client ?? ""]: 1 };
  kernel.answer(0, { acks, tick: 700 });
  mock.timers.tick(699);
  assert.equal(kernel.ticks.length, 1);
  mock.timers.tick(1);
  assert.equal(kernel.ticks.length, 2);
  kernel.answer(0, { acks, tick: 0 });
  mock.timers.tick(500);
  assert.equal(kernel.ticks.length, 2, "the second tick is still out");
  stop();
  mock.timers.tick(60_000);
  assert.equal(kernel.ticks.length, 2);
});

test("an export reaches only the page that asked, once", () => {
  const kernel = new Kernel();
  kernel.link.send({ kind: "download" });
  const given = { id: "a", client: kernel.outbox[0]?.client ?? "", text: "{}", file: "a.json" };
  kernel.answer(1, { export: { ...given, id: "b", client: "another page" } });
  kernel.answer(1, { export: given });
  kernel.answer(1, { export: given });
  assert.deepEqual(kernel.exports, [given]);
});

test("nothing is queued with no kernel, or past the limit", () => {
  const kernel = new Kernel();
  for (let count = 0; count < 2001; count++) kernel.link.send({ kind: "draw" });
  assert.equal(kernel.outbox.length, 2000);
  kernel.link.setGone(true);
  kernel.link.send({ kind: "draw" });
  assert.equal(kernel.link.waiting.length, 0);
});
