"""A swap with many waves is replayed in slices, and the page is told the replay's progress."""

import pytest

from pygrid.cache import LruCache
from pygrid.games.events import Removed
from pygrid.play import Game, finish, replay_record
from pygrid.rng import HundredStreams, Stream
from pygrid.session import jobs, replays
from tests.api_client import Tab, ask
from tests.parties import any_party


def cascading_party():
    """Return a finished Party of four swaps, with so few colours that its cascades are long."""
    game = any_party("waves", size=(12, 12), colors=3, swaps=4, rules="chain3")
    while not game.is_over():
        game.play(next(move for move in game.legal_moves() if game.rules.first_wave_size(game.board, move)))
    return game


def test_a_swap_pauses_after_each_wave_and_changes_the_game_only_at_its_end():
    played = cascading_party().after(1)
    waves = sum(isinstance(event, Removed) for event in played.events)
    assert waves > 5
    game = Game(played.puzzle)
    seen = [game.moves for _ in game.play_with_pauses(played.moves[0])]
    assert seen == [()] * (waves + 1)
    assert (game.position, game.events) == (played.position, played.events)


def test_a_replay_counts_the_rivals_moves_in_its_progress():
    game = cascading_party()
    record = game.record._replace(rival=game.attempt)
    fractions, again = list(replay_record(record)), finish(replay_record(record))
    assert again.score == again.rival.score == game.score
    assert fractions == sorted(fractions)
    assert set(fractions) == {moves / 8 for moves in range(8)}


def test_opening_a_link_or_a_saved_game_reports_its_progress(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE_SECONDS", -1)
    tab, link = Tab(), cascading_party().link()
    context = {
        "today": "2026-03-30",
        "now": 1,
        "elapsed": 0,
        "id": "a",
        "seed": "s",
        "name": "",
        "portrait": True,
    }
    for address in link, "":
        monkeypatch.setattr(replays, "_cache", LruCache(4))
        updates = []
        ask(
            "session.act",
            tab.store,
            updates,
            tab=None,
            action={"do": "open", "address": address},
            context=context,
        )
        assert {progress["done"] for progress in updates} == {0, 0.25, 0.5, 0.75}


@pytest.mark.parametrize("hundreds", [0, 1, 9, 10, 1234])
def test_a_hundred_streams_draw_as_each_would_alone(hundreds):
    together = HundredStreams("seed", 3, hundreds=hundreds)
    alone = [Stream("seed", 3, 100 * hundreds + number) for number in range(100)]
    for limit in 256, 5, 1, 256:
        assert list(together.below(limit)) == [stream.below(limit) for stream in alone]
