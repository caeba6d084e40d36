"""What a board looks like in its window."""

# A laptop, a monitor, a phone, and the phone on its side.
SIZES = ((1366, 641), (1920, 1080), (390, 664), (664, 390))

MISFITS = """async root => {
    const faults = [], box = element => element.getBoundingClientRect();
    const inside = (a, b) => a.left > b.left - 1.5 && a.right < b.right + 1.5
        && a.top > b.top - 1.5 && a.bottom < b.bottom + 1.5;
    // The browser's own word on how much of it is hidden by the boxes round it.
    const seen = await new Promise(done => {
        const watcher = new IntersectionObserver(([entry]) => {
            watcher.disconnect();
            done(entry.intersectionRatio);
        });
        watcher.observe(root);
    });
    if (seen < 0.995) faults.push(`only ${seen} of the board shows`);
    const table = box(root.querySelector(".qw-table"));
    for (const card of root.querySelectorAll("[data-card], .qw-slot")) {
        if (!inside(box(card), table)) faults.push(`${card.dataset.card} is off the table`);
    }
    const parts = `:is(.qw-toolbar, .qw-bar, .qw-panel-footer) .qw-button,
        .qw-item, .qw-panel, .qw-graph, [role=tab]`;
    for (const part of root.querySelectorAll(parts)) {
        const list = part.closest(".qw-menu");
        if (!part.offsetWidth) continue;
        if (!inside(box(part), box(root)) || (list && !inside(box(part), box(list)))) {
            faults.push(`${part.textContent} is cut off`);
        }
    }
    const panel = box(root.querySelector(".qw-panel"));
    if (panel.width && panel.left < table.right - 1 && panel.top < table.bottom - 1) {
        faults.push("the panel covers the table");
    }
    return faults;
}"""
TWO_PAINTS = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def resize(board, width, height):
    """Change the window's size, and wait until the host and the board have both followed."""
    board.page.set_viewport_size({"width": width, "height": height})
    before, now = None, board.box()
    while now != before:
        board.page.wait_for_timeout(120)
        board.root.evaluate("root => root.parentElement.scrollIntoView({block: 'nearest'})")
        board.page.evaluate(TWO_PAINTS)
        before, now = now, board.box()


def misfits(board):
    """Whatever is off screen, cut off or covered."""
    board.rest()
    return board.element.evaluate(MISFITS)
