// Generated from Python's frames and requests by `python run.py wire`. Do not edit.

export type Request =
  | { kind: "app-address"; value?: string }
  | { kind: "arrow"; from: string; to: string }
  | { kind: "ask-to-discard"; id: string }
  | { kind: "auto"; card: number; from: string; fill?: string | null }
  | { kind: "back" }
  | { kind: "back-to-game" }
  | { kind: "cancel-edit" }
  | { kind: "choose"; choice: string }
  | { kind: "choose-file" }
  | { kind: "choose-game"; game: string; changes?: string | null }
  | { kind: "choose-hint"; move: string }
  | { kind: "clear-marks" }
  | { kind: "clear-results"; whole_course: boolean; sure?: boolean }
  | { kind: "clear-table" }
  | { kind: "coach"; on: boolean }
  | { kind: "comment"; node: string; value?: string }
  | { kind: "correct"; on: boolean }
  | { kind: "deal-again"; number: number; seed: string }
  | { kind: "deal-of-the-day" }
  | { kind: "deal-with-rules" }
  | { kind: "discard"; id: string }
  | { kind: "dismiss"; advice?: boolean | null }
  | { kind: "download"; as_text?: boolean | null; client?: string | null }
  | { kind: "download-animation"; client?: string | null }
  | { kind: "download-backup"; client?: string | null }
  | { kind: "download-results"; whole_course: boolean; value?: string; client?: string | null }
  | { kind: "draw" }
  | { kind: "drill"; theme?: string | null }
  | { kind: "drop-house-rules" }
  | { kind: "edit"; follows?: boolean | null }
  | { kind: "end-replay" }
  | { kind: "export"; client?: string | null }
  | { kind: "find-mistakes" }
  | { kind: "finish" }
  | { kind: "go-along"; by: number }
  | { kind: "go-to"; node: string }
  | { kind: "go-to-number"; value: number }
  | { kind: "go-to-step"; index: number }
  | { kind: "help" }
  | { kind: "highlight"; pile: string; index: number }
  | { kind: "hint"; by?: number | null }
  | { kind: "keep-variant"; value?: string }
  | { kind: "learn-theme"; theme: string }
  | { kind: "leave" }
  | { kind: "lesson"; number: number }
  | { kind: "lift"; card: number; from: string; fill?: string | null }
  | { kind: "light"; on: boolean }
  | { kind: "link"; subject: "game" | "deal" | "position" | "lesson" | "step" }
  | { kind: "list-games"; finished: boolean; page?: number }
  | { kind: "look"; name: string; value: string }
  | { kind: "look-deeper"; on: boolean }
  | {
      kind: "move";
      card: number;
      from: string;
      fill?: string | null;
      to: string;
      onto?: number | null;
    }
  | { kind: "name-cards"; value?: string; may_drop?: boolean | null }
  | { kind: "new"; game?: string | null; value?: string | null }
  | { kind: "next" }
  | { kind: "open"; size: number; data: string }
  | { kind: "open-link"; value?: string }
  | { kind: "order-stock"; on: boolean }
  | { kind: "panel"; name?: string | null }
  | { kind: "place"; face: string; from: string; index: number; to: string; at?: number | null }
  | { kind: "play-edit" }
  | { kind: "play-hint"; move?: string | null; whole?: boolean | null }
  | { kind: "play-on" }
  | { kind: "point"; pile: string; index: number }
  | { kind: "print"; answers: boolean; as_file?: boolean | null; client?: string | null }
  | { kind: "print-answers"; on: boolean }
  | { kind: "puzzles" }
  | { kind: "rated-deal"; difficulty: "easy" | "medium" | "hard" }
  | { kind: "read-typed"; value?: string }
  | { kind: "redo" }
  | { kind: "remove-variant" }
  | { kind: "replay-game" }
  | { kind: "reset" }
  | { kind: "restart" }
  | { kind: "resume"; id: string }
  | { kind: "retry" }
  | { kind: "retry-mistake"; by: number }
  | { kind: "run"; on: boolean }
  | { kind: "search"; task: "solution" | "rewind" | "deal" }
  | { kind: "seek"; value: number }
  | { kind: "set-base"; rank: number }
  | { kind: "set-rest"; rest: "columns" | "stock" | "banked" | "followed" }
  | { kind: "set-rule"; rule: string; value?: string }
  | { kind: "set-size"; pile: "stock" | "reserve"; value?: string }
  | { kind: "setting"; name: string; on: boolean }
  | { kind: "show-better-move" }
  | { kind: "show-me" }
  | { kind: "speed"; by: number; wraps?: boolean | null }
  | { kind: "step"; by: number }
  | { kind: "stop-search" }
  | { kind: "take-over" }
  | { kind: "tip"; name: string }
  | { kind: "turn-moves"; page: number }
  | { kind: "undo" }
  | { kind: "waste" }
  | { kind: "watch"; on: boolean };

export type Card = [number, string];

export type Placing = [number, string, number];

export type Block =
  | TextBlock
  | GridBlock
  | BarsBlock
  | ControlsBlock
  | FormBlock
  | ChoicesBlock
  | TallyBlock
  | CardsBlock
  | TrayBlock
  | GamesBlock;

// `draw` is how many cards the stock turns; `ladder`, all of a foundation's faces in order.
export interface Pile {
  hidden?: number;
  redeal?: boolean;
  draw?: number;
  base?: string;
  ladder?: string;
  name: string;
  kind: "stock" | "waste" | "reserve" | "foundation" | "column";
  label: string;
  cards: Card[];
}

// What a card that can be picked up can do.
//
// to: the move to each pile that takes it.
// runs: the piles that it can reach with the cards on it, by several moves.
// obvious: where a double click sends it.
export interface Play {
  fill?: string;
  fillAloud?: string;
  runs?: string[];
  obvious?: string;
  to: Record<string, string>;
}

// A button; with no request, a note; with a range, a slider. `name` is for screen readers.
//
// Unless it `repeats`, a double click on a button counts once. One that looks `spare` has
// another way to it, and is left out on a phone.
export interface Control {
  request?: Request;
  name?: string;
  note?: string;
  primary?: boolean;
  disabled?: boolean;
  checked?: boolean;
  repeats?: boolean;
  range?: [number, number];
  looks?: ("branch" | "comment" | "shown" | "mistake" | "choice" | "passed" | "now" | "spare")[];
  label: string;
}

// A hint's plan: notes for the steps that are left, and buttons for all of it.
export interface Plan {
  steps: Control[];
  controls: Control[];
}

// `keys` go before the table's own. `dismiss` takes the bar away, if it is only passing.
//
// `touchText` takes the place of the text on a touch screen.
export interface Bar {
  plan?: Plan;
  keys?: Record<string, Request>;
  dismiss?: Request;
  touchText?: string;
  headline: string;
  text: string;
  controls: Control[];
  tone: "plain" | "good" | "bad" | "tip";
}

export interface TextBlock {
  kind: "heading" | "paragraph" | "verdict" | "code" | "link" | "faults" | "aside" | "steps";
  text: string;
}

// Each row begins with its heading.
export interface GridBlock {
  kind: "grid" | "figures";
  rows: string[][];
}

// A row a bar: its label, its figure, and in percent its length and the ends of its range.
export interface BarsBlock {
  kind: "bars";
  rows: [string, string, number[]][];
}

export interface ControlsBlock {
  kind: "controls";
  layout: "row" | "list" | "pairs" | "moves" | "switches" | "swatches" | "tiles";
  controls: Control[];
}

// What is typed, `most` characters at most, goes into the `value` of the control's request.
//
// A `live` form has no button, and sends its text as it is typed.
export interface FormBlock {
  inputmode?: "numeric" | "url";
  lines?: number;
  most?: number;
  value?: string;
  live?: boolean;
  kind: "form";
  label: string;
  control: Control;
  error: string;
}

// `options` are values, each with its words. One that is chosen goes into the request.
export interface Choice {
  label: string;
  request: Request;
  options: [string, string][];
  value: string;
  differs: boolean;
  invalid: boolean;
  note: string;
}

export interface ChoicesBlock {
  kind: "choices";
  choices: Choice[];
}

// A row a suit: each face, and its copies.
export interface TallyBlock {
  kind: "tally";
  rows: [string, number][][];
}

export interface CardsBlock {
  kind: "cards";
  faces: string[];
}

// Cards for the editor to pick up: those of a `pile`, or of the tray, each with its copies.
//
// With a `request` they are to choose from, and the one chosen goes into its `value`.
export interface TrayBlock {
  request?: Request;
  kind: "tray";
  pile: string;
  label: string;
  cards: [string, number][];
}

// A game to choose, with what its picture needs.
//
// `level` is from 1 to 4, with its name. That of house rules is not known.
export interface GameTile {
  control: Control;
  about: string;
  level: [number, string] | null;
  columns: number;
  depth: number;
  foundations: number;
  reserve: boolean;
  base: string;
}

export interface GamesBlock {
  kind: "games";
  games: GameTile[];
}

// The chance in percent after each move from number `first` on, or -1 if it is still to come.
//
// mistakes: each one's number and cost. A click puts a number into the `value` of `request`.
export interface Graph {
  first: number;
  at: number;
  chances: number[];
  mistakes: [number, number][];
  request: Request;
}

// The chance now, and the best moves. `shares` are the lengths of their bars, in percent.
export interface Coach {
  chance: string;
  caption: string;
  moves: Control[];
  shares: number[];
  graph: Graph;
}

// `tab` is the name of the tab that it is. `keys` work while it has the focus.
//
// One that `covers` the table asks nothing of the cards. One that is `spare` was not asked for,
// and a phone leaves its room to the cards. A `fault` stays in sight, over the footer.
export interface Panel {
  coach?: Coach;
  covers?: boolean;
  spare?: boolean;
  tab?: string;
  fault?: string;
  footer?: Control[];
  keys?: Record<string, Request>;
  title: string;
  blocks: Block[];
}

// Text for one page to download. With no `file` name, it is HTML to print.
export interface Export {
  id: string;
  client: string;
  text: string;
  file: string;
}

// What to point out: arrows from pile to pile, cards, and the fill that a card would force.
//
// `others` are fainter arrows, for the moves that come next after the best.
// `drawn` and `ringed` are the node's own marks: arrows, and places in piles (-1 for no card).
// `steps` are the cards that a plan will move, each with the number of its step.
export interface Marks {
  others?: [string, string][];
  drawn?: [string, string][];
  ringed?: [string, number][];
  dimmed?: number[];
  steps?: [number, number][];
  arrows: [string, string][];
  highlights: number[];
  fill: [number, string] | null;
}

// The winnable light.
export interface Verdict {
  verdict: string;
  text: string;
  note: string;
}

// An item with no request is a heading.
export interface Menus {
  new: Control[];
  learn: Control[];
  study: Control[];
  share: Control[];
  tabs: Control[];
}

export interface Settings {
  four_colours: boolean;
  reduced_motion: boolean;
  one_tap: boolean;
  left_handed: boolean;
  hide_clock: boolean;
  sounds: boolean;
  felt: string;
  back: string;
}

// Everything that the page shows, replaced whole.
//
// acks: the last request carried out for each page.
// clock: the seconds played, and how many more it runs if nothing is done.
// hosts: for each face that shows, the faces that it may go on.
// fills: the piles that fill an empty column, in order.
// motion: the last moves, to show in turn: each card, and the pile and index that it went to.
// celebrate: the player has won, and is not only looking at a win.
// tick: Python wants a tick after this many ms.
export interface Frame {
  serial: number;
  acks: Record<string, number>;
  piles: Pile[];
  plays: Record<string, Play>;
  hosts: Record<string, string>;
  fills: string[];
  ranks: string[];
  title: string;
  deal: string | null;
  status: "playing" | "won" | "stuck";
  celebrate: boolean;
  banked: number;
  total: number;
  clock: [number, number];
  canUndo: boolean;
  canRedo: boolean;
  canHint: boolean;
  input: "play" | "point" | "mark" | "edit";
  motion: Placing[][];
  marks: Marks;
  bar: Bar;
  aloud: string;
  brief: Bar | null;
  menus: Menus;
  panel: Panel | null;
  verdict: Verdict | null;
  settings: Settings;
  notice: string | null;
  export: Export | null;
  tick: number | null;
}
