// The games to choose from, each with a small picture of its table.

import { listen, make, makeButton, svg } from "../platform/dom";
import type { GameTile } from "../protocol/wire";
import type { Send } from "./controls";

const [WIDTH, HEIGHT] = [132, 62];
const LEVELS = 4;
// More rows would not fit the picture.
const DEEPEST = 4;

export function gameTiles(games: GameTile[], send: Send): HTMLElement {
  return make("div", "qw-games", {}, ...games.map((game) => tile(game, send)));
}

function tile(game: GameTile, send: Send): HTMLElement {
  const { label, note, request, checked } = game.control;
  const [level, word] = game.level ?? [0, ""];
  const dots = level ? "●".repeat(level).padEnd(LEVELS, "○") : "";
  const hard = make("small", "", {}, make("span", "", { "aria-hidden": true }, `${dots} `), word);
  const button = makeButton(
    "qw-game",
    { "aria-current": checked },
    picture(game),
    make("span", "qw-game-name", {}, make("strong", "", {}, label), " ", hard),
    make("span", "qw-game-about", {}, game.about),
    make("em", "", {}, note ?? ""),
  );
  listen(button, "click", () => request && send(request));
  return button;
}

function picture({ columns, depth, foundations, reserve, base }: GameTile): Element {
  const slots = Math.max(columns + 2 * Number(reserve), foundations + 3);
  const pitch = Math.min((WIDTH - 8) / slots, 16);
  const [width, height, left] = [pitch - 1.6, 1.3 * pitch, (WIDTH - slots * pitch) / 2 + 0.8];
  const card = (slot: number, y: number, part: string) =>
    svg("rect", { x: left + slot * pitch, y, width, height, rx: 1.3, class: `qw-mini-${part}` });
  const middle = (slot: number) => left + slot * pitch + width / 2;
  const parts = [card(0, 6, "back")];
  for (let slot = slots - foundations; slot < slots; slot++) {
    const place = { x: middle(slot), y: 6 + 0.68 * height, "font-size": 0.7 * pitch };
    parts.push(card(slot, 6, "slot"), svg("text", place, base));
  }
  const face = (slot: number, y: number, red: boolean) => {
    const pip = { cx: middle(slot), cy: y + height / 2, r: pitch / 5 };
    parts.push(card(slot, y, "face"), svg("circle", { ...pip, "data-suit": red ? "H" : "S" }));
  };
  const [top, first] = [12 + height, reserve ? slots - columns : (slots - columns) / 2];
  if (reserve) {
    parts.push(card(0.3, top, "back"), card(0.15, top, "back"));
    face(0, top, true);
  }
  for (let n = 0; n < columns * Math.min(depth, DEEPEST); n++) {
    face(first + (n % columns), top + Math.floor(n / columns) * 0.45 * pitch, (n * 7) % 5 < 2);
  }
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true }, ...parts);
}
