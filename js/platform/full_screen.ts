// Full screen. An iPhone has none for a page, so there the board fills the window as a popover.

import { listen } from "./dom";

export class FullScreen {
  constructor(
    private root: HTMLElement,
    private changed: () => void,
  ) {
    listen(root, "fullscreenchange", changed);
  }

  get isOffered(): boolean {
    return document.fullscreenEnabled || "showPopover" in this.root;
  }

  get isOn(): boolean {
    const { fullscreenElement } = this.root.getRootNode() as Document | ShadowRoot;
    return fullscreenElement === this.root || this.root.hasAttribute("popover");
  }

  toggle(): void {
    const { root } = this;
    if (root.hasAttribute("popover")) {
      root.removeAttribute("popover");
    } else if (this.isOn) {
      void document.exitFullscreen();
    } else if (document.fullscreenEnabled) {
      void root.requestFullscreen();
    } else {
      root.setAttribute("popover", "manual");
      root.showPopover();
    }
    this.changed();
  }
}
