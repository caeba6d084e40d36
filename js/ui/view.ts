// One view of the board: puts the parts together, and shows each change in all of them.

import { Board } from "../board/board";
import { MarksView } from "../board/marks";
import { guardDoubleClicks } from "../input/double_clicks";
import { Editing } from "../input/editing";
import { Keyboard } from "../input/keyboard";
import { Marking } from "../input/marking";
import { Pointer } from "../input/pointer";
import { Selection } from "../input/selection";
import { focus, focusIn, listen, make, set } from "../platform/dom";
import { Fit } from "../platform/fit";
import { FullScreen } from "../platform/full_screen";
import { watchHost } from "../platform/host";
import { fileInput } from "../platform/transfer";
import type { Link, Model } from "../protocol/link";
import { optimisticPiles, pileNamed } from "../protocol/optimistic";
import type { Request } from "../protocol/wire";
import { BarView } from "./bar";
import { routeKeys } from "./keys";
import { Layout } from "./layout";
import { Overlays } from "./overlays";
import { PanelView } from "./panel";
import { PanelChoice } from "./panel_choice";
import { Toolbar } from "./toolbar";
import { Voice } from "./voice";

/** Returns the function that takes the board down again. */
export function mountView(el: HTMLElement, link: Link, model: Model): () => void {
  const stillness = matchMedia("(prefers-reduced-motion)");
  const voice = new Voice();
  const board = new Board();
  const say = (text: string) => voice.say(text);
  const selection = new Selection(link, () => board.piles, showCards, say);
  const marks = new MarksView(board, selection);
  const marking = new Marking(send, showCards);
  const pointer = new Pointer(board, selection, marking, link);
  const panels = new PanelChoice(link, update);
  const toolbar = new Toolbar(link, {
    send,
    togglePanel: () => panels.toggle(),
    toggleFullScreen: () => fullScreen.toggle(),
  });
  const brief = new BarView("qw-brief", send);
  const bar = new BarView("qw-message", send);
  const panel = new PanelView(send, () => panels.close());
  const overlays = new Overlays(update);
  const chooser = fileInput(send);
  const table = make("div", "qw-table", {}, board.element, overlays.element);
  const barSlot = make("div", "qw-bar-slot", {}, bar.element);
  const root = make(
    "div",
    "qw-board",
    { role: "group", "aria-label": "Solitaire", tabindex: -1, "data-lm-suppress-shortcuts": true },
    // The table comes first, so that Tab leads from it to every button.
    ...[table, toolbar.element, brief.element, barSlot, panel.element, voice.element, chooser],
  );
  const input = () => link.frame.input;
  const editing = new Editing(root, board, {
    isOn: () => input() === "edit",
    send,
    say,
    changed: showCards,
  });
  const keyboard = new Keyboard(board, selection, marking, editing, { input, send, say });
  const holder = make("div", "qw-holder", {}, root);
  const layout = new Layout(root, table, bar.element, showCards);
  const fullScreen = new FullScreen(root, resize);

  function send(request: Request): void {
    selection.held = null;
    if (request.kind === "choose-file") chooser.click();
    else if (!panels.answer(request)) link.send(request);
  }

  function resize(): void {
    layout.resize();
    panel.resized();
    update();
  }

  function update(): void {
    const { frame } = link;
    const [focused, shown] = [focusIn(root), panels.shown()];
    root.classList.toggle("qw-calm", frame.settings.reduced_motion || stillness.matches);
    root.classList.toggle("qw-four-colours", frame.settings.four_colours);
    set(root, {
      "data-status": frame.status,
      "data-kernel": link.kernel,
      "data-input": frame.input,
    });
    toolbar.show(Boolean(shown), fullScreen);
    brief.show(frame.brief);
    bar.show(frame.bar);
    barSlot.classList.toggle("qw-stepping", bar.hasSlider);
    overlays.show(link);
    panel.show(shown, frame.menus.tabs, Boolean(focused));
    showCards();
    voice.follow(frame);
    set(root, { "data-waiting": link.waiting.length });
    // With the focus dropped to the page, the next key would edit the notebook.
    if (focused && (!focusIn(root) || focusIn(root)?.closest("[hidden]"))) focus(board.element);
  }

  function showCards(): void {
    const { frame } = link;
    const around = [panel.element.hidden, bar.hasSlider, frame.brief?.text].join();
    const room = layout.room(around, frame);
    const calm = root.classList.contains("qw-calm") || frame.input === "edit";
    board.show(frame, optimisticPiles(link), room, calm);
    if (!selection.spot || frame.input !== "play") selection.held = null;
    const cursor = keyboard.pile()?.name ?? "";
    set(board.element, { "aria-activedescendant": board.places.get(cursor)?.element.id });
    const start = pileNamed(board.piles, marking.from?.pile)?.cards[marking.from?.index ?? -1];
    marks.show(frame, {
      cursor: keyboard.steering ? { pile: cursor, card: keyboard.coveredCard() } : undefined,
      arrow: marking.arrow,
      picked: editing.show() ?? start?.[0],
    });
  }

  /** Sends the bar's request, unless the same is on its way. True if it did. */
  function sendOnce(request: Request | undefined): boolean {
    if (!request || link.waiting.some(({ kind }) => kind === request.kind)) return false;
    link.send(request);
    return link.kernel !== "gone";
  }

  function putBack(): boolean {
    const held = pointer.cancel() || editing.cancel() || selection.held !== null;
    selection.putBack();
    return held;
  }

  function leaveFullScreen(): boolean {
    const on = fullScreen.isOn;
    if (on) fullScreen.toggle();
    return on;
  }

  routeKeys(root, {
    table: board.element,
    panel: panel.element,
    keyboard,
    send,
    bound(key, inPanel) {
      const inBar = selection.held === null ? link.frame.bar.keys?.[key] : undefined;
      return inBar ?? (inPanel ? panels.shown()?.keys?.[key] : undefined);
    },
    unwind: () =>
      toolbar.closeMenus() ||
      sendOnce(link.frame.bar.keys?.Escape) ||
      putBack() ||
      sendOnce(link.frame.bar.dismiss) ||
      panels.close() ||
      leaveFullScreen(),
    tell: (state) => overlays.showKeys(state),
    changed: showCards,
  });
  guardDoubleClicks(root, () => pointer.cancel());
  listen(board.element, "pointerdown", () => {
    focus(board.element);
    keyboard.steering = false;
    showCards();
  });
  listen(board.element, "keyup", ({ key }) => {
    if (key !== "Tab") return;
    keyboard.steering = true;
    showCards();
  });
  listen(board.element, "blur", () => {
    keyboard.steering = false;
    selection.hovered = null;
    marks.show(link.frame, { picked: editing.show() });
  });
  listen(board.labels.waste, "click", () => send({ kind: "waste" }));

  el.classList.add("qw-host");
  el.append(holder);
  const fit = new Fit(holder, () => model.get("height") as number, resize);
  model.on("change:height", fit.later);
  const stops = [
    link.watch(update),
    watchHost(el, root, (gone) => {
      link.setGone(gone);
      update();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    for (const part of [toolbar, brief, bar, layout, fit]) part.stop();
    model.off("change:height", fit.later);
    holder.remove();
  };
}
