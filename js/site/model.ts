// Stands in for a widget's model, so that the board cannot tell the worker from a kernel.

import type { Model } from "../protocol/link";
import type { Call } from "./messages";

export class AppModel implements Model {
  #values = new Map<string, unknown>([["height", 0]]);
  #changes = new EventTarget();

  constructor(
    frame: string,
    private call: (call: Call) => void,
  ) {
    this.set("_frame", frame);
  }

  get(name: string): unknown {
    return this.#values.get(name);
  }

  set(name: string, value: unknown): void {
    this.#values.set(name, value);
    this.#changes.dispatchEvent(new Event(`change:${name}`));
  }

  save_changes(): void {
    this.call({ method: "answer", text: JSON.stringify(this.get("_outbox")) });
  }

  send(content: unknown): void {
    this.call({ method: "tick", text: JSON.stringify(content) });
  }

  on(event: string, callback: () => void): void {
    this.#changes.addEventListener(event, callback);
  }

  off(event: string, callback: () => void): void {
    this.#changes.removeEventListener(event, callback);
  }
}
