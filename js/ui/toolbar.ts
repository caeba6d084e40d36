// The strip along the top: menus, undo, redo, hint, the score and the clock.

import { type Send, showControls } from "./controls";
import { make, set, write } from "../platform/dom";
import type { Link } from "../protocol/link";
import type { Control } from "../protocol/wire";
import { Menu } from "./menu";

export class Toolbar {
  readonly element: HTMLElement;
  private menus: Record<"game" | "new" | "more", Menu>;
  private deal = make("span", "qw-note qw-deal");
  private score = make("span", "qw-note qw-score");
  private moves = make("div", "qw-controls qw-history");
  private rules = make("div", "qw-controls qw-rules");
  private timer = 0;

  constructor(
    private link: Link,
    private send: Send,
  ) {
    const game = new Menu("Game", "qw-title qw-caret", send);
    const fresh = new Menu("New", "qw-new qw-caret", send);
    const more = new Menu("More", "qw-more", send);
    this.menus = { game, new: fresh, more };
    write(fresh.button, "New");
    write(more.button, "⋯");
    set(more.button, { "aria-label": "More" });
    showControls(this.rules, [{ label: "Rules", request: { kind: "panel", name: "rules" } }], send);
    this.element = make(
      "div",
      "qw-toolbar",
      {},
      game.element,
      fresh.element,
      this.deal,
      this.moves,
      this.score,
      this.rules,
      more.element,
    );
  }

  show(): void {
    const { frame, waiting } = this.link;
    write(this.menus.game.button, frame.title);
    write(this.deal, frame.deal === null ? "" : `Deal ${frame.deal}`);
    for (const name of ["game", "new", "more"] as const) this.menus[name].show(frame.menus[name]);
    // With requests on their way there may be something to undo or redo by then.
    const settled = !waiting.length;
    const over = frame.status !== "playing";
    const controls: Control[] = [
      { label: "Undo", request: { kind: "undo" }, disabled: settled && !frame.canUndo },
      { label: "Redo", request: { kind: "redo" }, disabled: settled && !frame.canRedo },
      { label: "Hint", request: { kind: "hint" }, disabled: settled && over, primary: true },
    ];
    showControls(this.moves, controls, this.send);
    this.showScore();
  }

  closeMenus(): boolean {
    return Object.values(this.menus).some((menu) => menu.close());
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private showScore(): void {
    const { frame, arrived, kernel } = this.link;
    const [played, runsFor] = frame.clock;
    const alive = kernel === "prompt" || kernel === "late";
    const since = !alive ? 0 : (performance.now() - arrived) / 1000;
    const seconds = played + Math.min(since, runsFor);
    const clock = `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
    write(this.score, `${frame.banked} / ${frame.total} banked · ${clock}`);
    this.stop();
    if (since < runsFor && alive) {
      this.timer = setTimeout(() => this.showScore(), 1010 - ((seconds * 1000) % 1000));
    }
  }
}
