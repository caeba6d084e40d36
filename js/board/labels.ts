// The words under the waste and the foundations: the waste's count, and the order of the ranks.

import { make, makeButton, place, set, write } from "../platform/dom";
import type { Pile } from "../protocol/wire";
import type { Geometry } from "./geometry";

export class Labels {
  readonly waste = makeButton("qw-waste-button", { tabindex: -1 });
  readonly order = make("div", "qw-order");
  #written = "";

  show(ranks: string[], piles: Pile[], { wasteLabel, order, mirrored }: Geometry): void {
    const count = piles.find(({ kind }) => kind === "waste")?.cards.length ?? 0;
    const width = Math.min(wasteLabel.width, 84);
    const x = wasteLabel.x + (mirrored ? wasteLabel.width - width : 0);
    place(this.waste, { ...wasteLabel, x, width });
    write(this.waste, width < 72 ? `Waste ${count}` : `Waste · ${count} ▾`);
    set(this.waste, { "data-side": mirrored ? "right" : null });
    place(this.order, order);

    const shown = order.width < 165 ? [...ranks.slice(0, 3), "…", ...ranks.slice(-1)] : ranks;
    const [lead, last] = order.width < 300 ? ["", ""] : ["Build up:", " (last)"];
    const wanted = lead + shown.join();
    if (wanted === this.#written) return;
    this.#written = wanted;
    const words = shown.flatMap((rank) => [" ", make("span", "", {}, rank)]);
    this.order.replaceChildren(lead, ...words, last);
  }
}
