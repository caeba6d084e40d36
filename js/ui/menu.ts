// A button that drops a menu.

import type { Send } from "./controls";
import { focus, focusIn, listen, make, makeButton, set } from "../platform/dom";
import type { Control } from "../protocol/wire";

export class Menu {
  readonly element: HTMLElement;
  readonly button: HTMLButtonElement;
  readonly label = make("span");
  #list: HTMLElement;
  #items: Control[] = [];
  #built = "";

  constructor(
    name: string,
    classes: string,
    private send: Send,
  ) {
    const popup = { "aria-haspopup": "menu", "aria-expanded": false };
    this.button = makeButton("qw-button", popup, this.label);
    this.#list = make("div", "qw-menu", { role: "menu", "aria-label": name, hidden: "" });
    this.element = make("div", `qw-dropdown ${classes}`, {}, this.button, this.#list);
    listen(this.button, "click", () => (this.#list.hidden ? this.#open() : this.close()));
    // Safari does not focus a button that is clicked, which would read as leaving the menu.
    listen(this.element, "mousedown", (event) => event.preventDefault());
    listen(this.element, "focusout", ({ relatedTarget }) => {
      if (!this.element.contains(relatedTarget as Node | null)) this.#hide();
    });
    listen(this.#list, "keydown", (event) => this.#steer(event));
  }

  show(items: Control[]): void {
    this.#items = items;
    if (!this.#list.hidden && this.#built !== JSON.stringify(items)) this.#open();
  }

  /** True if it was open. */
  close(): boolean {
    if (this.#list.hidden) return false;
    focus(this.button);
    this.#hide();
    return true;
  }

  #hide(): void {
    this.#list.hidden = true;
    set(this.button, { "aria-expanded": false });
  }

  #open(): void {
    focus(this.button);
    this.#built = JSON.stringify(this.#items);
    const groups: HTMLElement[] = [];
    for (const item of this.#items) {
      if (!item.request || !groups.length) {
        const name = item.request ? null : item.label;
        groups.push(make("div", "qw-group", { role: "group", "aria-label": name }));
      }
      const heading = make("div", "qw-heading", { "aria-hidden": true }, item.label);
      groups.at(-1)?.append(item.request ? this.#entry(item) : heading);
    }
    this.#list.replaceChildren(...groups);
    this.#list.hidden = false;
    set(this.button, { "aria-expanded": true });
    focus(this.#list.querySelector("button"));
  }

  #entry({ label, note, request, checked, disabled }: Control): HTMLElement {
    const attributes = {
      role: checked === undefined ? "menuitem" : "menuitemcheckbox",
      "aria-checked": checked,
      "aria-disabled": disabled || null,
    };
    const words = [make("span", "", {}, label), make("small", "", {}, note ?? "")];
    const entry = makeButton("qw-item", attributes, ...words);
    listen(entry, "click", () => {
      if (disabled || !request) return;
      this.close();
      this.send(request);
    });
    return entry;
  }

  #steer(event: KeyboardEvent): void {
    const entries: HTMLElement[] = [...this.#list.querySelectorAll("button")];
    const at = entries.findIndex((entry) => entry === focusIn(this.#list));
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    entries.at(to % entries.length)?.focus();
  }
}
