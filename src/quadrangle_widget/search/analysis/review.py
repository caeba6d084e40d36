"""Where a game was lost. This peeks."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.errors import quoted
from ...engine.explain import headline
from ...engine.moves import DRAW, Move
from ...game import Game
from ...position import guesses_in
from ..caveats import peeking_caveat
from ..solving.solver import Verdict, read_limits
from .verdict_cache import Line, VerdictCache

_DEFAULT_SECONDS = 3.0


@dataclass(frozen=True, repr=False)
class Review:
    """What `review` found. Printed, it is a few sentences.

    verdict: that of the game's last position.
    last_winnable: the most moves after which a win is known to remain, or None.
    first_lost: the fewest moves after which the game is proved lost, or None.
    losing_move: move number `first_lost`, only when it is proved to be the one that lost.
    better_move, line: a move that keeps the win after `last_winnable` moves, and the whole win.
    filled: how many of the cards that it saw nobody named.

    >>> game = qw.Game(qw.Position.build("corona", columns=["KS", "QS"], rest="banked"))
    >>> review = qw.review(game)
    >>> review.verdict, review.losing_move, review.better_move
    ('winnable', None, Move('2-f'))
    """

    verdict: Verdict
    last_winnable: int | None
    first_lost: int | None
    losing_move: Move | None
    better_move: Move | None
    line: tuple[Move, ...]
    text: str
    filled: int = 0

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Review, seeing the hidden cards: {self.text}>"


def review(game: Game, *, timeout: float | None = None, max_nodes: int | None = None) -> Review:
    """Find the move that lost a game, and one that would not have. This peeks.

    The limits are those of `solve`, for each of the dozen or so positions that are searched;
    with neither, 3 seconds. Where verdicts stay unknown the result is a range of moves.

    >>> print(qw.review(qw.Game("quadrangle", seed=8)))
    This game can still be won.
    """
    if not isinstance(game, Game):
        raise TypeError(f"review needs a Game, such as w.game, not {quoted(game)}")
    verdicts = VerdictCache(*read_limits(timeout, max_nodes, _DEFAULT_SECONDS))
    played = Line.of(game)
    while position := verdicts.question(played, thorough=True):
        verdicts.study(position)
    return review_so_far(verdicts, played)


def review_so_far(verdicts: VerdictCache, played: Line) -> Review:
    winnable, lost = verdicts.bounds(played)
    line = () if winnable is None else verdicts.line(played.positions[winnable])
    exact = winnable is not None and lost == winnable + 1
    filled = guesses_in(played.positions[0])
    return Review(
        verdict=verdicts.verdict(played.positions[-1]),
        last_winnable=winnable,
        first_lost=lost,
        losing_move=played.moves[winnable or 0] if exact else None,
        better_move=line[0] if line else None,
        line=line,
        text=f"{_in_words(played, winnable, lost, line)} {peeking_caveat(filled)}".rstrip(),
        filled=filled,
    )


def _in_words(played: Line, winnable: int | None, lost: int | None, line: tuple[Move, ...]) -> str:
    if winnable == len(played.moves):
        return "This game can still be won." if line else "This game is won."
    if lost == 0:
        return "This game could never be won: no move is to blame."
    if winnable is None:
        known = "" if lost is None else f"The game was lost by move {lost} at the latest. "
        return f"{known}Whether it could ever be won is unknown."

    def named(move: Move) -> str:
        words = headline(played.positions[winnable].piles, move)
        return words if move is DRAW else f"{words} ({move})"

    if lost == winnable + 1:
        return (
            f"Move {lost} lost the game: {named(played.moves[winnable])}. "
            f"{named(line[0])} would have kept it alive."
        )
    keeps = f"Before move {winnable + 1} it could be won, starting with {named(line[0])}."
    if lost is None:
        return f"{keeps} After that it is unknown."
    return f"One of moves {winnable + 1} to {lost} lost the game; which is unknown. {keeps}"
