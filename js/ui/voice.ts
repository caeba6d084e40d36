// What a screen reader is told.

import { make, write } from "../platform/dom";
import type { Frame } from "../protocol/wire";

export class Voice {
  readonly element = make("div", "qw-voice", { role: "status", "aria-live": "polite" });
  #heard = { brief: "", aloud: "" };

  say(text: string): void {
    // The same words again must still be a change, or they are not read out.
    write(this.element, this.element.textContent === text ? `${text}\u00a0` : text);
  }

  /** Read the bar when it changes, after a lesson's brief if that is new too. */
  follow({ brief: bar, aloud }: Frame): void {
    const brief = bar?.text ?? "";
    if (brief !== this.#heard.brief) this.say(`${brief}\n${aloud}`);
    else if (aloud !== this.#heard.aloud) this.say(aloud);
    this.#heard = { brief, aloud };
  }
}
