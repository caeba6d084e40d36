import assert from "node:assert/strict";
import { test } from "node:test";
import { nameOf } from "./key_names";

test("a Latin letter goes by what it types, and any other by its place", () => {
  const presses = [
    ["D", "KeyD", "d"],
    ["d", "KeyH", "d"],
    ["в", "KeyD", "d"],
    ["θ", "KeyU", "u"],
    [",", "KeyW", ","],
    ["-", "Digit6", "6"],
    ["?", "Digit7", "?"],
    ["ß", "Minus", "-"],
    ["Dead", "Equal", "="],
    ["ArrowUp", "ArrowUp", "ArrowUp"],
    [" ", "Space", " "],
  ];
  for (const [key = "", code = "", name] of presses) assert.equal(nameOf({ key, code }), name);
});
