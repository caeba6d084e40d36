// Questions, each with a list of answers of which one is chosen.

import { listen, make, set, write } from "../platform/dom";
import type { Choice } from "../protocol/wire";
import { type Send, withValue } from "./controls";

export function choices(all: Choice[], send: Send): HTMLElement {
  return make("div", "qw-choices", {}, ...all.map((one) => choice(one, send)));
}

export function showChoices(element: Element, all: Choice[]): void {
  all.forEach(({ value, note, differs, invalid }, index) => {
    const [label, beneath] = element.children[index]?.children ?? [];
    const list = label?.querySelector("select");
    if (!(list && beneath)) return;
    // A frame that was on its way before the player chose must not undo the choice.
    if (value !== list.dataset.given) list.value = list.dataset.given = value;
    set(list, { "aria-invalid": invalid, "data-differs": differs || null });
    write(beneath, note);
  });
}

function choice({ label, options, request }: Choice, send: Send): HTMLElement {
  const answers = options.map(([value, words]) => make("option", "", { value }, words));
  const list = make("select", "qw-input", {}, ...answers);
  listen(list, "change", () => send(withValue(request, list.value)));
  return make("div", "", {}, make("label", "", {}, label, list), make("small"));
}
