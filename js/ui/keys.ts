// Who gets each key: the bar, the panel, the table or, once Escape has unwound all, the notebook.

import { nameOf } from "../input/key_names";
import type { Keyboard } from "../input/keyboard";
import { focus, focusIn, listen, set } from "../platform/dom";
import { isAlone, leave, passOn } from "../platform/host";
import type { Request } from "../protocol/wire";
import type { Send } from "./controls";

export interface KeyTargets {
  table: HTMLElement;
  panel: HTMLElement;
  keyboard: Keyboard;
  send: Send;
  /** What Python has bound to this key, with the focus in the panel or not. */
  bound(key: string, inPanel: boolean): Request | undefined;
  /** Undo the topmost thing that is open or under way. False if there is none. */
  unwind(): boolean;
  /** Whether a menu or a panel lies over the table, which then takes no keys. */
  isCovered(): boolean;
  tell(state: "leaving" | "left" | null): void;
  changed(): void;
}

export function routeKeys(root: HTMLElement, targets: KeyTargets): void {
  const { table, keyboard, tell } = targets;
  // Straight after play, Escape may be meant for something that has gone or is yet to come. If it
  // left the board, the next game key would edit the notebook.
  let playing = false;

  function escape(): void {
    if (targets.unwind() || isAlone(root)) {
      playing = true;
      return;
    }
    const wasPlaying = playing;
    playing = false;
    if (!wasPlaying) leave(root, focusIn(root));
    tell(wasPlaying ? "leaving" : "left");
  }

  /** True if the key was used. */
  function press(key: string, event: KeyboardEvent, target: Element): boolean {
    if (key === "s" && (event.ctrlKey || event.metaKey)) return passOn(root, event);
    if (target.matches("input[type=text], textarea, select") || targets.isCovered()) return false;
    if (keyboard.shortcut(key, event)) return true;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const inPanel = targets.panel.contains(target);
    const presses = target.matches("button") && (key === " " || key === "Enter");
    const request = presses ? undefined : targets.bound(key, inPanel);
    if (request) {
      targets.send(request);
      return true;
    }
    // After a click on a button, the keys that it has no use for still play the game.
    const steers = key.startsWith("Arrow") && target.matches("button") && !inPanel;
    if (target === root || steers || keyboard.isForTable(key)) focus(table);
    // Any other letter would be one of the notebook's commands.
    return focusIn(root) === table && (keyboard.onTable(key, event.shiftKey) || key.length === 1);
  }

  listen(root, "keydown", (event) => {
    const key = nameOf(event);
    root.classList.remove("qw-by-pointer", "qw-by-touch");
    if (["Tab", "Shift", "Control", "Alt", "Meta"].includes(key)) return;
    event.stopPropagation();
    tell(null);
    if (key === "Escape") {
      if (!event.repeat) escape();
    } else {
      playing = true;
      if (!press(key, event, event.target as Element)) return;
    }
    event.preventDefault();
    targets.changed();
  });
  listen(root, "pointerdown", ({ pointerType }) => {
    // Browsers guess who needs to see the focus, and guess wrong when a script moves it.
    root.classList.add("qw-by-pointer");
    root.classList.toggle("qw-by-touch", pointerType === "touch");
    playing = true;
    tell(null);
  });
  // After a click, Space and the arrows should play, and not press the same button again.
  listen(root, "click", ({ detail }) => {
    const inStrip = focusIn(root)?.matches(":is(.qw-toolbar, .qw-bar) .qw-button");
    if (detail && inStrip) focus(table);
  });
  listen(root, "focusin", ({ target }) => {
    // Jupyter's shortcuts match on `:focus`, so the root's attribute alone does not stop them.
    set(target as Element, { "data-lm-suppress-shortcuts": true });
    tell(null);
  });
  listen(root, "keyup", ({ key }) => {
    if (key !== "Tab") return;
    root.classList.remove("qw-by-pointer", "qw-by-touch");
    // The browser shows only the part that has the focus.
    root.parentElement?.scrollIntoView({ block: "nearest" });
  });
  listen(root, "focusout", () => tell(null));
}
