"""What every test shares: repeatable property tests and the public test data."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# No deadline: how long an example takes depends on the machine, and speed belongs to the benchmarks.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=2000)
settings.register_profile("sample", settings.get_profile("seeded"), max_examples=12)
settings.load_profile("seeded")


@pytest.fixture
def brief(monkeypatch):
    """A tenth of the coach's usual effort, which leaves much for later searches to find."""
    for name, work in {
        "goals.PAR_WORK": 60_000,
        "goals._MAX_GAMES": 8,
        "hints.HINT_WORK": 20_000,
        "verdicts.VERDICT_WORK": 12_000,
        "party.PartyCoach.tile_budget": 8000,
        "lost_clear.QUICK_WORK": 5000,
        "lost_clear.RESULT_WORK": 30_000,
        "lost_clear.REVIEW_WORK": 100_000,
        "losses.TOTAL_WORK": 180_000,
        "losses._SHARED_WORK": 160_000,
    }.items():
        monkeypatch.setattr(f"pygrid.analysis.{name}", work)


@pytest.fixture(scope="session")
def data():
    """The folder of public samples and boards that PYGRID_DATA names."""
    folder = os.environ.get("PYGRID_DATA")
    if not folder:
        pytest.skip("PYGRID_DATA is not set")
    return Path(folder)
