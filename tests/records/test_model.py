"""Whatever is done on boards, the records are those of a simple model."""

import random
import sqlite3
from dataclasses import dataclass, field

import pytest
from page import Page
from tables import lines, winning_line

import quadrangle_widget as qw
from quadrangle_widget.records import database, results, saved_games, trees

# Won in about fifty moves, and hard to lose.
RULES = qw.Rules(packs=1, columns=16, depth=2, build="any", fill=(), redeals="unlimited")


@dataclass
class Deal:
    """The model: a deal counts from its first move, and is won by the first win that is played."""

    lines: set = field(default_factory=set)
    comments: set = field(default_factory=set)
    helped: bool = False
    won: bool = False


class Player:
    def __init__(self, seed, monkeypatch):
        self.rng, self.deals, self.saves = random.Random(seed), {}, []
        self.boards = [Page(RULES, seed=1)]
        self.page = self.boards[0]
        self.failing = None
        # A write fails before it begins, or after some of it is done.
        for module, name in (
            (database, "write"),
            (trees, "write_nodes"),
            (results, "write_result"),
        ):
            monkeypatch.setattr(module, name, self.breakable(getattr(module, name), name))

    def breakable(self, work, name):
        def run(*arguments, **options):
            fails = self.failing == name  # read once: a retry runs on another thread
            if fails and name == "write":
                raise database.LockedError("Locked.")
            done = work(*arguments, **options)
            if fails:
                raise sqlite3.OperationalError("disk I/O error")
            return done

        return run

    @property
    def game(self):
        return self.page.w.game

    def made(self, moves, by_hand=True):
        """Play moves, and tell the model of those that are not a replay going on."""
        for move in moves:
            replayed = set().union(*self.game.tree.replays.values())
            looks = any(
                n.move == move and n in replayed and not n.shown for n in self.game.node.children
            )
            self.page.play(move) if by_hand else self.game.play(move)
            if not looks:
                deal = self.deals.setdefault(self.game.seed, Deal())
                deal.lines.add(self.game.history)
                deal.helped |= not (by_hand or deal.won)
                deal.won |= self.page.w.status == "won"

    def play(self):
        for _ in range(self.rng.randint(1, 3)):
            if legal := self.page.w.position.legal_moves:
                self.made([self.rng.choice(legal)], by_hand=self.rng.random() < 0.97)

    def win(self):
        if self.rng.random() < 0.3:
            self.made(winning_line(self.page.w.position))

    def undo(self):
        self.page.ask(self.rng.choice(["undo", "undo", "redo", "restart"]))

    def branch(self):
        self.game.go_to(self.rng.choice(list(lines(self.game).values())))

    def comment(self):
        # Only of a game that has a move of its own, and on a node that no board has written on.
        deal, history = self.deals.get(self.game.seed), self.game.history
        if deal and history in deal.lines and not self.game.node.shown:
            self.game.node.comment = "Noted."
            deal.comments.add(history)

    def look(self):
        before = self.results()
        if self.rng.random() < 0.5 and (line := winning_line(self.page.w.position)):
            self.page.w.step_through(line)
        elif self.game.root.children:
            self.page.press("Step through this game")
        else:
            return
        self.page.ask("seek", value=self.rng.choice([1, 3, 999]))
        self.page.ask(self.rng.choice(["undo", "redo", "take-over", "back-to-game"]))
        assert self.results() == before

    def second_board(self):
        starts = [self.game, *qw.unfinished(), qw.Game(RULES, seed=self.rng.randint(1, 4))]
        self.page = Page(self.rng.choice(starts[:1] + starts[-2:] + starts[-1:]))
        self.boards.append(self.page)

    def switch_board(self):
        self.page = self.rng.choice(self.boards)

    def download(self):
        self.saves.append(self.page.download())

    def reopen(self):
        if self.saves:
            self.page.open(self.rng.choice(self.saves))

    def fail(self):
        self.failing = self.rng.choice([None, None, "write", "write_nodes", "write_result"])

    def results(self):
        return None if self.failing else qw.statistics().to_csv()

    def check(self):
        self.failing = None
        rows = [row.split(",") for row in qw.statistics().to_csv().splitlines()[1:]]
        counted = sorted((int(row[2]), row[3] == "won") for row in rows)
        assert counted == sorted((seed, deal.won) for seed, deal in self.deals.items())
        assert all(row[7] == "True" for row in rows if self.deals[int(row[2])].helped)
        tally = qw.statistics().get(RULES.name) if rows else qw.Tally()
        assert (tally.played, tally.won) == (len(counted), sum(won for _, won in counted))

        listed = saved_games.list_games(99) + saved_games.list_games(99, finished=True)
        stored = [saved_games.resume(game.id) for game in listed]
        for seed, deal in self.deals.items():
            nodes = [found for game in stored if game.seed == seed for found in lines(game).items()]
            assert deal.lines <= {moves for moves, node in nodes if not node.shown}
            assert deal.comments <= {moves for moves, node in nodes if node.comment}
            assert deal.won or sum(game.seed == seed for game in stored) == 1
        for page in self.boards:
            assert page.w.position == page.w.game.position


ACTIONS = "play play play win undo undo branch comment look second_board switch_board download"


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 10))]
)
def test_the_records_are_those_of_the_model(seed, monkeypatch):
    player = Player(seed, monkeypatch)
    for step in range(1, 91):
        getattr(player, player.rng.choice([*ACTIONS.split(), "reopen", "fail"]))()
        assert "Python raised" not in player.page.said
        if step % 15 == 0:
            player.check()
    assert player.deals
