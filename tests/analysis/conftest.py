import pytest


@pytest.fixture
def forbid_search(monkeypatch):
    """Return a function that makes every later search fail the test."""
    return lambda: monkeypatch.delattr("pygrid.analysis.line_cache.search")
