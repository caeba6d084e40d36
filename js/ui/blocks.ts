// The blocks that a panel is made of.

import { cardElement, rankOf, spoken, suitIcon, suitOf } from "../board/cards";
import { make, set, write } from "../platform/dom";
import { copy } from "../platform/transfer";
import type { Block, Control } from "../protocol/wire";
import { type Send, showControls, withValue } from "./controls";

export function build(block: Block, send: Send): HTMLElement {
  switch (block.kind) {
    case "controls":
      return make("div", `qw-controls qw-as-${block.layout}`);
    case "grid":
    case "figures":
      return make("dl", `qw-${block.kind}`, {}, ...block.rows.map(entry));
    case "form":
      return form(block.label, block.control, send);
    case "code":
      return code(block.text);
    case "cards":
      return make("div", "qw-spread", {}, ...block.faces.map(cardElement));
    case "tally":
      return make("div", "qw-tally", {}, ...block.rows.flatMap(tallyRow));
    default:
      return make("div", `qw-${block.kind}`, {}, block.text);
  }
}

/** Blocks with the same key are updated in place, which keeps the focus and what was typed. */
export function keyOf(block: Block): string {
  if (block.kind === "controls") return block.layout;
  return block.kind === "form" ? block.label : JSON.stringify(block);
}

export function refresh(element: Element, block: Block, send: Send): void {
  if (block.kind === "controls")
    showControls(element, block.controls, send, block.layout === "switches" ? "switch" : undefined);
  if (block.kind !== "form") return;
  for (const input of element.querySelectorAll("input"))
    set(input, { "aria-invalid": Boolean(block.error) });
  for (const error of element.querySelectorAll(".qw-error")) write(error, block.error);
}

function entry([term = "", meaning = ""]: string[]): HTMLElement {
  return make("div", "", {}, make("dt", "", {}, term), make("dd", "", {}, meaning));
}

function form(label: string, control: Control, send: Send): HTMLElement {
  const typing = { type: "text", inputmode: "numeric", maxlength: 40, autocomplete: "off" };
  const input = make("input", "qw-input", typing);
  const button = make("button", "qw-button qw-primary", { type: "button" }, control.label);
  // Not a <form>, which a sandboxed output may not submit.
  const submit = () => control.request && send(withValue(control.request, input.value));
  button.addEventListener("click", submit);
  input.addEventListener("keydown", ({ key }) => key === "Enter" && submit());
  const error = make("div", "qw-error", { role: "alert" });
  return make("div", "qw-form", {}, make("label", "", {}, label, input), button, error);
}

function code(text: string): HTMLElement {
  const rows = text.split("\n").length;
  const area = make(
    "textarea",
    "",
    { readonly: "", rows, wrap: "off", "aria-label": "Text" },
    text,
  );
  const button = make("button", "qw-button qw-primary", { type: "button" }, "Copy");
  button.addEventListener("click", async () => {
    area.select();
    write(button, (await copy(text)) ? "Copied" : "Press Ctrl+C");
  });
  return make("div", "qw-code", {}, area, button);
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
