// The editor's small cards in the panel: the tray, and the stock, waste and reserve in rows.

import { rankOf, spoken, suitIcon, suitOf } from "../board/cards";
import { listen, make, makeButton, set, write } from "../platform/dom";
import type { TrayBlock } from "../protocol/wire";

const ACROSS = 13;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -ACROSS,
  ArrowDown: ACROSS,
};

/** It is one stop for Tab, and the arrows move within it. */
export function tray(pile: string): HTMLElement {
  const grid = make("div", "qw-tray", { "data-tray": pile, role: "group" });
  const cells = () => [...grid.querySelectorAll("button")];
  listen(grid, "keydown", (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    cells()[cells().findIndex((cell) => cell === event.target) + step]?.focus();
  });
  listen(grid, "focusin", ({ target }) => {
    for (const cell of cells()) cell.tabIndex = cell === target ? 0 : -1;
  });
  listen(grid, "contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
  return make("div", "", {}, make("div", "qw-heading", { "aria-hidden": true }), grid);
}

export function showTray(element: Element, { pile, label, cards }: TrayBlock): void {
  const [heading, grid] = element.children;
  if (!heading || !grid) return;
  write(heading, label);
  set(grid, { "aria-label": label });
  // A row ends with a place for one more card.
  const listed: TrayBlock["cards"] = pile === "tray" ? cards : [...cards, ["", 0]];
  while (grid.children.length > listed.length) grid.lastElementChild?.remove();
  listed.forEach(([face, copies], at) => {
    const cell = grid.children[at] ?? grid.appendChild(makeButton(""));
    const name = !face ? "After the last" : spoken(face) + (pile === "tray" ? `: ${copies}` : "");
    if (cell.getAttribute("aria-label") === name) return;
    set(cell, {
      "aria-label": name,
      "data-at": at,
      "data-face": copies ? face : null,
      "data-suit": suitOf(face),
      "data-copies": copies,
      tabindex: cell.getAttribute("tabindex") ?? -1,
    });
    cell.replaceChildren(...(face ? [rankOf(face), suitIcon(suitOf(face))] : ["+"]));
  });
  if (!grid.querySelector("[tabindex='0']")) grid.firstElementChild?.setAttribute("tabindex", "0");
}
