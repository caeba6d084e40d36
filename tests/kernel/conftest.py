import pytest
from tables import forget_advice


@pytest.fixture(autouse=True)
def _nothing_remembered():
    """Or a back end would be credited with the answers of another."""
    forget_advice()
    yield
    forget_advice()
