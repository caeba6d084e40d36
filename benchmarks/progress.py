"""The Progress tab and a backup with 5,000 recorded games, and how often the trend is wrong."""

import json
import random
import sys
import tempfile
from pathlib import Path

from common import MEASURED_DEALS, ROOT, machine, spread, timed, use_scratch_records

import quadrangle_widget as qw
from quadrangle_widget.records import database
from quadrangle_widget.records.analyses import read_analyses
from quadrangle_widget.records.trend import trend_of
from quadrangle_widget.search.advice.hints import best_move

sys.path.insert(0, str(ROOT / "tests"))
from page import Page

GAME, GAMES = "corona", 5_000


def line_of(seed, care):
    """A game by a player who makes the hinted move with that chance, and otherwise any."""
    game, rng = qw.Game(GAME, seed=seed), random.Random(seed)
    while game.position.status == "playing" and len(game.history) < 400:
        careful = rng.random() < care and best_move(game.position)
        game.play(careful or rng.choice(game.position.legal_moves))
    return game.history


def play_as_a_learner(count):
    """Games by hand that get more careful, every sixth with a hint."""
    for number in range(count):
        page = Page(GAME, seed=MEASURED_DEALS + number)
        if number % 6 == 5:
            page.ask("hint")
            page.wait()
        page.play(*line_of(page.w.game.seed, 0.75 + 0.24 * number / count))
        page.w.close()


def record(seeds, care):
    for seed in seeds:
        w = qw.SolitaireWidget(GAME, seed=seed)
        w.game.play(line_of(seed, care))
        w.close()


def opening():
    pages = (Page(GAME, seed=number) for number in range(40))
    return spread([timed(page.press, "Progress")[1] for page in pages])


def filling_in(games):
    page, ticks = Page(GAME, seed=1), []
    page.press("Progress")
    while len(page.w._session.state.panel.found.games) < games:
        ticks.append(timed(page.tick)[1])
    return f"{sum(ticks) / games:.2f} s a game; a slice {spread(ticks)}, at most {max(ticks):.2f} s"


def copy_an_analysis_to_each_game(db):
    db.execute(
        "INSERT OR IGNORE INTO analyses SELECT games.id, coach, games.reached, 1, cost, luck, "
        "hinted, own_share, own_cost FROM games, (SELECT * FROM analyses LIMIT 1)"
    )


def backing_up():
    file = Path(tempfile.mkdtemp(), "backup.json")
    written, again = timed(qw.backup, file)[1], timed(qw.restore, file)[1]
    use_scratch_records()
    restored, seconds = timed(qw.restore, file)
    size = f"{restored.games:,} games in {file.stat().st_size / 1e6:.1f} MB"
    return (
        f"{size}, written in {written:.0f} s, restored in {seconds:.0f} s, again in {again:.0f} s"
    )


def analysed(care):
    use_scratch_records()
    record(range(MEASURED_DEALS, MEASURED_DEALS + 150), care)
    database.write(lambda db: db.execute("UPDATE games SET helped = 0"))
    qw.insights(GAME, progress=False)
    return read_analyses(qw.Rules.named(GAME)).games


def told_of_progress(before, after, count, players=4_000):
    rng, half = random.Random(count), count // 2
    trends = (
        trend_of(rng.choices(before, k=half) + rng.choices(after, k=half)) for _ in range(players)
    )
    return f"{sum(trend.high < 0 for trend in trends) / players:.1%}"


def trend():
    careless, careful = analysed(0.8), analysed(0.95)
    costs = [sum(it.figures.cost for it in games) / len(games) for games in (careless, careful)]
    print("The two players give away {:.0%} and {:.0%} a game. Told of progress:".format(*costs))
    for name, after in (("steady", careless), ("improved", careful)):
        print(name, json.dumps({n: told_of_progress(careless, after, n) for n in (10, 30, 100)}))


def main():
    print(machine())
    use_scratch_records()
    record(range(MEASURED_DEALS + 30, MEASURED_DEALS + GAMES), care=0)
    record(range(MEASURED_DEALS, MEASURED_DEALS + 30), care=0.9)
    print(f"{GAMES:,} games. It opens with none analysed: {opening()}")
    print(f"It fills in: {filling_in(30)}")
    database.write(copy_an_analysis_to_each_game)
    print(f"It opens with all analysed: {opening()}")
    print(f"A backup: {backing_up()}")
    trend()


if __name__ == "__main__":
    main()
