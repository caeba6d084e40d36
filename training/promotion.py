"""A network's way into the package: a match against a commit, and then a calibration.

The games of the match serve for the calibration too, which changes no move.
"""

from collections.abc import Sequence
from pathlib import Path

from quadrangle_widget.engine.rules import FAMILY, Rules
from quadrangle_widget.kernel import weight_files
from quadrangle_widget.kernel.core.network import Network
from quadrangle_widget.kernel.weight_files import NETWORKS, Weights

from . import calibration, players
from .curriculum import sample_of, seen_variants, spread_over
from .hint_games import Deal, Played
from .match import Match
from .runs import PACKAGE, Run, TrainingError, write_whole

# Far above the deals that are measured or rated. Each candidate has a range of its own above it.
FIRST_DEAL, DEALS_FOR_EACH = 2_000_001, 100_000


class Trial:
    """Of the working tree with this network. `percent` scales the number of its deals."""

    def __init__(
        self, run: Run, network: Network, percent: int, first: int | None, workers: int
    ) -> None:
        self._run, self._network, self._percent, self._workers = run, network, percent, workers
        self._kept = run.folder / "games"
        with self._player() as player:
            own_range = int(player.digest(run.network)[:8], 16)
        self._first = first or FIRST_DEAL + DEALS_FOR_EACH * own_range

    def match(self, commit: str) -> Match:
        groups, varied = dict[str, list[Deal]](), list[Deal]()
        for game in NETWORKS[self._run.network]:
            most = self._scaled(sample_of(game).in_a_match)
            groups[game] = self._of_the_game(game)[:most]
            varied += self._of_variants(game)[:most]
        groups["near variants"] = varied
        with players.at_commit(commit, self._kept) as old, self._player() as new:
            results = {
                name: [*zip(self._play(new, deals), self._play(old, deals), strict=True)]
                for name, deals in groups.items()
            }
        return Match(results)

    def ship(self, *, only_variants: bool = False) -> Path:
        """With `only_variants`, the named games keep the chances that are shipped."""
        name = self._run.network
        own, of_variants = dict(weight_files.shipped(name).calibration if only_variants else {}), []
        if only_variants and (missing := [game for game in NETWORKS[name] if game not in own]):
            raise TrainingError(f"{missing[0]} has no chances to keep, so leave out --variants")
        with self._player() as player:
            for game in NETWORKS[name]:
                varied = self._games(player, self._of_variants(game))
                of_variants += varied
                if not only_variants:
                    deals = self._of_the_game(game) + self._careless(game)
                    own[game] = calibration.fit(self._games(player, deals) + varied)
        fitted = calibration.fit_variants(own, of_variants)
        file = PACKAGE / f"kernel/weights/{name}.bin"
        write_whole(file, weight_files.encode(name, Weights(self._network, fitted)))
        return file

    def _player(self) -> players.Opened:
        return players.of_today({self._run.network: Weights(self._network, {})}, self._kept)

    def _play(self, player: players.Player, deals: Sequence[Deal]) -> list[Played]:
        return player.play(self._run.network, deals, self._workers)

    def _games(self, player: players.Player, deals: Sequence[Deal]) -> list[tuple[Deal, Played]]:
        return [*zip(deals, self._play(player, deals), strict=True)]

    def _of_the_game(self, game: str) -> list[Deal]:
        return self._deals([FAMILY[game]], sample_of(game).deals, 0)

    def _of_variants(self, game: str) -> list[Deal]:
        return self._deals(seen_variants(game), sample_of(game).of_variants, 1)

    def _careless(self, game: str) -> list[Deal]:
        deals = self._deals([FAMILY[game]], sample_of(game).careless, 2)
        return [deal._replace(is_careless=True) for deal in deals]

    def _deals(self, rules: list[Rules], usual: int, third: int) -> list[Deal]:
        first = self._first + third * DEALS_FOR_EACH // 3
        return spread_over(rules, range(first, first + self._scaled(usual)))

    def _scaled(self, usual: int) -> int:
        return max(usual * self._percent // 100, 1)
