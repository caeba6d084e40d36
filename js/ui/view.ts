// One view of the board: puts the parts together, and shows each change in all of them.

import { optimisticPiles } from "../protocol/optimistic";
import { BarView } from "./bar";
import { Board } from "../board/board";
import { focus, focusIn, make, set, write } from "../platform/dom";
import type { Panel, Request } from "../protocol/wire";
import { NARROW } from "../board/geometry";
import { Selection } from "../input/selection";
import { leave, watchHost } from "../platform/host";
import { HELP, Keyboard } from "../input/keyboard";
import type { Link } from "../protocol/link";
import { Marks } from "../board/marks";
import { PanelView } from "./panel";
import { Pointer } from "../input/pointer";
import { Overlays } from "./overlays";
import { Toolbar } from "./toolbar";
import { fileInput } from "../platform/transfer";

/** Returns the function that takes the board down again. */
export function mountView(el: HTMLElement, link: Link): () => void {
  let width = 0;
  let byKeys = false;
  let heard = "";
  // The panels that need no kernel.
  let ownPanel: "help" | "waste" | null = null;

  const stillness = matchMedia("(prefers-reduced-motion)");
  const voice = make("div", "qw-voice", { role: "status", "aria-live": "polite" });
  const board = new Board();
  const selection = new Selection(link, () => board.piles, update, say);
  const marks = new Marks(board, selection);
  const pointer = new Pointer(board, selection, () => send({ kind: "waste" }));
  const keyboard = new Keyboard(board, selection, send);
  const toolbar = new Toolbar(link, send);
  const brief = new BarView("qw-brief", send);
  const bar = new BarView("qw-message", send);
  const panel = new PanelView(send, closePanel);
  const overlays = new Overlays(update);
  const chooser = fileInput(send);
  const table = make("div", "qw-table", {}, board.element, overlays.element, panel.element);
  const root = make(
    "div",
    "qw-board",
    { role: "group", "aria-label": "Solitaire", tabindex: -1, "data-lm-suppress-shortcuts": true },
    ...[toolbar.element, brief.element, table, bar.element, voice, chooser],
  );

  function say(text: string): void {
    // The same words again must still be a change, or they are not read out.
    write(voice, voice.textContent === text ? `${text}\u00a0` : text);
  }

  function send(request: Request): void {
    selection.held = null;
    if (request.kind === "choose-file") {
      chooser.click();
    } else if (request.kind === "help" || request.kind === "waste") {
      ownPanel = ownPanel === request.kind ? null : request.kind;
      update();
    } else {
      if (request.kind === "panel") ownPanel = null;
      link.send(request);
    }
  }

  function closePanel(): boolean {
    if (!shownPanel()) return false;
    focus(board.element);
    send(ownPanel ? { kind: ownPanel } : { kind: "panel", name: null });
    return true;
  }

  function shownPanel(): Panel | null {
    if (ownPanel === "help") return HELP;
    if (ownPanel === "waste") return wastePanel(board);
    const asked = link.waiting.findLast(({ request }) => request.kind === "panel");
    const closing = asked?.request.kind === "panel" && !asked.request.name;
    return closing || link.kernel === "gone" ? null : link.frame.panel;
  }

  function update(): void {
    const { frame } = link;
    const focused = focusIn(root);
    const calm = frame.settings.reduced_motion || stillness.matches;
    root.classList.toggle("qw-narrow", width < NARROW);
    root.classList.toggle("qw-compact", width < 700);
    root.classList.toggle("qw-calm", calm);
    root.classList.toggle("qw-four-colours", Boolean(frame.settings.four_colours));
    set(root, { "data-status": frame.status, "data-kernel": link.kernel });
    set(root, { "data-waiting": link.waiting.length });

    board.show(frame, optimisticPiles(link), width, calm);
    if (!selection.spot) selection.held = null;
    const cursor = keyboard.pile()?.name ?? "";
    set(board.element, { "aria-activedescendant": board.places.get(cursor)?.element.id });
    marks.show(frame, !link.waiting.length, byKeys ? cursor : null);
    toolbar.show();
    brief.show(frame.brief);
    bar.show(frame.bar);
    overlays.show(link);
    panel.show(shownPanel(), Boolean(focused));

    const news = `${frame.brief?.text ?? ""}\n${frame.aloud}`;
    if (news !== heard) say(heard.startsWith(`${frame.brief?.text ?? ""}\n`) ? frame.aloud : news);
    heard = news;
    // With the focus dropped to the page, the next key would edit the notebook.
    if (focused && (!focusIn(root) || focusIn(root)?.closest("[hidden]"))) focus(board.element);
  }

  function escape(): void {
    pointer.cancel();
    if (toolbar.closeMenus() || closePanel()) return;
    if (selection.spot) selection.putBack();
    else leave(root, focusIn(root));
  }

  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Tab") return;
    event.stopPropagation();
    const typing = target instanceof Element && target.matches("input[type=text], textarea");
    // After a click on a button, the keys that it has no use for still play the game.
    const stray = target instanceof Element && target.matches(".qw-controls > button");
    const plays = /^(Arrow.*|[\daf])$/i.test(key) && !panel.element.contains(target as Node);
    if (target === root || (stray && plays)) focus(board.element);
    const onBoard = focusIn(root) === board.element;
    byKeys ||= onBoard && !["Shift", "Control", "Alt", "Meta"].includes(key);
    if (key === "Escape") escape();
    else if (typing || !(keyboard.shortcut(event) || (onBoard && keyboard.onBoard(event)))) return;
    event.preventDefault();
    update();
  });
  // Jupyter's shortcuts match on `:focus`, so the root's attribute alone does not stop them.
  root.addEventListener("focusin", ({ target }) => {
    set(target as Element, { "data-lm-suppress-shortcuts": true });
  });
  board.element.addEventListener("pointerdown", () => {
    byKeys = false;
    focus(board.element);
  });
  board.element.addEventListener("focus", () => {
    byKeys ||= board.element.matches(":focus-visible");
    marks.show(link.frame, !link.waiting.length, byKeys ? keyboard.cursor : null);
  });
  board.wasteButton.addEventListener("click", () => send({ kind: "waste" }));

  el.classList.add("qw-host");
  el.append(root);
  const stops = [
    link.watch(update),
    watchHost(el, root, (surroundings) => {
      width = surroundings.width;
      link.setGone(surroundings.gone);
      update();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    toolbar.stop();
    root.remove();
  };
}

function wastePanel({ piles }: Board): Panel {
  const cards = piles.find(({ kind }) => kind === "waste")?.cards ?? [];
  const text = cards.length
    ? "From the top card, which is in play, to the bottom."
    : "It is empty.";
  const faces = cards.map(([, face]) => face).reverse();
  return {
    title: "The waste",
    blocks: [
      { kind: "paragraph", text },
      { kind: "cards", faces },
    ],
  };
}
