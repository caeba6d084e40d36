import pytest

from quadrangle_widget.search.advice import ranking
from quadrangle_widget.search.evaluation import odds


@pytest.fixture(autouse=True)
def _nothing_remembered():
    """Or a back end would be credited with the answers of another."""
    ranking.ranking_of.cache_clear()
    odds._look_ahead.cache_clear()
