// A strip of text and controls: the message bar, and a lesson's brief.

import { type Send, showControls } from "./controls";
import { make, set, write } from "../platform/dom";
import type { Bar } from "../protocol/wire";

export class BarView {
  readonly element: HTMLElement;
  private headline = make("strong");
  private text = make("span");
  private controls = make("div", "qw-controls");

  constructor(
    name: string,
    private send: Send,
  ) {
    const words = make("div", "qw-words", {}, this.headline, " ", this.text);
    this.element = make("div", `qw-bar ${name}`, {}, words, this.controls);
  }

  show(bar: Bar | null): void {
    this.element.hidden = !bar;
    set(this.element, { "data-tone": bar?.tone });
    this.element.classList.toggle("qw-stepping", Boolean(bar?.controls.some((c) => c.range)));
    write(this.headline, bar?.headline ?? "");
    write(this.text, bar?.text ?? "");
    showControls(this.controls, bar?.controls ?? [], this.send);
  }
}
