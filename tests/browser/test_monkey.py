import random

import pytest

from browser.board import POINT

STEPS = 500
KEYS = [*"dddfauurhp1234567890-=weW", "Enter", "Enter", " ", "ArrowLeft", "ArrowRight", "ArrowUp"]
CODE = [
    "w.game.play(w.position.legal_moves[:1])",
    "w.game.undo()",
    "w.hint()",
    "w.position.legal_moves and w.step_through(w.position.legal_moves[-1:])",
    "w.game.go_to(len(w.game.history) // 2)",
]
# Cards that do not lie inside the cloth, or that are still lifted.
ASTRAY = """async root => {
    await Promise.allSettled(root.getAnimations({subtree: true}).map(flight => flight.finished));
    return [...root.querySelectorAll("[data-card]")].filter(card => {
        const [a, b] = [card, card.parentElement].map(e => e.getBoundingClientRect());
        const inside = a.left >= b.left - 1 && a.right <= b.right + 1 && a.bottom <= b.bottom + 1;
        return !inside || a.top < b.top - 1 || +card.style.zIndex !== +card.dataset.index + 1;
    }).map(card => card.dataset.card);
}"""
# The steps of `by_hand`, as events made in the page. They come faster than any hand, and the
# browser does not paint between them.
BURST = """(root, steps) => {
    const cloth = root.querySelector(".qw-cloth"), point = POINT;
    const pointer = (type, [clientX, clientY], detail) => cloth.dispatchEvent(new PointerEvent(
        type, {clientX, clientY, detail, bubbles: true, isPrimary: true, pointerType: "mouse"}));
    for (const [kind, pile, index, more] of steps) {
        if (kind === "key") {
            const press = {key: pile, bubbles: true, cancelable: true};
            document.activeElement.dispatchEvent(new KeyboardEvent("keydown", press));
            continue;
        }
        const from = point(root, [pile, index]);
        for (let count = 1; count <= (kind === "click" ? more : 1); count++) {
            pointer("pointerdown", from);
            pointer("mousedown", from, count);
            const to = kind === "drag" ? point(root, [more, -1]) : from;
            if (kind === "drag") pointer("pointermove", from.map(at => at + 9));
            pointer("pointermove", to);
            pointer("pointerup", to);
        }
    }
}""".replace("POINT", POINT)


def by_hand(board, steps):
    for kind, *step in steps:
        if kind == "key":
            board.page.keyboard.press(*step)
        elif kind == "drag":
            board.drag(step[0], step[2], step[1])
        else:
            board.mouse.click(*board.point(*step[:2]), click_count=step[2])


def in_a_burst(board, steps):
    board.element.evaluate(BURST, steps)


@pytest.mark.parametrize(
    ("game", "perform"),
    [("quadrangle", by_hand), *((g, in_a_burst) for g in ("canfield", "corona", "forty-thieves"))],
)
def test_the_screen_always_settles_equal_to_python(lab, game, perform):
    rng, steps, played = random.Random(game), [], 0
    board = lab.show(f"{game!r}, seed=7")
    # Flights are slow to paint with no GPU, so one game has them.
    lab.page.emulate_media(reduced_motion="null" if perform is by_hand else "reduce")
    piles = list(board.shown())
    board.cloth.focus()
    for number in range(1, STEPS + 1):
        chance, card = rng.random(), (rng.choice(piles), rng.choice([-1, -1, 0]))
        if chance < 0.62:
            steps.append(("key", rng.choice(KEYS)))
        elif chance < 0.82:
            steps.append(("click", *card, rng.choice([1, 1, 2, 3])))
        elif chance < 0.94:
            steps.append(("drag", *card, rng.choice(piles)))
        if chance >= 0.94 or number % 10 == 0:
            perform(board, steps)
            steps = []
        if 0.94 <= chance < 0.97:
            lab.python(rng.choice(CODE))
        elif chance >= 0.97 and (moves := [m for m in lab.position().legal_moves if not m.card]):
            board.play(rng.choice(moves))
        if number % 100 == 0:
            board.settle()
            board.expect(lab.position())
            assert board.element.evaluate(ASTRAY) == []
            played += lab.value("len(w.game.history)")
    assert played > 25
    assert lab.value("len(w.game.tree.nodes)") > 25
