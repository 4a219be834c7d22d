"""Block Party's tests. A board is drawn as its rows with spaces between them, top first."""

from collections.abc import Callable, Iterator

from pygrid.judge.cases.common import NamedTest, Rows, mirrored, random_rows, transposed
from pygrid.rng import Stream
from pygrid.words import N_

LARGEST = 255  # the contest's longest side
SMALL = 30  # tiles: few enough to work through by hand
SYMBOLS = [chr(code) for code in range(ord("!"), ord("~") + 1)]


def _drawn(*drawings: str, turning: bool = False) -> Callable[[Stream], list[Rows]]:
    """Each board and its reflections, so that no order of scanning is spared. A dot joins nothing."""
    boards = [_filled(drawing.split()) for drawing in drawings]
    boards += map(transposed, boards[:] if turning else [])
    views = [view for rows in boards for way in (rows, rows[::-1]) for view in (way, mirrored(way))]
    return lambda _: [list(rows) for rows in dict.fromkeys(map(tuple, views))]


def _filled(rows: Rows) -> Rows:
    return [
        "".join(("YP", "OC")[x % 2][y % 2] if tile == "." else tile for x, tile in enumerate(row))
        for y, row in enumerate(rows)
    ]


def _any_symbol(_: Stream) -> Iterator[Rows]:
    """Each symbol stays on one board, and goes on another."""
    for symbol in SYMBOLS:
        other = "G" if symbol == "R" else "R"
        yield [other + symbol * 2, symbol + other * 2]
        yield [symbol * 2 + other, symbol * 3]


def _layers(count: int, fuse: str, colors: str) -> str:
    """A column, top first. When its fuse goes, each layer in turn closes into a chain of four."""
    below = (colors * count)[:count]
    return "".join(color * 3 for color in below) + fuse + below[::-1]


def _long_cascades(_: Stream) -> Iterator[Rows]:
    """On the wide board, each column's top tile comes down beside the next one's fuse, and lights it."""
    first = "Y" + _layers(7, "BBBB", "RG")
    pair = ["WB" + _layers(7, "YYY", "PO"), "MY" + _layers(7, "BBB", "RG")]
    yield list(_layers(62, "BBBB", "RG"))
    yield transposed([first, *pair * 22])


def _lines(stream: Stream) -> list[Rows]:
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
    NamedTest("one-tile", N_("A board can be a single tile."), _drawn("R")),
    NamedTest(
        "no-chain",
        N_("Groups of three or fewer stay, and so do tiles that meet only at a corner."),
        _drawn("RRR GGG", "RR RG", "RGR GRG RGR", "RR.. ..RR", "R.RR R..R", "RR .. RR", turning=True),
    ),
    NamedTest(
        "chain-shapes",
        N_("Four or more equal tiles that touch are a chain, whatever its shape."),
        _drawn(
            "RRRR ....", "RR. RR.", "RRR R..", "RRR .R.", "RR. .RR", ".R. RRR .R.", "R.R R.R RRR",
            "RRR R.R RRR", "RRRRR ....R RRR.R R...R RRRRR", turning=True,
        ),
    ),
    NamedTest(
        "chains-together",
        N_("All the chains of a wave go at the same moment, before anything falls."),
        _drawn(
            ".RRRR GGGG.", ".RRRR GGGGG .BBBB", "..RRRR GGGGG.", "R G G G G R R R R", "R G G G G G R R R R",
            "RRRR. ..... .RRRR", "BRGRG BBYBR GBRRR",
        ),
    ),
    NamedTest(
        "falling",
        N_("Tiles fall all the way down, and can land in a new chain."),
        _drawn("RR.. GGGG ..RR", "R. G. G. G. GR RR", "RR GG GG RR", "R. GG GG BB BB RR .R"),
    ),
    NamedTest(
        "columns-stay",
        N_("An empty column stays open, and no tile ever moves sideways."),
        _drawn("RGGR RGGR", ".G. .G. RGR RGR", "RRGGGGRR ........", "RGGBB RGG.. RGGR."),
    ),
    NamedTest(
        "full-clear",
        N_("A board can end with no tile left."),
        _drawn("RR RR", "RRGG RRGG", "RGB RGB RGB RGB", "BB RR GG GG RR BB"),
    ),
    NamedTest(
        "letter-case",
        N_("A capital and its small letter are two colours."),
        _drawn("bB Bb", "bbB bbB"),
    ),
    NamedTest("any-symbol", N_("Any symbol is a tile, even a dot or a zero."), _any_symbol),
    NamedTest("one-row", N_("A board can be a single row."), _lines),
    NamedTest(
        "one-column",
        N_("A board can be a single column."),
        lambda stream: map(transposed, _lines(stream)),
    ),
    NamedTest(
        "cascade",
        N_("Each wave can set off another."),
        lambda _: [list(_layers(count, "BBBB", "RG")) for count in range(1, 7)],
    ),
    NamedTest("random-small", N_("Small boards, at random."), small_boards, is_random=True),
    NamedTest("random-larger", N_("Larger boards, at random."), _larger_boards, is_random=True),
    NamedTest(
        "long-cascade",
        N_("Waves go on until no chain is left, however many that takes."),
        _long_cascades,
    ),
    NamedTest(
        "huge-chain",
        N_("One chain can fill the largest board."),
        lambda _: [["R" * LARGEST] * LARGEST],
    ),
    NamedTest(
        "255x255",
        N_("The largest board is 255 by 255."),
        lambda stream: [random_rows(stream, LARGEST, LARGEST, "RGBYPOCMW")],
    ),
]  # fmt: skip
