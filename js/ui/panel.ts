// The panel that slides over the board, and the blocks that it is made of.

import { cardElement, rankOf, spoken, suitIcon, suitOf } from "../board/cards";
import { type Send, showControls, withValue } from "./controls";
import { focus, make, set, write } from "../platform/dom";
import type { Block, Control, Panel } from "../protocol/wire";
import { copy } from "../platform/transfer";

// The buttons that turn the move list's pages cover this many pixels of it.
const UNDER_THE_PAGER = 36;

export class PanelView {
  readonly element: HTMLElement;
  private title = make("div", "qw-panel-title", { role: "heading", "aria-level": 2 });
  private body = make("div", "qw-panel-body", { tabindex: 0 });
  private blocks: string[] = [];
  private current = "";

  constructor(
    private send: Send,
    close: () => void,
  ) {
    const cross = make("button", "qw-button", { type: "button", "aria-label": "Close" }, "✕");
    cross.addEventListener("click", close);
    const head = make("div", "qw-panel-head", {}, this.title, cross);
    this.element = make("div", "qw-panel", { role: "dialog", hidden: "" }, head, this.body);
  }

  /** A panel that opens takes the focus only if the board has it: another view may have asked. */
  show(panel: Panel | null, takeFocus: boolean): void {
    const opens = panel && (this.element.hidden || panel.title !== this.title.textContent);
    this.element.hidden = !panel;
    if (opens || !panel) {
      this.body.replaceChildren();
      this.blocks = [];
    }
    if (!panel) return;
    write(this.title, panel.title);
    set(this.element, { "aria-label": panel.title });
    panel.blocks.forEach((block, index) => this.showBlock(block, index));
    while (this.body.children.length > panel.blocks.length) this.body.lastElementChild?.remove();
    this.blocks.length = panel.blocks.length;
    this.followCurrent(Boolean(opens));
    if (opens && takeFocus) focus(this.body.querySelector("input") ?? this.body);
  }

  /** Scroll to the current move when it changes, and otherwise leave the player's scrolling be. */
  private followCurrent(opens: boolean): void {
    const { body } = this;
    const current = body.querySelector<HTMLElement>(".qw-as-moves > [aria-current]");
    const label = current?.textContent ?? "";
    if (!opens && label === this.current) return;
    this.current = label;
    const top = current ? current.offsetTop - body.scrollTop : -1;
    const inView =
      top >= UNDER_THE_PAGER && top + (current?.offsetHeight ?? 0) <= body.clientHeight;
    if (opens || !inView) body.scrollTop = current ? current.offsetTop - body.clientHeight / 2 : 0;
  }

  private showBlock(block: Block, index: number): void {
    const key = block.kind === "controls" ? block.layout : JSON.stringify(block);
    if (this.blocks[index] !== key) {
      this.blocks[index] = key;
      const [old, fresh] = [this.body.children[index], build(block, this.send)];
      if (old) old.replaceWith(fresh);
      else this.body.append(fresh);
    }
    const element = this.body.children[index];
    if (element && block.kind === "controls") showControls(element, block.controls, this.send);
  }
}

function build(block: Block, send: Send): HTMLElement {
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
  return make("div", "qw-form", {}, make("label", "", {}, label, input), button);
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
