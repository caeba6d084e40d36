// Play by keyboard: a cursor moves over the piles, and letters stand for the buttons.

import type { Cloth } from "./cloth";
import type { Panel, Pile, Request } from "./frame";
import type { Hand } from "./hand";

export const HELP: Panel = {
  title: "Keys and marks",
  blocks: [
    {
      kind: "grid",
      rows: [
        ["← → ↑ ↓", "Move between the piles; 1 to 9 and 0 jump to a column"],
        [
          "Enter, Space",
          "Pick up, put down, or draw. Twice picks up a whole column, if it can move",
        ],
        ["D", "Draw"],
        ["F", "Bank the card"],
        ["A", "Make the obvious move, as a double click does"],
        ["U, Ctrl+Z", "Undo"],
        ["R, Ctrl+Y", "Redo"],
        ["H, P", "Show a hint; play it"],
        ["W", "Show the whole waste"],
        ["Esc", "Put the card back, close a panel, or leave the board"],
        ["Tab", "Go on to the buttons, and then out"],
      ],
    },
    { kind: "paragraph", text: "Point at a card: its twin turns violet and its hosts turn blue." },
  ],
};

const REQUESTS: Record<string, string> = {
  u: "undo",
  r: "redo",
  h: "hint",
  p: "play-hint",
  w: "waste",
  "?": "help",
};

export class Keyboard {
  cursor = "s";

  constructor(
    private cloth: Cloth,
    private hand: Hand,
    private send: (request: Request) => void,
  ) {}

  /** Keys that work anywhere on the board. True if the key was used. */
  shortcut({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      this.send({ kind: letter === "y" || shiftKey ? "redo" : "undo" });
    } else if (altKey) return false;
    else if (letter === "d") this.hand.draw();
    else if (REQUESTS[letter]) this.send({ kind: REQUESTS[letter] });
    else return false;
    return true;
  }

  /** Keys for when the cloth has the focus. */
  onCloth({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const { hand, cloth } = this;
    const pile = this.pile();
    if (!pile || ctrlKey || metaKey || altKey) return false;
    const top = { pile, index: pile.cards.length - 1 };
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) {
      this.goTo(cloth.piles.at((cloth.piles.indexOf(pile) + step) % cloth.piles.length));
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      this.goTo(this.nextRow(pile, key === "ArrowUp" ? -1 : 1));
    } else if (key === "Home" || key === "End") {
      this.goTo(cloth.piles.at(key === "Home" ? 0 : -1));
    } else if (/^\d$/.test(key)) {
      this.goTo(cloth.piles.find(({ name }) => name === (key === "0" ? "10" : key)));
    } else if (key === "Enter" || key === " ") {
      this.press(pile);
    } else if (key.toLowerCase() === "a") {
      hand.auto(hand.spot ?? top);
    } else if (key.toLowerCase() === "f") {
      const foundation = cloth.piles.find(({ kind }) => kind === "foundation");
      if (foundation && (hand.spot || hand.pick(top))) hand.place(foundation);
    } else {
      // Any other letter would be one of the notebook's commands.
      return key.length === 1;
    }
    return true;
  }

  pile(): Pile | undefined {
    return this.cloth.piles.find(({ name }) => name === this.cursor) ?? this.cloth.piles[0];
  }

  private goTo(pile: Pile | undefined): void {
    if (!pile) return;
    this.cursor = pile.name;
    this.hand.eyed = pile.cards.at(-1)?.[0] ?? null;
    this.hand.changed();
  }

  private press(pile: Pile): void {
    const { hand } = this;
    const [held, whole] = [hand.spot, { pile, index: 0 }];
    if (pile.kind === "stock") hand.draw();
    else if (!held) hand.pick({ pile, index: pile.cards.length - 1 });
    else if (held.pile === pile && held.index > 0 && hand.canLift(whole)) hand.pick(whole);
    else hand.place(pile);
  }

  private nextRow(from: Pile, direction: number): Pile | undefined {
    const corner = ({ name }: Pile) => this.cloth.geometry.areas.get(name) ?? { x: 0, y: 0 };
    const rise = (pile: Pile) => (corner(pile).y - corner(from).y) * direction;
    const aside = (pile: Pile) => Math.abs(corner(pile).x - corner(from).x);
    const beyond = this.cloth.piles.filter((pile) => rise(pile) > 0);
    return beyond.sort((a, b) => rise(a) - rise(b) || aside(a) - aside(b))[0];
  }
}
