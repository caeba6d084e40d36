// What Python sends (widget/frame.py and parts.py), and what the page sends back.

export type Request = { kind: string } & Record<string, unknown>;

/** A card's id, and its face: "TS". */
export type Card = [number, string];

export interface Pile {
  name: string;
  kind: "stock" | "waste" | "reserve" | "foundation" | "column";
  label: string;
  cards: Card[];
  hidden?: number;
  redeal?: boolean;
  base?: string;
}

export interface Play {
  to: Record<string, string>;
  fill?: string;
}

/** A button; with no request, a note; with a range, a slider. */
export interface Control {
  label: string;
  request?: Request;
  name?: string;
  note?: string;
  primary?: boolean;
  disabled?: boolean;
  checked?: boolean;
  range?: [number, number];
}

export interface Bar {
  headline: string;
  text: string;
  controls: Control[];
  tone: "plain" | "good" | "bad";
}

export type Block =
  | { kind: "heading" | "paragraph" | "verdict" | "code"; text: string }
  | { kind: "grid" | "figures"; rows: string[][] }
  | { kind: "controls"; layout: string; controls: Control[] }
  | { kind: "form"; label: string; control: Control }
  | { kind: "tally"; rows: [string, number][][] }
  | { kind: "cards"; faces: string[] };

export interface Panel {
  title: string;
  blocks: Block[];
}

export interface Gift {
  id: string;
  client: string;
  text: string;
  file: string | null;
}

export interface Frame {
  serial: number;
  acks: Record<string, number>;
  piles: Pile[];
  plays: Record<string, Play>;
  hosts: Record<string, string>;
  ranks: string[];
  title: string;
  deal: string | null;
  status: "playing" | "won" | "stuck";
  banked: number;
  total: number;
  /** Seconds played, and how many more the clock runs if nothing is done. */
  clock: [number, number];
  canUndo: boolean;
  canRedo: boolean;
  /** The cards that last moved, in batches to show one after another. */
  motion: number[][];
  mark: { card: number | null; to: string; fill: string | null } | null;
  bar: Bar;
  aloud: string;
  brief: Bar | null;
  menus: Record<"game" | "new" | "more", Control[]>;
  panel: Panel | null;
  lamp: { verdict: string; text: string; note: string } | null;
  settings: Record<string, boolean>;
  notice: string | null;
  gift: Gift | null;
  /** Python wants a tick after this many ms. */
  tick: number | null;
}
