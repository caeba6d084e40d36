import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { frameWith, Kernel, pile } from "./fixtures";
import { optimisticPiles } from "./optimistic";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

function table(fills = ["w", "s"]) {
  const piles = [
    { ...pile("s", "stock"), hidden: 4, draw: 3 },
    pile("w", "waste", "4D"),
    { ...pile("r", "reserve", "9C"), hidden: 2 },
    ...["f1", "f2"].map((name) => ({ ...pile(name, "foundation"), base: "AH", ladder: "AH 2H" })),
    ...["5D", "6D", "AH AH", "7D 6D"].map((faces, n) => pile(`${n + 1}`, "column", faces)),
  ];
  const hosts = { "4D": "5D", "5D": "6D", "6D": "7D" };
  const { link } = new Kernel(frameWith({ piles, hosts, fills }));
  const now = (name: string) => optimisticPiles(link).find((found) => found.name === name);
  const move = (from: string, to: string, index = -1) => {
    const [card = 0, onto] = [now(from)?.cards.at(index)?.[0], now(to)?.cards.at(-1)?.[0]];
    link.send({ kind: "move", card, from, to, onto });
  };
  const shown = (...names: string[]) =>
    names.map((name) =>
      now(name)
        ?.cards.map(([, face]) => face || "?")
        .join(" "),
    );
  return { link, now, move, shown };
}

test("a fill from the waste shows at once, and a blind one face down", () => {
  const { now, move, shown } = table();
  move("1", "2");
  assert.deepEqual(shown("1", "2", "w"), ["4D", "6D 5D", ""]);
  move("1", "2");
  assert.deepEqual([...shown("1", "2"), now("s")?.hidden], ["?", "6D 5D 4D", 3]);
});

test("the reserve fills a column and turns up a card that is not known yet", () => {
  const { now, move, shown } = table(["r"]);
  move("1", "2");
  assert.deepEqual([...shown("1", "r"), now("r")?.hidden], ["9C", "?", 1]);
});

test("a draw covers the waste", () => {
  const { link, shown } = table();
  link.send({ kind: "draw" });
  link.send({ kind: "draw" });
  assert.deepEqual(shown("w"), ["4D ? ? ? ?"]);
});

test("twins go to a foundation each, and a drop that will be refused does not land", () => {
  const { move, shown } = table();
  move("3", "2");
  move("3", "f2");
  move("3", "f1");
  assert.deepEqual(shown("2", "f1", "f2"), ["6D", "AH", "AH"]);
});

test("nothing is guessed past a request whose result is not known", () => {
  const { link, move, shown } = table();
  link.send({ kind: "hint" });
  move("w", "1");
  link.send({ kind: "undo" });
  move("3", "f1");
  assert.deepEqual(shown("1", "f1"), ["5D 4D", ""]);
});
