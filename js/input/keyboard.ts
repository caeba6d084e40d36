// Play by keyboard: a cursor moves over the piles, and letters stand for the buttons.

import type { Board } from "../board/board";
import type { Panel, Pile, Request } from "../protocol/wire";
import type { Selection } from "./selection";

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

const REQUESTS: Record<string, Request> = {
  u: { kind: "undo" },
  r: { kind: "redo" },
  h: { kind: "hint" },
  p: { kind: "play-hint" },
  w: { kind: "waste" },
  "?": { kind: "help" },
};

export class Keyboard {
  cursor = "s";

  constructor(
    private board: Board,
    private selection: Selection,
    private send: (request: Request) => void,
  ) {}

  /** Keys that work anywhere on the board. True if the key was used. */
  shortcut({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      this.send({ kind: letter === "y" || shiftKey ? "redo" : "undo" });
    } else if (altKey) return false;
    else if (letter === "d") this.selection.draw();
    else if (REQUESTS[letter]) this.send(REQUESTS[letter]);
    else return false;
    return true;
  }

  /** Keys for when the board has the focus. */
  onBoard({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const { selection, board } = this;
    const pile = this.pile();
    if (!pile || ctrlKey || metaKey || altKey) return false;
    const top = { pile, index: pile.cards.length - 1 };
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) {
      this.goTo(board.piles.at((board.piles.indexOf(pile) + step) % board.piles.length));
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      this.goTo(this.nextRow(pile, key === "ArrowUp" ? -1 : 1));
    } else if (key === "Home" || key === "End") {
      this.goTo(board.piles.at(key === "Home" ? 0 : -1));
    } else if (/^\d$/.test(key)) {
      this.goTo(board.piles.find(({ name }) => name === (key === "0" ? "10" : key)));
    } else if (key === "Enter" || key === " ") {
      this.press(pile);
    } else if (key.toLowerCase() === "a") {
      selection.auto(selection.spot ?? top);
    } else if (key.toLowerCase() === "f") {
      const foundation = board.piles.find(({ kind }) => kind === "foundation");
      if (foundation && (selection.spot || selection.pick(top))) selection.place(foundation);
    } else {
      // Any other letter would be one of the notebook's commands.
      return key.length === 1;
    }
    return true;
  }

  pile(): Pile | undefined {
    return this.board.piles.find(({ name }) => name === this.cursor) ?? this.board.piles[0];
  }

  private goTo(pile: Pile | undefined): void {
    if (!pile) return;
    this.cursor = pile.name;
    this.selection.hovered = pile.cards.at(-1)?.[0] ?? null;
    this.selection.changed();
  }

  private press(pile: Pile): void {
    const { selection } = this;
    const [held, whole] = [selection.spot, { pile, index: 0 }];
    if (pile.kind === "stock") selection.draw();
    else if (!held) selection.pick({ pile, index: pile.cards.length - 1 });
    else if (held.pile === pile && held.index > 0 && selection.canLift(whole))
      selection.pick(whole);
    else selection.place(pile);
  }

  private nextRow(from: Pile, direction: number): Pile | undefined {
    const corner = ({ name }: Pile) => this.board.geometry.areas.get(name) ?? { x: 0, y: 0 };
    const rise = (pile: Pile) => (corner(pile).y - corner(from).y) * direction;
    const aside = (pile: Pile) => Math.abs(corner(pile).x - corner(from).x);
    const beyond = this.board.piles.filter((pile) => rise(pile) > 0);
    return beyond.sort((a, b) => rise(a) - rise(b) || aside(a) - aside(b))[0];
  }
}
