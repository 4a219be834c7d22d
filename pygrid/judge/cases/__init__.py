"""Test inputs for the two contest problems, within each contest's own format and limits.

samegame.py and blockparty.py list the tests, with the small ones first. Only the random tests depend on the
seed, so a bug that another test catches is caught on every run.
"""

from collections.abc import Sequence

from pygrid.judge.cases import blockparty, samegame
from pygrid.judge.cases.common import NamedTest, Rows

TESTS: dict[str, list[NamedTest]] = {"samegame": samegame.TESTS, "blockparty": blockparty.TESTS}


def input_of(problem: str, boards: Sequence[Rows]) -> str:
    """Return the contest input that contains these boards."""
    texts = ["\n".join(rows) + "\n" for rows in boards]
    if problem == "samegame":
        return f"{len(boards)}\n" + "\n".join(texts)
    sizes = [f"{len(rows[0])} {len(rows)}\n" for rows in boards]
    return "".join(size + text for size, text in zip(sizes, texts, strict=True)) + "0 0\n"
