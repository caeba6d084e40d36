// The strip along the top: menus, undo, redo, hint, the score, the clock, and the panel's button.

import { type Send, showControls } from "./controls";
import { listen, make, makeButton, set, svg, write } from "../platform/dom";
import type { FullScreen } from "../platform/full_screen";
import type { Link } from "../protocol/link";
import type { Control } from "../protocol/wire";
import { Menu } from "./menu";

export interface ToolbarActions {
  send: Send;
  togglePanel(): void;
  toggleFullScreen(): void;
}

const CORNERS = {
  out: "M1 5V1h4M9 1h4v4M13 9v4H9M5 13H1V9",
  in: "M5 1v4H1M13 5H9V1M9 13V9h4M1 9h4v4",
};

export class Toolbar {
  readonly element: HTMLElement;
  #menus: Record<"game" | "new" | "more", Menu>;
  #deal = make("span", "qw-note qw-deal");
  #banked = make("span");
  #clock = make("span", "qw-clock");
  #moves = make("div", "qw-controls qw-history");
  #panel = makeButton("qw-button qw-panel-button", {}, "Panel");
  #corners = svg("path", {});
  #fullScreen = makeButton(
    "qw-button qw-full-screen",
    {},
    svg("svg", { viewBox: "0 0 14 14", "aria-hidden": true }, this.#corners),
  );
  #timer = 0;

  constructor(
    private link: Link,
    private actions: ToolbarActions,
  ) {
    const { send } = actions;
    const game = new Menu("Game", "qw-title qw-caret", send);
    const fresh = new Menu("New", "qw-new qw-caret", send);
    const more = new Menu("More", "qw-more", send);
    this.#menus = { game, new: fresh, more };
    write(fresh.label, "New");
    write(more.label, "⋯");
    set(more.button, { "aria-label": "More" });
    listen(this.#panel, "click", actions.togglePanel);
    listen(this.#fullScreen, "click", actions.toggleFullScreen);
    const word = make("span", "qw-aside", {}, " banked");
    const banked = make("span", "", {}, this.#banked, word);
    this.element = make(
      "div",
      "qw-toolbar",
      {},
      game.element,
      fresh.element,
      this.#deal,
      this.#moves,
      make("span", "qw-note qw-score", {}, banked, this.#clock),
      this.#panel,
      this.#fullScreen,
      more.element,
    );
  }

  show(panelIsOpen: boolean, { isOffered, isOn }: FullScreen): void {
    const { frame, waiting } = this.link;
    const name = isOn ? "Leave full screen" : "Full screen";
    set(this.#fullScreen, { "aria-label": name, title: name });
    this.#fullScreen.hidden = !isOffered;
    set(this.#corners, { d: isOn ? CORNERS.in : CORNERS.out });
    set(this.#panel, { "aria-expanded": panelIsOpen });
    write(this.#menus.game.label, frame.title);
    write(this.#deal, frame.deal === null ? "" : `Deal ${frame.deal}`);
    for (const name of ["game", "new", "more"] as const) this.#menus[name].show(frame.menus[name]);
    // With requests on their way there may be something to undo or redo by then.
    const settled = !waiting.length;
    const controls: Control[] = [
      { label: "Undo", request: { kind: "undo" }, disabled: settled && !frame.canUndo },
      { label: "Redo", request: { kind: "redo" }, disabled: settled && !frame.canRedo },
      {
        label: "Hint",
        request: { kind: "hint" },
        disabled: settled && !frame.canHint,
        primary: true,
      },
    ];
    const repeating = controls.map((control) => ({ ...control, repeats: true }));
    showControls(this.#moves, repeating, this.actions.send);
    this.#showScore();
  }

  closeMenus(): boolean {
    return Object.values(this.#menus).some((menu) => menu.close());
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #showScore(): void {
    const { frame, arrived, kernel } = this.link;
    const [played, runsFor] = frame.clock;
    const alive = kernel === "prompt" || kernel === "late";
    const since = !alive ? 0 : (performance.now() - arrived) / 1000;
    const seconds = played + Math.min(since, runsFor);
    const clock = `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
    write(this.#banked, `${frame.banked} / ${frame.total}`);
    write(this.#clock, frame.settings.hide_clock ? "" : clock);
    this.stop();
    if (since < runsFor && alive) {
      this.#timer = setTimeout(() => this.#showScore(), 1010 - ((seconds * 1000) % 1000));
    }
  }
}
