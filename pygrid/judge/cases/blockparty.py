"""The tests for Block Party. A drawing lists a board's rows from the top, separated by spaces."""

from collections.abc import Callable, Iterator

from pygrid.judge.cases.common import NamedTest, Rows, mirrored, random_rows, transposed
from pygrid.rng import Stream
from pygrid.words import N_

LARGEST = 255  # the contest's longest side
SMALL = 30  # a board with this many tiles can be worked through by hand
SYMBOLS = [chr(code) for code in range(ord("!"), ord("~") + 1)]


def _all_views(*drawings: str, transpose: bool = False) -> Callable[[Stream], list[Rows]]:
    """Return a function that gives the drawn boards and their reflections, to test every scan order."""
    boards = [_fill_dots(drawing.split()) for drawing in drawings]
    boards += map(transposed, boards[:] if transpose else [])
    views = [view for rows in boards for view in (rows, mirrored(rows), rows[::-1], mirrored(rows[::-1]))]
    return lambda _: [list(rows) for rows in dict.fromkeys(map(tuple, views))]


def _fill_dots(rows: Rows) -> Rows:
    """Replace the dots with a pattern of other colours in which no neighbours match."""
    return [
        "".join(("YP", "OC")[x % 2][y % 2] if tile == "." else tile for x, tile in enumerate(row))
        for y, row in enumerate(rows)
    ]


def _any_symbol(_: Stream) -> Iterator[Rows]:
    """Yield two boards for each symbol: it stays on the first, and is removed from the second."""
    for symbol in SYMBOLS:
        other = "G" if symbol == "R" else "R"
        yield [other + symbol * 2, symbol + other * 2]
        yield [symbol * 2 + other, symbol * 3]


def _cascading_column(count: int, fuse: str, colors: str) -> str:
    """Return a column, top first. When its `fuse` is removed, each layer in turn forms a chain."""
    below = (colors * count)[:count]
    return "".join(color * 3 for color in below) + fuse + below[::-1]


def _long_cascades(_: Stream) -> Iterator[Rows]:
    """Yield a tall board and a wide board with many waves.

    On the wide board, each column's top tile lands beside the next column's fuse and completes it.
    """
    first = "Y" + _cascading_column(7, "BBBB", "RG")
    pair = ["WB" + _cascading_column(7, "YYY", "PO"), "MY" + _cascading_column(7, "BBB", "RG")]
    yield list(_cascading_column(62, "BBBB", "RG"))
    yield transposed([first, *pair * 22])


def _single_rows(stream: Stream) -> list[Rows]:
    return [["RRRR"], ["RRRGR"], ["RRGGGGRR"], ["GRRRRRG"], random_rows(stream, LARGEST, 1, "RG")]


def small_boards(stream: Stream, count: int = 400) -> Iterator[Rows]:
    for _ in range(count):
        width = 2 + stream.below(6)
        height = max(2, SMALL // width - stream.below(3))
        yield random_rows(stream, width, height, stream.choice(["RG", "RRG", "RGB", "RRGGB", "RGBY"]))


def _larger_boards(stream: Stream) -> Iterator[Rows]:
    for _ in range(20):
        width, height, colors = 1 + stream.below(40), 1 + stream.below(40), 2 + stream.below(5)
        yield random_rows(stream, width, height, "RGBYPO"[:colors])


TESTS = [
    NamedTest("one-tile", N_("A board can be a single tile."), _all_views("R")),
    NamedTest(
        "no-chain",
        N_("Groups of three or fewer stay, and so do tiles that meet only at a corner."),
        _all_views("RRR GGG", "RR RG", "RGR GRG RGR", "RR.. ..RR", "R.RR R..R", "RR .. RR", transpose=True),
    ),
    NamedTest(
        "chain-shapes",
        N_("A group of four or more equal tiles is removed, whatever its shape."),
        _all_views(
            "RRRR ....", "RR. RR.", "RRR R..", "RRR .R.", "RR. .RR", ".R. RRR .R.", "R.R R.R RRR",
            "RRR R.R RRR", "RRRRR ....R RRR.R R...R RRRRR", transpose=True,
        ),
    ),
    NamedTest(
        "chains-together",
        N_("All the chains of a wave go at the same moment, before anything falls."),
        _all_views(
            ".RRRR GGGG.", ".RRRR GGGGG .BBBB", "..RRRR GGGGG.", "R G G G G R R R R", "R G G G G G R R R R",
            "RRRR. ..... .RRRR", "BRGRG BBYBR GBRRR",
        ),
    ),
    NamedTest(
        "falling",
        N_("Tiles fall all the way down, and can form a new group of four or more."),
        _all_views("RR.. GGGG ..RR", "R. G. G. G. GR RR", "RR GG GG RR", "R. GG GG BB BB RR .R"),
    ),
    NamedTest(
        "columns-stay",
        N_("An empty column stays open, and no tile ever moves sideways."),
        _all_views("RGGR RGGR", ".G. .G. RGR RGR", "RRGGGGRR ........", "RGGBB RGG.. RGGR."),
    ),
    NamedTest(
        "full-clear",
        N_("A board can end with no tile left."),
        _all_views("RR RR", "RRGG RRGG", "RGB RGB RGB RGB", "BB RR GG GG RR BB"),
    ),
    NamedTest(
        "letter-case",
        N_("Upper and lower case letters, such as B and b, are different colours."),
        _all_views("bB Bb", "bbB bbB"),
    ),
    NamedTest("any-symbol", N_("Any symbol is a tile, even a dot or a zero."), _any_symbol),
    NamedTest("one-row", N_("A board can be a single row."), _single_rows),
    NamedTest(
        "one-column",
        N_("A board can be a single column."),
        lambda stream: map(transposed, _single_rows(stream)),
    ),
    NamedTest(
        "cascade",
        N_("Removing one group can create the next, in a combo."),
        lambda _: [list(_cascading_column(count, "BBBB", "RG")) for count in range(1, 7)],
    ),
    NamedTest("random-small", N_("Small boards, at random."), small_boards, is_random=True),
    NamedTest("random-larger", N_("Larger boards, at random."), _larger_boards, is_random=True),
    NamedTest(
        "long-cascade",
        N_("A combo goes on until no group of four or more is left, however long that takes."),
        _long_cascades,
    ),
    NamedTest(
        "huge-chain",
        N_("One group can fill the largest board."),
        lambda _: [["R" * LARGEST] * LARGEST],
    ),
    NamedTest(
        "255x255",
        N_("The largest board is 255 by 255."),
        lambda stream: [random_rows(stream, LARGEST, LARGEST, "RGBYPOCMW")],
    ),
]  # fmt: skip
