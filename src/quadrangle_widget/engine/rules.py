"""The rules of a game as one value."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from .errors import NotationError, quoted
from .family import FIRST_GAMES, GAMES, NamedGame
from .rule_checks import check_rules, read_base, read_fill, read_title
from .typed_text import visible


class Naming(NamedTuple):
    """What rules are called: the game that they are or came from, and any title of their own."""

    game: str
    is_house: bool
    title: str = ""


class _Named:
    # Slots, so that `vars` and `dataclasses.asdict` give the rules alone.
    __slots__ = ("_key", "_naming")
    _key: tuple[object, ...]
    _naming: Naming | None


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Rules(_Named):
    """Every rule of one game. The defaults are Quadrangle's.

    packs: 1 or 2.
    columns, depth: how many columns, and how many cards each is dealt.
    reserve: cards in the reserve, of which only the top one shows.
    base: the rank that foundations start from, or "turned" for that of a dealt card.
    bases_placed: every base card starts on its foundation.
    build: columns build down in "suit", in "alternate" colours, or in "any" suit.
    wrap: in the columns a king may go on an ace. Foundations always wrap.
    onto_base: the last rank may go on a base card.
    whole_columns: a column that is one run may move in one piece.
    fill: where a space fills from, in order: "reserve", "waste", "stock". Else it stays open.
    draw: cards turned by a draw.
    redeals: how often the waste may be turned over, or "unlimited".
    take_back: a foundation's top card may return to the columns.
    partial_runs: any run at the top of a column may move in one piece, a whole column too.

    House rules remember the game that they came from, and may have a title. Neither counts when
    rules are compared.

    >>> qw.Rules.named("Corona").replace(columns=10)
    Rules.named('corona').replace(columns=10)
    """

    packs: int = 2
    columns: int = 12
    depth: int = 3
    reserve: int = 0
    base: int | Literal["turned"] = "turned"
    bases_placed: bool = False
    build: Literal["suit", "alternate", "any"] = "suit"
    wrap: bool = True
    onto_base: bool = True
    whole_columns: bool = False
    fill: tuple[str, ...] = ("waste", "stock")
    draw: int = 1
    redeals: int | Literal["unlimited"] = 0
    take_back: bool = False
    # A new rule goes here, last, with a default under which play is as it was without it.
    partial_runs: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "base", read_base(self.base))
        object.__setattr__(self, "fill", read_fill(self.fill))
        check_rules(self)
        object.__setattr__(self, "_key", tuple(values_of(self).values()))
        object.__setattr__(self, "_naming", None)

    @classmethod
    def named(cls, name: str) -> Rules:
        """The rules of a game of the family. Case, spaces and hyphens are ignored."""
        rules = _BY_KEY.get(_key(name)) if isinstance(name, str) else None
        if rules is None:
            raise NotationError(f"{quoted(name)} is not a game: choose from {', '.join(FAMILY)}")
        return rules

    @classmethod
    def names(cls) -> tuple[str, ...]:
        """The names that `named` takes."""
        return tuple(FAMILY)

    def replace(self, /, **changes: Any) -> Rules:
        """These rules with some changed. A combination that makes no sense is refused.

        `title` names house rules, in at most 40 characters. It lapses when a rule changes.

        >>> qw.Rules.named("canfield").replace(draw=1, title="Easy Canfield").title
        'Easy Canfield'
        """
        values = {rule: value for rule, value in changes.items() if rule != "title"}
        _check_names(values)
        rules, (game, _, title) = dataclasses.replace(self, **values), naming_of(self)
        title = read_title(changes.get("title", title if rules == self else None))
        return _name(rules, game, title)

    @property
    def name(self) -> str:
        """The game's name. House rules have that of the game they came from, and "+house"."""
        game, is_house, _ = naming_of(self)
        return game + HOUSE * is_house

    @property
    def title(self) -> str:
        """The name as shown to a player."""
        game, is_house, title = naming_of(self)
        return title or GAMES[game].title + " (house rules)" * is_house

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __getstate__(self) -> dict[str, Any]:
        game, _, title = naming_of(self)
        return {**vars(self), "game": game, "title": title}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from an earlier release has no game, no title, and none of the later rules."""
        Rules.__init__(self, **{rule: state[rule] for rule in state.keys() - {"game", "title"}})
        if "game" in state:
            _name(self, state["game"], state["title"])

    def __repr__(self) -> str:
        game, is_house, title = naming_of(self)
        changes = changes_of(self) | ({"title": title} if title else {})
        listed = ", ".join(f"{rule}={value!r}" for rule, value in changes.items())
        return f"Rules.named({game!r})" + f".replace({listed})" * is_house


HOUSE = "+house"
_DEFAULTS = {rule.name: rule.default for rule in dataclasses.fields(Rules)}
RULE_NAMES = tuple(_DEFAULTS)
# Release 1.0's, which are always stored.
FIRST_RULES = RULE_NAMES[: RULE_NAMES.index("partial_runs")]


def as_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.named(rules)


def values_of(rules: Rules) -> dict[str, Any]:
    """What is stored and compared.

    It leaves out each later rule that is at its default, so that a new rule changes no old key.
    """
    values = vars(rules) | {"whole_columns": rules.whole_columns or rules.partial_runs}
    return {
        rule: value
        for rule, value in values.items()
        if rule in FIRST_RULES or value != _DEFAULTS[rule]
    }


def rules_from(values: dict[str, Any], game: str | None = None, title: object = None) -> Rules:
    """Stored rules, given the game that they came from if that was stored too."""
    _check_names(values)
    rules = Rules(**values)
    return _name(
        rules, naming_of(rules if game is None else Rules.named(game)).game, read_title(title)
    )


def naming_of(rules: Rules) -> Naming:
    return rules._naming or _unaided_naming(rules)  # noqa: SLF001


def origin_of(rules: Rules) -> Rules:
    """The rules of the named game that these are, or came from."""
    return FAMILY[naming_of(rules).game]


def changes_of(rules: Rules) -> dict[str, Any]:
    """The rules that are not those of the game that they came from."""
    return _differences(rules, origin_of(rules))


def nearest_of(rules: Rules, games: Iterable[NamedGame]) -> NamedGame:
    """The first of those that differ from them in the fewest rules."""
    return min(games, key=lambda game: len(_differences(rules, FAMILY[game.name])))


def _check_names(names: Iterable[str]) -> None:
    for name in names:
        if name not in RULE_NAMES:
            known = ", ".join(RULE_NAMES)
            raise NotationError(f"{quoted(name)} is not a rule: choose from {known}")


def _name(rules: Rules, game: str, title: str = "") -> Rules:
    """Name rules that have just been made. Any of the first games is itself, however reached."""
    naming = Naming(game, False) if rules == FAMILY[game] else _unaided_naming(rules)
    if naming.is_house:
        naming = Naming(game, True, title)
    elif title:
        raise NotationError(f"Only house rules take a title: these are {GAMES[naming.game].title}")
    object.__setattr__(rules, "_naming", naming)
    return rules


@lru_cache(maxsize=64)
def _unaided_naming(rules: Rules) -> Naming:
    game = nearest_of(rules, FIRST_GAMES).name
    return Naming(game, rules != FAMILY[game])


def _differences(rules: Rules, other: Rules) -> dict[str, Any]:
    changes = {rule: value for rule, value in vars(rules).items() if value != getattr(other, rule)}
    if rules.partial_runs:  # whole columns then move either way
        changes.pop("whole_columns", None)
    return changes


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", visible(name)).lower().replace("40", "forty")


FAMILY = {name: Rules(**game.rules) for name, game in GAMES.items()}
_BY_KEY = {_key(name): _name(rules, name) for name, rules in FAMILY.items()}
