"""What may move, and what a move does."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from .cards import PACK, SUITS, Card, card_of
from .moves import DRAW, Move, Place, move_of
from .piles import Pile, Piles, height_of, ladder
from .rules import Naming, Rules, naming_of

_new_piles = tuple.__new__  # a third of the cost of calling Piles


def broken_rule(rules: Rules, base: int, card: Card, host: Card) -> str | None:
    """The code of the building rule that keeps `card` off `host`, if one does."""
    if rules.build == "suit" and card.suit != host.suit:
        return "wrong-suit"
    if rules.build == "alternate" and card.red == host.red:
        return "wrong-colour"
    if (host.rank - card.rank) % 13 != 1:
        return "wrong-rank"
    if host.rank == 1 and not rules.wrap:
        return "no-wrap"
    if host.rank == base and not rules.onto_base:
        return "onto-base"
    return None


def runs_come_round(rules: Rules) -> bool:
    """Whether a run can go on past its 13th card."""
    return rules.wrap and rules.onto_base


def referee_for(rules: Rules, base: int) -> Referee:
    # A position gets its rules from its referee, and equal rules may go by different names.
    return _referee_for(rules, naming_of(rules), base)


@lru_cache(maxsize=256)
def _referee_for(rules: Rules, _naming: Naming, base: int) -> Referee:
    return Referee(rules, base)


class Referee:
    """One game's rules and base rank, laid out as tables for quick play."""

    def __init__(self, rules: Rules, base: int) -> None:
        self.rules = rules
        self.moves_groups = rules.whole_columns or rules.partial_runs
        # The cards that each card may go on.
        self.hosts: dict[Card, Pile] = {
            card: tuple(
                host
                for host in (card_of(card.rank + 1, suit) for suit in SUITS)
                if not broken_rule(rules, base, card, host)
            )
            for card in PACK
        }
        # Each card's first and last foundation, and the height at which they take it.
        first = {suit: index * rules.packs for index, suit in enumerate(SUITS)}
        lead = card_of(base, "S")
        self._homes = {
            card: (first[card.suit], first[card.suit] + rules.packs - 1, height_of(card, lead))
            for card in PACK
        }
        # Each foundation's cards, bottom to top.
        self._ladders = [ladder(base, suit) for suit in SUITS for _ in range(rules.packs)]
        # Moves from each source: to the foundations at index 0, then to each column.
        targets: list[Place] = ["f", *range(1, rules.columns + 1)]
        self._from_column = [[move_of(source, to) for to in targets] for source in targets[1:]]
        self._from_waste = [move_of("w", to) for to in targets]
        self._from_reserve = [move_of("r", to) for to in targets]

    def can_bank(self, piles: Piles, card: Card) -> bool:
        first, last, height = self._homes[card]
        return piles.heights[first] == height or piles.heights[last] == height

    def can_draw(self, piles: Piles) -> bool:
        return bool(piles.stock) or (bool(piles.waste) and self.can_redeal(piles))

    def can_redeal(self, piles: Piles) -> bool:
        limit = self.rules.redeals
        return limit == "unlimited" or piles.redealt < limit

    def run_length(self, column: Sequence[Card]) -> int:
        """How many cards at the top each lie on a host, with the one that they start on."""
        hosts, length = self.hosts, len(column)
        for above in range(1, length):
            if column[-above - 1] not in hosts[column[-above]]:
                return above
        return length

    def group_sizes(self, column: Sequence[Card]) -> Sequence[int]:
        """Each number of cards, from two up, that may leave this column in one piece."""
        if len(column) < 2 or not self.moves_groups:
            return ()
        fewest = 2 if self.rules.partial_runs else len(column)
        return range(fewest, self.run_length(column) + 1)

    def foundation_tops(self, piles: Piles) -> list[Card]:
        """The distinct cards on top of the foundations."""
        ladders = zip(self._ladders, piles.heights, strict=True)
        return list(dict.fromkeys(cards[height - 1] for cards, height in ladders if height))

    def legal_moves(self, piles: Piles) -> tuple[Move, ...]:
        """Columns left to right, then waste, reserve, groups, cards taken back, and the draw."""
        heights = piles.heights
        showing: dict[Card, list[int]] = {}
        spaces = []
        in_play = []
        for number, column in enumerate(piles.columns, 1):
            if column:
                card = column[-1]
                in_play.append((card, self._from_column[number - 1]))
                if card in showing:
                    showing[card].append(number)
                else:
                    showing[card] = [number]
            else:
                spaces.append(number)
        if piles.waste:
            in_play.append((piles.waste[-1], self._from_waste))
        if piles.reserve:
            in_play.append((piles.reserve[-1], self._from_reserve))

        moves = []
        homes, hosts = self._homes, self.hosts
        for card, to in in_play:
            first, last, height = homes[card]
            if heights[first] == height or heights[last] == height:
                moves.append(to[0])
            for host in hosts[card]:
                if host in showing:
                    for number in showing[host]:
                        moves.append(to[number])
            if spaces:
                moves += [to[number] for number in spaces]

        if self.moves_groups:
            for source, column in enumerate(piles.columns, 1):
                for size in self.group_sizes(column):
                    for number in self._takers(column[-size], showing, spaces):
                        if number != source:
                            moves.append(move_of(source, number, size))
        if self.rules.take_back:
            for card in self.foundation_tops(piles):
                moves += [move_of("f", n, 1, card) for n in self._takers(card, showing, spaces)]
        if piles.stock or self.can_draw(piles):
            moves.append(DRAW)
        return tuple(moves)

    def _takers(self, card: Card, showing: dict[Card, list[int]], spaces: list[int]) -> list[int]:
        return [number for host in self.hosts[card] for number in showing.get(host, ())] + spaces

    def apply(self, piles: Piles, move: Move) -> Piles:
        """The piles after a legal move and its fill. Legality is not checked here."""
        moved = self.carry(piles, move)
        return self.settle(moved) if self.rules.fill and not all(moved.columns) else moved

    def carry(self, piles: Piles, move: Move) -> Piles:
        """The piles after a legal move, before any fill."""
        columns, heights, waste, stock, reserve, base, redealt = piles
        if move is DRAW:
            if stock:
                count = self.rules.draw
                waste, stock = waste + stock[:count], stock[count:]
            else:
                waste, stock = (), waste
                redealt = 1 if self.rules.redeals == "unlimited" else redealt + 1
            return _new_piles(Piles, (columns, heights, waste, stock, reserve, base, redealt))

        laid = list(columns)
        source, target = move.source, move.target
        if isinstance(source, int):
            column = laid[source - 1]
            cards, laid[source - 1] = column[-move.size :], column[: -move.size]
        elif move.card:
            cards = (move.card,)
            first, last, height = self._homes[move.card]
            slot = last if heights[last] == height + 1 else first
            heights = (*heights[:slot], height, *heights[slot + 1 :])
        elif source == "w":
            cards, waste = waste[-1:], waste[:-1]
        else:
            cards, reserve = reserve[-1:], reserve[:-1]

        if isinstance(target, int):
            laid[target - 1] += cards
        else:
            first, last, height = self._homes[cards[0]]
            slot = first if heights[first] == height else last
            heights = (*heights[:slot], height + 1, *heights[slot + 1 :])
        return _new_piles(Piles, (tuple(laid), heights, waste, stock, reserve, base, redealt))

    def fill_source(self, piles: Piles) -> str | None:
        """The pile that would fill a space now: "reserve", "waste", "stock", or None."""
        for source in self.rules.fill:
            if getattr(piles, source):
                return source
        return None

    def settle(self, piles: Piles) -> Piles:
        """Make the forced fills, left to right."""
        while () in piles.columns and (source := self.fill_source(piles)):
            columns, heights, waste, stock, reserve, base, redealt = piles
            if source == "waste":
                card, waste = waste[-1:], waste[:-1]
            elif source == "stock":
                card, stock = stock[:1], stock[1:]
            else:
                card, reserve = reserve[-1:], reserve[:-1]
            space = columns.index(())
            columns = (*columns[:space], card, *columns[space + 1 :])
            piles = _new_piles(Piles, (columns, heights, waste, stock, reserve, base, redealt))
        return piles


def pile_at(piles: Piles, place: Place) -> Pile:
    """The column, waste or reserve that a move's end names."""
    if isinstance(place, int):
        return piles.columns[place - 1]
    return piles.waste if place == "w" else piles.reserve


def moved_cards(piles: Piles, move: Move) -> Pile:
    """The cards that a move other than a draw picks up, bottom first."""
    return (move.card,) if move.card else pile_at(piles, move.source)[-move.size :]
