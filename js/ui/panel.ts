// The panel: its tabs or its title, its blocks, and its buttons.

import { focus, focusIn, hide, listen, make, makeButton, set, write } from "../platform/dom";
import type { Block, Control, Panel } from "../protocol/wire";
import { build, keyOf, refresh } from "./blocks";
import { CoachView } from "./coach";
import { type Send, showControls } from "./controls";
import { icon } from "./icons";

// On a touch screen, a keyboard would cover the cards that are there to be picked.
const TYPED_AT_ONCE = "[inputmode], .qw-board:not(.qw-fingers) .qw-picker + .qw-form input";

export class PanelView {
  readonly element: HTMLElement;
  #tabs = make("div", "qw-tabs", { role: "tablist", "aria-label": "Panel" });
  #title = make("div", "qw-panel-title", { role: "heading", "aria-level": 2 });
  private body = make("div", "qw-panel-body", { tabindex: 0, role: "tabpanel" });
  #fault = make("div", "qw-error qw-panel-fault");
  #footer = make("div", "qw-controls qw-panel-footer");
  #raise = makeButton("qw-button qw-raise", { "aria-label": "Over the table" }, icon("up"));
  #coach: CoachView;
  #isRaised = false;
  // Long texts that were typed and not yet sent, by their field's label. They outlast a change of tab.
  #typed = new Map<string, string>();
  #blocks: string[] = [];
  #current = "";
  #shown = "";
  // When the list changes its size, the current move may have gone out of sight.
  #sizes = new ResizeObserver(() => {
    if (!this.#current) return;
    this.#current = "";
    this.#followCurrent(false);
  });

  constructor(
    private send: Send,
    close: () => void,
    changed: () => void,
  ) {
    const cross = makeButton("qw-button", { "aria-label": "Close" }, icon("close"));
    listen(cross, "click", close);
    const head = make("div", "qw-panel-head", {}, this.#tabs, this.#title, this.#raise, cross);
    listen(this.#raise, "click", () => {
      this.#isRaised = !this.#isRaised;
      changed();
    });
    this.#coach = new CoachView(send);
    const parts = [head, this.#coach.element, this.body, this.#fault, this.#footer];
    this.element = make("div", "qw-panel", { role: "region", hidden: "" }, ...parts);
    this.#sizes.observe(this.body);
    listen(this.#tabs, "keydown", (event) => this.#steer(event));
  }

  /** A panel that opens takes the focus only if the board has it: another view may have asked. */
  show(panel: Panel | null, tabs: Control[], takeFocus: boolean): void {
    const name = panel?.tab ?? panel?.title ?? "";
    const opens = name !== this.#shown;
    this.#shown = name;
    hide(this.element, !panel);
    if (opens) {
      this.body.replaceChildren();
      this.#blocks = [];
    }
    // It can be raised only where it lies below the table.
    this.#isRaised &&= Boolean(panel && this.element.closest(".qw-panel-below"));
    set(this.#raise, { "aria-pressed": this.#isRaised });
    set(this.element, { "data-covers": panel?.covers ? "always" : this.#isRaised ? "" : null });
    if (!panel) return;
    const ticked = tabs.map((tab) => ({ ...tab, checked: tab.label === panel.tab }));
    showControls(this.#tabs, ticked, this.send, "tab");
    showControls(this.#footer, panel.footer ?? [], this.send);
    write(this.#title, panel.title);
    set(this.#fault, { role: panel.fault === undefined ? null : "alert" });
    write(this.#fault, panel.fault ?? "");
    this.#coach.show(panel.coach);
    set(this.element, {
      "aria-label": panel.title,
      "data-tab": panel.tab,
      "data-coach": Boolean(panel.coach) || null,
    });
    set(this.body, { "aria-label": panel.title });
    panel.blocks.forEach((block, index) => this.#showBlock(block, index));
    while (this.body.children.length > panel.blocks.length) this.body.lastElementChild?.remove();
    this.#blocks.length = panel.blocks.length;
    this.#followCurrent(opens);
    if (opens && takeFocus && !focusIn(this.#tabs))
      focus(this.body.querySelector<HTMLElement>(TYPED_AT_ONCE) ?? this.body);
  }

  get coversTable(): boolean {
    return this.element.hasAttribute("data-covers");
  }

  stop(): void {
    this.#sizes.disconnect();
  }

  #steer(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const tabs: HTMLElement[] = [...this.#tabs.querySelectorAll("button")];
    const next = tabs.at((tabs.findIndex((tab) => tab === event.target) + step) % tabs.length);
    focus(next);
    next?.click();
  }

  /** Scroll to the current move when it changes, and otherwise leave the player's scrolling be. */
  #followCurrent(opens: boolean): void {
    const { body } = this;
    const current = body.querySelector<HTMLElement>(
      ":is(.qw-as-moves, .qw-as-tiles) > [aria-current]",
    );
    const label = current?.textContent ?? "";
    if (!opens && label === this.#current) return;
    this.#current = label;
    const top = current ? current.offsetTop - body.scrollTop : -1;
    const inView = top >= 0 && top + (current?.offsetHeight ?? 0) <= body.clientHeight;
    const middle = current ? current.offsetTop + (current.offsetHeight - body.clientHeight) / 2 : 0;
    if (opens || !inView) body.scrollTop = middle;
  }

  #keepTyping(form: Element, label: string): void {
    const field = form.querySelector("textarea");
    if (!field) return;
    field.value = this.#typed.get(label) ?? "";
    listen(field, "input", () => this.#typed.set(label, field.value));
  }

  #showBlock(block: Block, index: number): void {
    const key = keyOf(block);
    if (this.#blocks[index] !== key) {
      this.#blocks[index] = key;
      const [old, fresh] = [this.body.children[index], build(block, this.send)];
      if (old) old.replaceWith(fresh);
      else this.body.append(fresh);
      if (block.kind === "form" && block.lines && !block.live) this.#keepTyping(fresh, block.label);
    }
    const element = this.body.children[index];
    if (element) refresh(element, block, this.send);
  }
}
