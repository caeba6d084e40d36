"""Completing a real table, of which the cards that show and the hidden piles' sizes are known."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine.cards import Card
from ..engine.errors import counted
from ..engine.piles import Piles
from ..engine.rules import Rules
from .sketch import Sketch


def with_sizes(
    rules: Rules, piles: Piles, sketch: Sketch, guesses: list[Card], faults: list[str]
) -> Piles:
    """What neither the stock nor the reserve has room for lies under the waste's named cards."""
    if unnamed := [str(n) for n in range(1, rules.columns + 1) if n not in sketch.columns]:
        needs = "a real table needs every column, with - for a space"
        faults.append(f"{columns_are(unnamed)} not given: {needs}")
    if rules.reserve and sketch.reserve is None and sketch.reserve_size != 0:
        faults.append("The reserve is not given: name its top card, or write - if it is empty")
    if faults:
        return piles
    to_stock = None if sketch.stock_size is None else sketch.stock_size - len(piles.stock)
    if sketch.reserve_size is not None:
        to_reserve = sketch.reserve_size - len(piles.reserve)
    elif not piles.reserve:
        to_reserve = 0
    else:
        to_reserve = max(len(guesses) - (to_stock or 0), 0)
        if piles.waste and to_reserve:
            faults.append("The reserve's size is missing: count its cards, the top one too")
            return piles
    to_stock = max(len(guesses) - to_reserve, 0) if to_stock is None else to_stock
    faults += _wrong_sizes(rules, piles, to_stock, to_reserve, len(guesses))
    return piles._replace(
        stock=(*piles.stock, *guesses[:to_stock]),
        reserve=(*guesses[to_stock : to_stock + to_reserve], *piles.reserve),
        waste=(*guesses[to_stock + to_reserve :], *piles.waste),
    )


def _wrong_sizes(
    rules: Rules, piles: Piles, to_stock: int, to_reserve: int, unnamed: int
) -> Iterator[str]:
    hidden = "the stock and the reserve" if to_reserve else "the stock"
    over = unnamed - to_stock - to_reserve
    if min(to_stock, to_reserve) < 0:
        yield f"More cards are named in the {'stock' if to_stock < 0 else 'reserve'} than its size"
    elif to_reserve and not piles.reserve:
        yield "The reserve's top card is missing"
    elif len(piles.reserve) + to_reserve > rules.reserve:
        yield f"{reserve_limit(rules)}, and this one would have {len(piles.reserve) + to_reserve}"
    elif over < 0:
        yield f"That is {counted(-over, 'card')} too many: only {unnamed} are left for {hidden}"
    elif over and not piles.waste:
        yield (
            f"That is {counted(over, 'card')} too few: {unnamed} are left for {hidden}, "
            "and the waste is empty"
        )
    elif to_stock and piles.redealt:
        yield "After a redeal the stock has been seen: name its cards, in drawing order"


def columns_are(numbers: list[str]) -> str:
    return f"Column {numbers[0]} is" if len(numbers) == 1 else f"Columns {', '.join(numbers)} are"


def reserve_limit(rules: Rules) -> str:
    holds = f"a reserve of {rules.reserve} cards at most" if rules.reserve else "no reserve"
    return f"{rules.title} has {holds}"
