// The blocks that a panel is made of.

import { cardElement, rankOf, spoken, suitIcon, suitOf } from "../board/cards";
import { listen, make, makeButton, write } from "../platform/dom";
import { canShare, copy, share } from "../platform/transfer";
import type { Block } from "../protocol/wire";
import { choices, showChoices } from "./choices";
import { type Send, showControls } from "./controls";
import { form, showForm } from "./form";
import { gameTiles } from "./game_tiles";
import { showTray, tray } from "./tray";

export function build(block: Block, send: Send): HTMLElement {
  switch (block.kind) {
    case "controls":
      return make("div", `qw-controls qw-as-${block.layout}`);
    case "grid":
    case "figures":
      return make("dl", `qw-${block.kind}`, {}, ...block.rows.map(entry));
    case "bars":
      return make("dl", "qw-bars", {}, ...block.rows.map(bar));
    case "form":
      return form(block, send);
    case "choices":
      return choices(block.choices, send);
    case "tray":
      return tray(block, send);
    case "code":
    case "link":
      return code(block.text, block.kind === "link");
    case "games":
      return gameTiles(block.games, send);
    case "cards":
      return make("div", "qw-spread", {}, ...block.faces.map((face) => cardElement(face)));
    case "tally":
      return make("div", "qw-tally", {}, ...block.rows.flatMap(tallyRow));
    default:
      return make("div", `qw-${block.kind}`, {}, block.text);
  }
}

/** Blocks with the same key are updated in place, which keeps the focus and what was typed. */
export function keyOf(block: Block): string {
  if (block.kind === "controls") return block.layout;
  if (block.kind === "tray") return JSON.stringify([block.pile, block.request]);
  if (block.kind === "choices")
    return JSON.stringify(block.choices.map((it) => [it.label, it.options]));
  return JSON.stringify(block.kind === "form" ? block.control : block);
}

export function refresh(element: Element, block: Block, send: Send): void {
  if (block.kind === "controls")
    showControls(element, block.controls, send, block.layout === "switches" ? "switch" : undefined);
  else if (block.kind === "form") showForm(element, block);
  else if (block.kind === "choices") showChoices(element, block.choices);
  else if (block.kind === "tray") showTray(element, block);
}

function entry([term = "", meaning = ""]: string[]): HTMLElement {
  return make("div", "", {}, make("dt", "", {}, term), make("dd", "", {}, meaning));
}

function bar([label, figure, [length, low, high]]: [string, string, number[]]): HTMLElement {
  const row = entry([label, figure]);
  row.style.cssText = `--to:${length}%;--low:${low}%;--high:${high}%`;
  return row;
}

/** Its buttons act during the click itself, as a clipboard and a share sheet demand. */
function code(text: string, isLink: boolean): HTMLElement {
  const names = isLink
    ? { rows: 2, "aria-label": "Link" }
    : { rows: text.split("\n").length, wrap: "off", "aria-label": "Text" };
  const area = make("textarea", "", { readonly: "", ...names }, text);
  const shares = isLink && canShare();
  const copier = makeButton(`qw-button ${shares ? "" : "qw-primary"}`, {}, "Copy");
  listen(copier, "click", async () => {
    const isCopied = await copy(text);
    if (!isCopied) area.select();
    write(copier, isCopied ? "Copied" : "Selected: copy it yourself");
  });
  const sharer = makeButton("qw-button qw-primary", {}, "Share…");
  listen(sharer, "click", async () => (await share(text)) || copier.click());
  const buttons = make(
    "div",
    "qw-controls",
    { "aria-live": "polite" },
    ...(shares ? [sharer] : []),
    copier,
  );
  return make("div", isLink ? "qw-code qw-link" : "qw-code", {}, buttons, area);
}

function tallyRow(row: [string, number][]): HTMLElement[] {
  const suit = suitOf(row[0]?.[0] ?? "");
  const cells = row.map(([face, copies]) => {
    const names = { role: "img", "aria-label": `${spoken(face)}: ${copies}`, "data-suit": suit };
    const dots = make("small", "", {}, "●".repeat(copies));
    return make("div", copies ? "qw-left" : "", names, rankOf(face), dots);
  });
  return [make("div", "qw-left", { "data-suit": suit }, suitIcon(suit)), ...cells];
}
