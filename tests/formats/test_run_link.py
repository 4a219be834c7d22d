"""Links to runs of Rush."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pygrid.board import Cell
from pygrid.errors import MalformedError, NewerVersionError, PygridError
from pygrid.formats.digits import BASE62, DigitWriter, to_base62
from pygrid.formats.link import RUN, read_link, seal
from pygrid.formats.run_link import RunAttempt, RunRecord, read_run, write_run
from pygrid.games.rules import Swap

CELLS = st.builds(Cell, st.integers(1, 8), st.integers(1, 8))
RECORD = RunRecord("samegame", "2027-01-02", RunAttempt(((Cell(1, 1), Cell(1, 2)), ()), "Ana"))


def records(game, moves):
    attempts = st.builds(
        RunAttempt,
        st.lists(st.lists(moves, max_size=4).map(tuple), min_size=1, max_size=5).map(tuple),
        st.sampled_from(["", "Ana", "小林"]),
    )
    return st.builds(
        RunRecord, st.just(game), st.sampled_from(["a1", "2027-01-02"]), attempts, st.none() | attempts
    )


@given(records("samegame", CELLS) | records("blockparty", st.builds(Swap, CELLS, CELLS)))
def test_a_run_reads_back_from_a_message(record):
    assert read_run(f"Can you beat that?\nhttps://example.org/{write_run(record)} Good luck!") == record


def test_the_layout_of_a_link_never_changes():
    assert write_run(RECORD) == "#R00O6YFu9NSsJ0VMhTYy1ZpMApBw1vprJU"


@given(st.text(BASE62, min_size=1, max_size=60))
def test_any_body_is_read_or_refused(body):
    try:
        record = read_run(seal(body, RUN))
    except PygridError:
        return
    assert read_run(write_run(record)) == record


def test_a_link_of_the_other_kind_is_refused_by_name():
    with pytest.raises(MalformedError, match="is a run of Rush"):
        read_link(write_run(RECORD))
    with pytest.raises(MalformedError, match="doesn't hold a run"):
        read_run(seal("1"))
    with pytest.raises(MalformedError, match="cut short"):
        read_run(write_run(RECORD)[:-4])


def test_a_run_of_an_unknown_game_asks_for_an_update():
    out = DigitWriter()
    out.number(2)
    with pytest.raises(NewerVersionError):
        read_run(seal(to_base62(out.value()), RUN))
