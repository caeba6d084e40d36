// The graph of a game's chances. A click or a drag on it goes to that move.

import { clamp } from "../board/boxes";
import { listen, make, set, svg } from "../platform/dom";
import type { Graph } from "../protocol/wire";
import { type Send, withValue } from "./controls";

// So that the first few moves of a game do not stretch across it all.
const FEWEST_MOVES = 40;

const spanOf = ({ chances }: Graph) => Math.max(chances.length - 1, FEWEST_MOVES);

/** How far across the graph a move lies, in percent. */
export function across(graph: Graph, number: number): number {
  return (100 * (number - graph.first)) / spanOf(graph);
}

/** The move nearest to a point, which is given as a share of the width. */
export function moveAt(graph: Graph, share: number): number {
  return graph.first + clamp(Math.round(share * spanOf(graph)), 0, graph.chances.length - 1);
}

/** The outline of each stretch whose chances are known: of its line, and of the area under it. */
export function outlines(graph: Graph): { line: string; area: string } {
  let [line, area] = ["", ""];
  graph.chances.forEach((chance, index) => {
    if (chance < 0) return;
    const x = across(graph, graph.first + index).toFixed(2);
    const [begins, ends] = [-1, 1].map((by) => (graph.chances[index + by] ?? -1) < 0);
    line += `${begins ? "M" : "L"}${x} ${100 - chance}`;
    area += `${begins ? `M${x} 100` : ""}L${x} ${100 - chance}${ends ? "V100Z" : ""}`;
  });
  return { line, area };
}

export class GraphView {
  readonly element: HTMLElement;
  #area = svg("path", { class: "qw-graph-area" });
  #line = svg("path", { class: "qw-graph-line" });
  #now = make("div", "qw-graph-now");
  #dots = make("div");
  #graph?: Graph;
  #asked = -1;

  constructor(private send: Send) {
    const even = svg("path", { class: "qw-graph-even", d: "M0 50H100" });
    const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
    const picture = svg("svg", box, this.#area, even, this.#line);
    // The panel's own keys step through the moves, so this needs none.
    const names = { role: "slider", tabindex: 0, "aria-label": "The chance of winning, by move" };
    this.element = make("div", "qw-graph", names, picture, this.#now, this.#dots);
    listen(this.element, "pointerdown", (event) => {
      this.element.setPointerCapture(event.pointerId);
      this.#asked = -1;
      this.#point(event);
    });
    listen(this.element, "pointermove", (event) => {
      if (this.element.hasPointerCapture(event.pointerId)) this.#point(event);
    });
  }

  show(graph: Graph, chance: string): void {
    const { line, area } = outlines((this.#graph = graph));
    set(this.#line, { d: line });
    set(this.#area, { d: area });
    set(this.element, {
      "aria-valuemin": graph.first,
      "aria-valuemax": graph.first + graph.chances.length - 1,
      "aria-valuenow": graph.at,
      "aria-valuetext": `Move ${graph.at}: ${chance}`,
    });
    this.#now.style.left = `${across(graph, graph.at)}%`;
    const dots = graph.mistakes.map(([number, cost]) => {
      const dot = make("i", "qw-graph-mistake", { "data-number": number });
      dot.style.left = `${across(graph, number)}%`;
      dot.style.bottom = `${graph.chances[number - graph.first]}%`;
      dot.style.width = dot.style.height = `${clamp(4 + cost / 6, 4, 8)}px`;
      return dot;
    });
    this.#dots.replaceChildren(...dots);
  }

  #point({ clientX, target }: PointerEvent): void {
    if (!this.#graph) return;
    const { left, width } = this.element.getBoundingClientRect();
    // A move is a pixel or two wide, so a press on a mistake's dot means that mistake.
    const dot = target instanceof HTMLElement ? target.dataset.number : undefined;
    const number = dot ? Number(dot) : moveAt(this.#graph, (clientX - left) / width);
    if (number !== this.#asked) this.send(withValue(this.#graph.request, (this.#asked = number)));
  }
}
