"""Tests of the benchmark runner: comparing with another commit, and failing when a limit is missed."""

import shutil
import subprocess
import sys

import pytest

from benchmarks import __main__ as runner
from benchmarks.figures import MISSED, Figure, comparison, publish
from tools import toolchain
from tools.toolchain import ROOT, BuildError, run

BENCHMARK = """
import sys
from benchmarks.figures import Figure, publish
from pygrid import score
if __name__ == "__main__":
    sys.exit(publish([Figure("score", score(), at_least=int(sys.argv[1]))]))
"""


@pytest.fixture
def bench(tmp_path):
    """Return a function that runs a toy benchmark in a new repository, whose only commit lacks it."""

    def bench(*arguments, committed="score = lambda: 40", working="score = lambda: 60"):
        (package := tmp_path / "pygrid").mkdir()
        (package / "__init__.py").write_text(committed)
        run("git", "init", cwd=tmp_path)
        run("git", "add", ".", cwd=tmp_path)
        run("git", "-c", "user.name=test", "-c", "user.email=t@example.org", "commit", "-mAll", cwd=tmp_path)
        (package / "__init__.py").write_text(working)
        shutil.copy(ROOT / "pygrid/browser.py", package)
        for folder in "benchmarks", "tools":
            shutil.copytree(ROOT / folder, tmp_path / folder)
        (tmp_path / "benchmarks/scale.py").write_text(BENCHMARK)
        command = [sys.executable, "-m", "benchmarks", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return bench


def test_both_trees_are_measured_but_only_this_one_must_meet_the_limit(bench):
    process = bench("--against", "HEAD", "scale 50")
    assert process.returncode == 0
    assert " ".join(process.stdout.split()).endswith("this tree HEAD ratio score 60 40 1.50 at least 50: met")


@pytest.mark.parametrize("against", [[], ["--against", "HEAD"]], ids=["alone", "against"])
def test_a_missed_limit_fails_after_the_other_benchmarks_have_run(bench, against):
    process = bench("scale 61", "scale 60", *against)
    assert process.returncode == 1
    assert "at least 61: MISSED" in process.stderr
    assert "at least 60: met" in process.stdout


def test_a_benchmark_that_the_other_commit_cannot_run_is_reported_and_run_here(bench):
    process = bench("--against", "HEAD", "scale 50", committed="")
    assert process.returncode == 0
    assert "can't be measured on HEAD: ImportError: cannot import name 'score'" in process.stdout
    assert "at least 50: met" in process.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["scale 50"], "scale failed on this tree"),
        (["scales"], "no benchmark called scales"),
        (["--against", "nowhere"], "There is no commit called nowhere"),
    ],
)
def test_a_run_that_measures_nothing_fails(bench, arguments, cause):
    process = bench(*arguments, working="score = lambda: 1 / 0")
    assert process.returncode == 1
    assert cause in process.stderr


@pytest.mark.parametrize(("value", "status"), [(-1, MISSED), (0, 0), (2, 0), (2.1, MISSED)])
def test_a_benchmark_run_by_itself_returns_an_exit_status(value, status):
    assert publish([Figure("bound", value, at_least=0, at_most=2), Figure("free", value)]) == status


def test_figures_are_paired_by_name_and_then_in_order():
    ours = [Figure("new", 1), Figure("twice", 2), Figure("twice", 3), Figure("none", 4)]
    theirs = [Figure("none", 0), Figure("twice", 4), Figure("twice", 1)]
    _, *rows = (" ".join(row.split()) for row in comparison(ours, theirs, "old"))
    assert rows == ["new 1", "twice 2 4 0.50", "twice 3 1 3.00", "none 4 0"]


def test_the_first_release_has_everything_that_the_benchmarks_import(tmp_path, monkeypatch):
    monkeypatch.setattr(toolchain, "CACHE", tmp_path)
    try:
        release = runner.unpack_commit("7ca5444")
    except (BuildError, FileNotFoundError):
        pytest.skip("this checkout has no history")
    for name in "startup", "response", "solver", "judges", "deals", "scale":
        assert not runner.import_error(release, name)
