import random

STEPS = 2000
KEYS = [*"dddfauurhp1234567890w", "Enter", "Enter", " ", "ArrowLeft", "ArrowRight", "ArrowUp"]
CODE = [
    "w.game.play(w.position.legal_moves[:1])",
    "w.game.undo()",
    "w.hint()",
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


def test_the_screen_always_settles_equal_to_python(lab):
    rng, played = random.Random(7), 0
    for game in ("quadrangle", "canfield", "corona", "forty-thieves"):
        board = lab.show(f"{game!r}, seed=7")
        # Flights are slow to paint with no GPU, so one game has them.
        lab.page.emulate_media(reduced_motion="null" if game == "quadrangle" else "reduce")
        piles = list(board.shown())
        board.cloth.focus()
        for step in range(1, STEPS // 4 + 1):
            chance = rng.random()
            if chance < 0.62:
                lab.page.keyboard.press(rng.choice(KEYS))
            elif chance < 0.82:
                x, y = board.point(rng.choice(piles), rng.choice([-1, -1, 0]))
                if x < 700:  # clear of the waste's panel, whose buttons take the focus
                    board.mouse.click(x, y, click_count=rng.choice([1, 1, 2, 3]))
            elif chance < 0.94:
                board.drag(rng.choice(piles), rng.choice(piles), rng.choice([-1, -1, 0]))
            elif chance < 0.97:
                lab.python(rng.choice(CODE))
            elif moves := [move for move in lab.position().legal_moves if not move.card]:
                board.play(rng.choice(moves))
            if step % 100 == 0:
                board.settle()
                board.expect(lab.position())
                assert board.root.evaluate(ASTRAY) == []
                played += lab.value("len(w.game.history)")
    assert played > 100
