// Small cards in the panel: the editor's tray and rows, and the cards that may have been turned.

import { rankOf, spoken, suitIcon, suitOf } from "../board/cards";
import { listen, make, makeButton, set, write } from "../platform/dom";
import type { TrayBlock } from "../protocol/wire";
import { type Send, withValue } from "./controls";

const ACROSS = 13;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -ACROSS,
  ArrowDown: ACROSS,
};

/** It is one stop for Tab, and the arrows move within it. */
export function tray({ pile, request }: TrayBlock, send: Send): HTMLElement {
  const grid = make("div", "qw-tray", { "data-tray": pile, role: "group" });
  const cells = () => [...grid.querySelectorAll("button")];
  listen(grid, "keydown", (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    cells()[cells().findIndex((cell) => cell === event.target) + step]?.focus();
  });
  listen(grid, "click", ({ target }) => {
    const face = (target as Element).closest("button")?.value;
    if (request && face) send(withValue(request, face));
  });
  listen(grid, "focusin", ({ target }) => {
    for (const cell of cells()) cell.tabIndex = cell === target ? 0 : -1;
  });
  listen(grid, "contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
  const heading = make("div", "qw-heading", { "aria-hidden": true });
  return make("div", request ? "qw-picker" : "", {}, heading, grid);
}

export function showTray(element: Element, { pile, label, cards, request }: TrayBlock): void {
  const [heading, grid] = element.children;
  if (!heading || !grid) return;
  write(heading, label);
  set(grid, { "aria-label": label });
  // A row ends with a place for one more card.
  const isPack = pile === "tray" || Boolean(request);
  const listed: TrayBlock["cards"] = isPack ? cards : [...cards, ["", 0]];
  while (grid.children.length > listed.length) grid.lastElementChild?.remove();
  listed.forEach(([face, copies], at) => {
    const cell = grid.children[at] ?? grid.appendChild(makeButton(""));
    const name = !face ? "After the last" : spoken(face) + (isPack ? `: ${copies}` : "");
    if (cell.getAttribute("aria-label") === name) return;
    set(cell, {
      "aria-label": name,
      value: face,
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
