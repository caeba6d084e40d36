// Makes a double click on a button one action, whatever lies under the pointer by the second click.

import { distance } from "../board/boxes";
import { listen } from "../platform/dom";

// Not every browser counts a finger's taps.
const DOUBLE_TAP = { ms: 350, px: 24 };

/** `stray` is called when a second click comes down on something other than a button. */
export function guardDoubleClicks(root: HTMLElement, stray: () => void): void {
  let last = { x: 0, y: 0, at: -Infinity, onButton: false, repeats: "" };
  let tappedAgain = false;
  const buttonOf = ({ target }: Event) => (target as Element).closest("button");

  listen(root, "pointerdown", (event) => {
    const soon = event.timeStamp - last.at < DOUBLE_TAP.ms;
    tappedAgain = event.pointerType === "touch" && soon && distance(event, last) < DOUBLE_TAP.px;
    if (tappedAgain && last.onButton && !buttonOf(event)) stray();
  });
  listen(root, "mousedown", (event) => {
    if (event.detail > 1 && last.onButton && !buttonOf(event)) stray();
  });
  root.addEventListener(
    "click",
    (event) => {
      if (!event.detail) return;
      const button = buttonOf(event);
      const repeats = button?.dataset.repeats ?? "";
      const again = event.detail > 1 || tappedAgain;
      if (!again) last = { x: event.x, y: event.y, at: 0, onButton: Boolean(button), repeats };
      else if (button && !(repeats && repeats === last.repeats)) event.stopPropagation();
      if (!again || repeats) last.at = event.timeStamp;
    },
    true,
  );
}
