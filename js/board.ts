// One view of the board: puts the parts together, and shows each change in all of them.

import { pilesAhead } from "./ahead";
import { BarView } from "./bar";
import { Cloth } from "./cloth";
import { focus, focusIn, make, set, write } from "./dom";
import type { Panel, Request } from "./frame";
import { NARROW } from "./geometry";
import { Hand } from "./hand";
import { leave, watchHost } from "./host";
import { HELP, Keyboard } from "./keyboard";
import type { Link } from "./link";
import { Marks } from "./marks";
import { PanelView } from "./panel";
import { Pointer } from "./pointer";
import { Signs } from "./signs";
import { Toolbar } from "./toolbar";
import { fileInput } from "./transfer";

/** Returns the function that takes the board down again. */
export function mountBoard(el: HTMLElement, link: Link): () => void {
  let width = 0;
  let byKeys = false;
  let heard = "";
  // The panels that need no kernel.
  let ownPanel: "help" | "waste" | null = null;

  const stillness = matchMedia("(prefers-reduced-motion)");
  const voice = make("div", "qw-voice", { role: "status", "aria-live": "polite" });
  const cloth = new Cloth();
  const hand = new Hand(link, cloth, update, say);
  const marks = new Marks(cloth, hand);
  const pointer = new Pointer(cloth, hand, () => send({ kind: "waste" }));
  const keyboard = new Keyboard(cloth, hand, send);
  const toolbar = new Toolbar(link, send);
  const brief = new BarView("qw-brief", send);
  const bar = new BarView("qw-message", send);
  const panel = new PanelView(send, closePanel);
  const signs = new Signs(update);
  const chooser = fileInput(send);
  const table = make("div", "qw-table", {}, cloth.element, signs.element, panel.element);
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
    hand.held = null;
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
    focus(cloth.element);
    send(ownPanel ? { kind: ownPanel } : { kind: "panel", name: null });
    return true;
  }

  function shownPanel(): Panel | null {
    if (ownPanel === "help") return HELP;
    if (ownPanel === "waste") return wastePanel(cloth);
    const asked = link.waiting.findLast(({ request }) => request.kind === "panel");
    return asked?.request.name === null || link.kernel === "gone" ? null : link.frame.panel;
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

    cloth.show(frame, pilesAhead(link), width, calm);
    if (!hand.spot) hand.held = null;
    const cursor = keyboard.pile()?.name ?? "";
    set(cloth.element, { "aria-activedescendant": cloth.places.get(cursor)?.element.id });
    marks.show(frame, !link.waiting.length, byKeys ? cursor : null);
    toolbar.show();
    brief.show(frame.brief);
    bar.show(frame.bar);
    signs.show(link);
    panel.show(shownPanel(), Boolean(focused));

    const news = `${frame.brief?.text ?? ""}\n${frame.aloud}`;
    if (news !== heard) say(heard.startsWith(`${frame.brief?.text ?? ""}\n`) ? frame.aloud : news);
    heard = news;
    // With the focus dropped to the page, the next key would edit the notebook.
    if (focused && (!focusIn(root) || focusIn(root)?.closest("[hidden]"))) focus(cloth.element);
  }

  function escape(): void {
    pointer.cancel();
    if (toolbar.closeMenus() || closePanel()) return;
    if (hand.spot) hand.putBack();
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
    if (target === root || (stray && plays)) focus(cloth.element);
    const onCloth = focusIn(root) === cloth.element;
    byKeys ||= onCloth && !["Shift", "Control", "Alt", "Meta"].includes(key);
    if (key === "Escape") escape();
    else if (typing || !(keyboard.shortcut(event) || (onCloth && keyboard.onCloth(event)))) return;
    event.preventDefault();
    update();
  });
  // Jupyter's shortcuts match on `:focus`, so the root's attribute alone does not stop them.
  root.addEventListener("focusin", ({ target }) => {
    set(target as Element, { "data-lm-suppress-shortcuts": true });
  });
  cloth.element.addEventListener("pointerdown", () => {
    byKeys = false;
    focus(cloth.element);
  });
  cloth.element.addEventListener("focus", () => {
    byKeys ||= cloth.element.matches(":focus-visible");
    marks.show(link.frame, !link.waiting.length, byKeys ? keyboard.cursor : null);
  });
  cloth.wasteButton.addEventListener("click", () => send({ kind: "waste" }));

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

function wastePanel({ piles }: Cloth): Panel {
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
