// A field in a panel, with its button and its error.

import { focusIn, listen, make, makeButton, set, write } from "../platform/dom";
import type { FormBlock } from "../protocol/wire";
import { type Send, withValue } from "./controls";

// A live form sends its text after a pause this long, and when it loses the focus.
const PAUSE_MS = 400;

export function form(
  { label, control, lines, most, inputmode, live }: FormBlock,
  send: Send,
): HTMLElement {
  const typing = {
    maxlength: most ?? 40,
    autocomplete: "off",
    inputmode,
  };
  const field: HTMLInputElement | HTMLTextAreaElement = lines
    ? make("textarea", "qw-input", { ...typing, rows: lines })
    : make("input", "qw-input", { ...typing, type: "text" });
  const button = makeButton("qw-button qw-primary", {}, control.label);
  let pause: ReturnType<typeof setTimeout> | undefined;
  // Not a <form>, which a sandboxed output may not submit.
  const submit = () => {
    clearTimeout(pause);
    pause = undefined;
    if (control.request) send(withValue(control.request, field.value));
  };
  listen(button, "click", submit);
  field.onkeydown = ({ key }) => void (key === "Enter" && !lines && submit());
  if (live) {
    field.oninput = () => {
      clearTimeout(pause);
      pause = setTimeout(submit, PAUSE_MS);
    };
    // Later, since a field also loses the focus while a frame is being shown.
    field.onblur = () => pause && queueMicrotask(submit);
  }
  const error = make("div", "qw-error", { role: "alert" });
  const named = make("label", lines ? "qw-wide" : "", {}, label, field);
  return make("div", "qw-form", {}, named, ...(live ? [] : [button]), error);
}

export function showForm(element: Element, { error, value }: FormBlock): void {
  for (const field of element.querySelectorAll<HTMLInputElement>(".qw-input")) {
    set(field, { "aria-invalid": Boolean(error) });
    // Python's text replaces the field's only when it has changed, and never under the typist.
    if (value === undefined || value === field.dataset.given) continue;
    field.dataset.given = value;
    if (!focusIn(element)) field.value = value;
  }
  for (const line of element.querySelectorAll(".qw-error")) write(line, error);
}
