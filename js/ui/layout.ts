// Chooses how the toolbar, bars and panel are laid out for the board's size, and measures what
// that leaves for the cards. The styles are in css/layout.css.

import type { Room } from "../board/geometry";
import type { Frame } from "../protocol/wire";

// The winnable light has a strip of the felt to itself.
const LIGHT_HEIGHT = 24;

export class Layout {
  #size = { width: 720, height: 400, covered: 0 };
  #observer: ResizeObserver;
  #measuredFor = "";

  constructor(
    private root: HTMLElement,
    private table: HTMLElement,
    private bar: HTMLElement,
    changed: () => void,
  ) {
    this.#observer = new ResizeObserver(() => this.#measure() && changed());
    for (const element of [table, bar]) this.#observer.observe(element);
  }

  /** The board's own size may have changed. */
  resize(): void {
    const { offsetWidth: width, offsetHeight: height, classList } = this.root;
    if (!width) return;
    const short = height < 380;
    const narrow = width < (short ? 420 : 560);
    classList.toggle("qw-short", short);
    classList.toggle("qw-narrow", narrow);
    classList.toggle("qw-compact", width < 820);
    classList.toggle("qw-stacked", narrow || (width < 820 && !short));
    classList.toggle("qw-panel-below", width < 760 && height > 0.8 * width);
    this.root.style.setProperty("--qw-height", `${height}px`);
    this.#measuredFor = "";
  }

  /** `around` changes with whatever takes room from the table. To measure is slow otherwise. */
  room(around: string, { verdict, settings }: Frame): Room {
    if (around !== this.#measuredFor) this.#measure();
    this.#measuredFor = around;
    const height = this.#size.height - (verdict ? LIGHT_HEIGHT : 0);
    return { ...this.#size, height, mirrored: settings.left_handed };
  }

  stop(): void {
    this.#observer.disconnect();
  }

  /** True if anything has changed. */
  #measure(): boolean {
    const { clientWidth: width, clientHeight: height } = this.table;
    const covered = this.bar.offsetHeight - (this.bar.parentElement?.offsetHeight ?? 0);
    const [before, now] = [this.#size, { width, height, covered }];
    if (!width || JSON.stringify(now) === JSON.stringify(before)) return false;
    this.#size = now;
    this.root.style.setProperty("--qw-covered", `${covered}px`);
    return true;
  }
}
