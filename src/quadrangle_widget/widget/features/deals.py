"""Deals by difficulty, and the deal of the day."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from ...game import Game
from ...records.database import RecordsError
from ...records.saved_games import deals_played
from ...teaching.rated_deals import (
    DIFFICULTIES,
    Difficulty,
    deal_of_the_day,
    difficulty_of,
    fresh_deal,
    has_rated_deals,
)
from ..protocol import frames
from ..protocol.controls import bar, button, controls, panel, paragraph
from ..protocol.requests import Request
from ..session import Session
from ..state import Panel, Snapshot
from .games import begin, begin_or_offer
from .solver import Search

_PROVED = "It can be won, at least by someone who knows the hidden cards."


def difficulty_buttons() -> list[frames.Control]:
    levels = [button(level.capitalize(), RatedDeal(level)) for level in DIFFICULTIES]
    return [*levels, button("Deal of the day", DealOfTheDay())]


class DifficultyPanel(Panel, key="difficulty"):
    def view(self, state: Snapshot) -> frames.Panel:
        about = (
            "Each can be won, at least by someone who knows the hidden cards. They are sorted by "
            "how often a player who does not know them wins."
        )
        rated = [controls(difficulty_buttons()), paragraph(about)]
        return panel(
            "A deal that can be won",
            *(rated if has_rated_deals(state.game.rules) else []),
            controls([button("Search for one", Search("deal"))]),
            paragraph("The search sees the hidden cards, so that game counts as played with help."),
        )


@dataclass(frozen=True)
class RatedDeal(Request, kind="rated-deal"):
    difficulty: Difficulty

    def apply(self, session: Session) -> None:
        rules, played = session.game.rules, {session.game.seed or 0}
        with suppress(RecordsError):  # then it may be one that has been played
            played |= deals_played(rules)
        game = Game(rules, seed=fresh_deal(rules, self.difficulty, played))
        begin(session, game, f"Deal {game.seed}, {self.difficulty}.", _PROVED)


@dataclass(frozen=True)
class DealOfTheDay(Request, kind="deal-of-the-day"):
    def apply(self, session: Session) -> None:
        rules = session.game.rules
        number = deal_of_the_day(rules)
        said = f"The deal of the day is {number}, and is {difficulty_of(rules, number)}."
        if session.game.seed == number:
            session.close_unless_tab()
            session.say(bar(said, "It is the one on the table."))
            return
        about = "Everyone has it today, and it can be won."
        begin_or_offer(session, Game(rules, seed=number), said, about)
