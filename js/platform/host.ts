// What the board learns from the page round it: its width, the theme, and a lost kernel.

import { focus, set } from "./dom";

const DARK =
  '[data-jp-theme-light="false"], .dark, .vscode-dark, .vscode-high-contrast, [theme="dark"]';

export interface Surroundings {
  width: number;
  gone: boolean;
}

/** Reports now and on every change, until the function returned is called. */
export function watchHost(
  el: HTMLElement,
  root: HTMLElement,
  report: (surroundings: Surroundings) => void,
): () => void {
  // An output that is not in the page yet, or is scrolled away, measures 0.
  let width = 720;
  let frame = 0;
  const look = () => {
    width = root.clientWidth || width;
    set(root, { "data-theme": document.body.closest(DARK) ? "dark" : "light" });
    report({ width, gone: el.classList.contains("jupyter-widgets-disconnected") });
  };
  // Not at once: a new width changes the height, which is an error inside the observer.
  const sizes = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(look);
  });
  const changes = new MutationObserver(look);
  sizes.observe(root);
  for (const element of [el, document.body, document.documentElement]) {
    changes.observe(element, { attributeFilter: ["class", "data-jp-theme-light", "theme"] });
  }
  look();
  return () => {
    sizes.disconnect();
    changes.disconnect();
    cancelAnimationFrame(frame);
  };
}

/** Selection the focus back to the notebook's cell, so that its own keys work again. */
export function leave(root: HTMLElement, focused: HTMLElement | null): void {
  focused?.blur();
  focus(root.parentElement?.closest<HTMLElement>(".jp-Cell"));
}
