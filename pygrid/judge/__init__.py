"""The judges for the two contest problems. They read a contest's input and produce its exact output.

docs/programs/teaching.md states the problems. Start with samegame.py or blockparty.py, which parse the input
(through reader.py) and format the answers. The games themselves are played by greedy.py and bitboard.py. The
other modules help to test someone's own program: cases/ has test inputs, compare.py finds the first wrong
line, and steps.py and trace.py show how an answer came about.
"""

from collections.abc import Iterator

from pygrid.errors import MalformedError
from pygrid.formats.lines import Source, quoted
from pygrid.judge import blockparty, samegame

PROBLEMS = {"samegame": samegame.answers, "blockparty": blockparty.answers}


def judge(problem: str, source: Source) -> Iterator[str]:
    """Yield the output for `samegame` (UVa 758) or `blockparty` (Sicily 13061), one case at a time.

    `source` is text, bytes or a binary file, and is read as a stream. If a case is malformed, the cases
    before it are answered, and then MalformedError is raised.
    """
    if problem not in PROBLEMS:
        raise MalformedError(f"there is no judge {quoted(problem)}: choose from {', '.join(PROBLEMS)}")
    return PROBLEMS[problem](source)
