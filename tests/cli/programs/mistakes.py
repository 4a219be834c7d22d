"""Plausible wrong programs. Each is made by replacing one passage in a correct program from this folder."""

from pathlib import Path

FALL = "        gone = {cell for chain in chains for cell in chain}\n"
WAVES = "while chains :="
COUNT = "    return sum(map(len, columns))"
CLOSE = "columns = [column for column in columns if column]"
LARGEST = "max(groups(columns), key=len, default=[])"

MISTAKES = {
    "blockparty": {
        "falls after each chain": ("for chain in chains for", "for chain in chains[:1] for"),
        "takes the last chain first": ("for chain in chains for", "for chain in chains[-1:] for"),
        "takes the largest chain first": (FALL, "        gone = max(chains, key=len)\n"),
        "runs one wave": (WAVES, "if chains :="),
        "stops after five waves": (WAVES, f"waves = [1] * 5\n    {WAVES} waves and waves.pop() and"),
        "takes threes": (">= 4", ">= 3"),
        "leaves fours": (">= 4", "> 4"),
        "joins corners": ("(a, b + 1):", "(a, b + 1), (a + 1, b + 1), (a + 1, b - 1):"),
        "looks only right and up": ("(a - 1, b), (a + 1, b), (a, b - 1),", "(a + 1, b),"),
        "wraps round the edge": ("(a - 1, b),", "((a - 1) % len(columns), b),"),
        "closes columns": ("columns)]\n" + COUNT, f"columns)]\n        {CLOSE}\n{COUNT}"),
        "falls upwards": ("reversed(rows)", "rows"),
        "ignores case": ("read()", "read().upper()"),
        "takes a dot for a gap": ("list(column) for", "[t for t in column if t != '.'] for"),
        "takes a zero for a gap": (COUNT, "    return sum(t != '0' for column in columns for t in column)"),
        "reads height first": ("size[1]", "size[0]"),
    },
    "samegame": {
        "takes the last of equals": (LARGEST, "max([*groups(columns)][::-1], key=len, default=[])"),
        "takes the lowest of equals": ("key=len", "key=lambda g: (len(g), -min(g)[1])"),
        "takes the highest of equals": ("key=len", "key=lambda g: (len(g), -min(g)[0], min(g)[1])"),
        "takes equals by colour": ("key=len", "key=lambda g: (len(g), columns[g[0][0]][g[0][1]])"),
        "names the lowest tile": ("min(group),", "min(group, key=lambda cell: cell[::-1]),"),
        "leaves pairs": (">= 2", "> 2"),
        "takes single tiles": (">= 2", ">= 1"),
        "leaves columns open": (CLOSE, "pass"),
        "closes one column a move": (CLOSE, "[] in columns and columns.remove([])"),
        "closes to the right": (CLOSE, "columns.sort(key=bool)"),
        "forgets the bonus": ("score + 1000", "score"),
        "pays the bonus for one tile left": ("score if left", "score if left > 1"),
        "keeps the score": ("score = move = 0", "score, move = score if game else 0, 0"),
        "says 1 ball": ("{left} balls", "{left} ball{'s' * (left != 1)}"),
    },
}


def source(problem, mistake=None):
    """Return the source code of the problem's correct program, with the named mistake if one is given."""
    text = (Path(__file__).parent / f"{problem}.py").read_text()
    if mistake:
        right, wrong = MISTAKES[problem][mistake]
        assert text.count(right) == 1
        text = text.replace(right, wrong)
    return text
