"""The public names of `import pygrid`, and the examples in its manual."""

import doctest
import io
import pkgutil
import re
import sys
from datetime import date, datetime
from pathlib import Path

import pytest

import pygrid
from pygrid.library import solving
from pygrid.search.results import SearchResult

ROOT = Path(__file__).parent.parent
MANUAL = (ROOT / "docs/programs/library.md").read_text(encoding="utf-8")
NEEDS_PROCESSES = pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide can't start a process")


@pytest.mark.parametrize("name", ["docs/programs/library.md", "README.md", "pygrid/__init__.py"])
def test_the_examples_run(name):
    if not (ROOT / name).exists():
        pytest.skip(f"there is no {name}")
    text = (ROOT / name).read_text(encoding="utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried
    assert not failed


def test_every_public_name_exists_and_is_documented():
    for name in pygrid.__all__:
        assert getattr(pygrid, name)
        assert re.search(rf"`{name}\b", MANUAL), name
    assert not hasattr(pygrid, "read_link")


def test_no_submodule_can_shadow_a_public_name():
    assert not {module.name for module in pkgutil.iter_modules(pygrid.__path__)} & set(pygrid.__all__)


def test_the_documented_attributes_exist():
    game = pygrid.read("RR")
    for thing in game, game.board, pygrid.solve(game):
        table = re.search(
            rf"\| `{type(thing).__name__}`[^\n]*\n\|---\|---\|\n(.*?)(\n\n|\Z)", MANUAL, re.DOTALL
        )
        names = [name for row in table[1].splitlines() for name in re.findall(r"`(\w+)\b", row.split("|")[1])]
        assert names
        assert [name for name in names if not hasattr(thing, name)] == []


def test_read_takes_text_bytes_files_and_paths(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("RG\nRB\n", encoding="utf-16")
    for source in "RG\nRB", ["RG", "RB"], ("RG\n", "RB\n"), b"RG\nRB", io.BytesIO(b"RG\nRB"), path:
        assert pygrid.read(source).board.rows() == ["RG", "RB"]


def test_a_name_or_a_text_file_is_not_taken_for_a_board():
    for name in "board.txt", "board.in", "BOARD.TXT", "text.txt", "my.puz", r"C:\boards\a.txt":
        with pytest.raises(pygrid.MalformedError, match="looks like a file's name"):
            pygrid.read(name)
    for row in "RG.GB", "ab.ba", "12.21", "AB.CD\n":
        assert pygrid.read(row).board.remaining == 4
    with pytest.raises(TypeError, match="binary mode"):
        pygrid.read(io.StringIO("RR"))


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("each line", lambda game: pygrid.run_judge("samegame", [["R", "G"]])),
        ("each cell", lambda game: pygrid.read([[b"R", b"G"]])),
        ("source", lambda game: pygrid.read(None)),
        ("source", lambda game: pygrid.run_judge("samegame", 5)),
        ("problem", lambda game: pygrid.run_judge(758, "0")),
        ("rules", lambda game: pygrid.read("RR", rules=5)),
        ("rules", lambda game: pygrid.new(rules=[5])),
        ("swaps", lambda game: pygrid.read("RRG", "blockparty", swaps=2.5)),
        ("size", lambda game: pygrid.new(size="8x8")),
        ("size", lambda game: pygrid.new(size=(5, 5, 5))),
        ("width", lambda game: pygrid.new(size=(5.0, 5))),
        ("colors", lambda game: pygrid.new(colors="3")),
        ("grade", lambda game: pygrid.new("blockparty", grade="2")),
        ("preset", lambda game: pygrid.new(preset=3)),
        ("day", lambda game: pygrid.daily(day=20260131)),
        ("number", lambda game: pygrid.level("3")),
        ("game", lambda game: pygrid.write("RR")),
        ("form", lambda game: pygrid.write(game, 5)),
        ("game", lambda game: pygrid.solve(game.board)),
        ("goal", lambda game: pygrid.solve(game, goal=1000)),
        ("seconds", lambda game: pygrid.solve(game, seconds="1")),
        ("work", lambda game: pygrid.solve(game, work="1")),
        ("jobs", lambda game: pygrid.solve(game, jobs=2.0)),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(name, call):
    with pytest.raises(TypeError, match=f"^{name} must be"):
        call(pygrid.read("RRG"))


def test_a_seed_repeats_a_deal_and_none_does_not():
    seeded = [pygrid.new(preset="Mini", seed=seed).board for seed in (7, "7", 8)]
    assert seeded[0] == seeded[1] != seeded[2]
    assert pygrid.new("party").board != pygrid.new("party").board


def test_dailies_and_levels():
    assert (
        pygrid.daily("party", datetime(2026, 1, 31, 23)).link()
        == pygrid.daily("party", "2026-01-31").link()
        == pygrid.daily("party", date(2026, 1, 31)).link()
    )
    assert pygrid.solve(pygrid.level(1), goal="clear", work=1_000_000).game.is_cleared()


def test_solving_goes_on_from_the_moves_played_and_leaves_the_game_alone():
    game = pygrid.read("RRGGGRRBB")
    game.play((1, 8))
    solution = pygrid.solve(game)
    assert (len(game.moves), solution.score, solution.optimal, solution.clearable) == (1, 1005, True, True)
    assert solution.game.moves == game.moves + solution.moves


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=NEEDS_PROCESSES)])
def test_optimal_means_that_no_line_scores_more_whatever_the_goal(jobs):
    game = pygrid.new(preset="mini", seed="picnic")
    quick, best = (pygrid.solve(game, goal=goal, work=2_000_000, jobs=jobs) for goal in ("clear", "score"))
    assert quick.game.is_cleared()
    assert quick.score < best.score
    assert (quick.optimal, best.optimal) == (False, True)


def test_a_solution_names_its_moves_as_legal_moves_does(monkeypatch):
    def by_any_tile(*_, **__):
        yield SearchResult((pygrid.Cell(1, 2),), 1000, True, True, True, True, 1)

    monkeypatch.setattr(solving, "search_in_parallel", by_any_tile)
    game = pygrid.read("RR")
    assert pygrid.solve(game).moves == tuple(game.legal_moves())


def test_a_solution_is_frozen_and_can_gain_fields():
    solution = pygrid.solve(pygrid.read("RR"))
    assert not isinstance(solution, tuple)
    with pytest.raises(AttributeError):
        solution.optimal = False


def test_a_game_tells_its_rules():
    rules = pygrid.read("RG", "blockparty", rules="chain3", swaps=2).rules
    assert (rules.name, rules.variants, rules.swaps) == ("blockparty", ("chain3",), 2)


def test_a_board_is_written_as_its_game_is():
    game = pygrid.read("RRG")
    for form in "text", "tatham", "svg":
        assert pygrid.write(game.board, form) == pygrid.write(game, form)
    assert game.board.rows("color") == ["RRG"]
    with pytest.raises(pygrid.MalformedError, match="no layer 'shapes'"):
        game.board.rows("shapes")
    assert str(pygrid.read("RG\n\nSS", "blockparty")) == "RG\n\nSS"


def test_progress_can_stop_a_search():
    scores = []
    solution = pygrid.solve(
        pygrid.new("party", seed=1),
        seconds=1000,
        progress=lambda best: scores.append(best) or len(scores) == 3,
    )
    assert len(scores) == 3
    assert solution.score == scores[-1]


def test_an_answer_that_does_not_replay_is_never_given(monkeypatch):
    def overstating_search(*_, **__):
        yield SearchResult((pygrid.Cell(1, 1),), 5000, True, True, True, True, 1)

    monkeypatch.setattr(solving, "search_in_parallel", overstating_search)
    with pytest.raises(AssertionError, match="claimed 5000"):
        pygrid.solve(pygrid.read("RR"))


@pytest.mark.parametrize(
    "options",
    [{"seconds": 0}, {"seconds": float("nan")}, {"work": -1}, {"jobs": 0}, {"jobs": 10**6}, {"goal": "win"}],
)
def test_a_search_that_makes_no_sense_is_refused(options):
    with pytest.raises(pygrid.MalformedError):
        pygrid.solve(pygrid.read("RR"), **options)


def test_run_judge():
    assert pygrid.run_judge("blockparty", "5 1\nAAAAB\n0 0\n") == "1: 1\n"


def test_games_and_boards_draw_themselves():
    game = pygrid.read("RRG")
    assert game._repr_svg_() == game.board._repr_svg_() == pygrid.write(game, "svg")
    game.play((1, 1))
    assert "<desc>G..</desc>" in game._repr_svg_()
