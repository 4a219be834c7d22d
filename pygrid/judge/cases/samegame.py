"""The tests for SameGame. Most draw a few groups on a green and blue chequerboard, which has no moves."""

from collections.abc import Callable, Iterator

from pygrid.judge.cases.common import NamedTest, Rows, random_rows
from pygrid.judge.greedy import HEIGHT, WIDTH
from pygrid.rng import Stream
from pygrid.words import N_

# Maps the row and column of a patch's top left corner to its rows, which are separated by spaces.
Drawing = dict[tuple[int, int], str]

COLUMN = "R " * HEIGHT
FIFTY_MOVES = """
    BBRRGBGRGGGBGBR RBGRBBBGBRGGBBR BGRBRBRRGRGRRBB GGRBGGBBRBRBBGG BRRBBRGRRBGRRBG
    BBRGRBRGBRGRBBR RRBBGBGRRBGBGGG GBRBRRBGBRRGBBB BGGRBBBRRGBRBGB BRBBGGRGBBGBRBR
"""


def _board_from_colors(color_at: Callable[[int, int], str]) -> Rows:
    return ["".join(color_at(row, column) for column in range(1, WIDTH + 1)) for row in range(HEIGHT, 0, -1)]


def _board_from_drawing(drawing: Drawing) -> Rows:
    """Return the chequerboard with the patches drawn on it. A dot leaves a cell unchanged."""
    tiles = {
        (top - down, left + right): tile
        for (top, left), rows in drawing.items()
        for down, row in enumerate(rows.split())
        for right, tile in enumerate(row)
        if tile != "."
    }
    return _board_from_colors(lambda row, column: tiles.get((row, column), "GB"[(row + column) % 2]))


def _from_drawings(*drawings: Drawing) -> Callable[[Stream], Iterator[Rows]]:
    return lambda _: map(_board_from_drawing, drawings)


def _full_clears(_: Stream) -> Iterator[Rows]:
    yield _board_from_colors(lambda _row, _column: "G")
    yield _board_from_colors(lambda row, _column: "B" if row > 3 else "R")
    yield _board_from_colors(lambda _row, column: "G" if 4 < column < 12 else "B")


def _near_clears(_: Stream) -> Iterator[Rows]:
    yield _board_from_colors(lambda row, column: "B" if (row, column) == (7, 9) else "R")
    yield _board_from_colors(lambda row, column: {(9, 2): "G", (3, 14): "R"}.get((row, column), "B"))
    yield _board_from_colors(lambda row, column: "G" if (row, column) in ((9, 2), (3, 14)) else "B")


def _random_games(stream: Stream) -> Iterator[Rows]:
    for colors in ["RGB"] * 40 + ["RG", "GB", "RRGB", "RGGGGB", "RGBBBBBBBB"] * 4:
        yield random_rows(stream, WIDTH, HEIGHT, colors)


TESTS = [
    NamedTest(
        "no-move",
        N_("A tile on its own can't be taken, so a game may have no move at all."),
        _from_drawings({}),
    ),
    NamedTest(
        "scores",
        N_("A group of n tiles scores (n − 2)², so a pair is removed but scores no points."),
        _from_drawings({(10, 3): "RR"}, {(10, 3): "RRR"}, {(10, 3): "RRRRR"}, {(2, 14): "RR RR"}),
    ),
    NamedTest(
        "touching",
        N_("Tiles join side to side in any shape, but never at a corner or round the board's edge."),
        _from_drawings(
            {(10, 4): "R.R .R."},
            {(10, 1): "R R", (10, 15): "R", (8, 15): "R", (1, 2): "R"},
            {(10, 1): "R", (1, 1): "R", (9, 15): "R"},
            {(10, 5): "RRRRR R...R R.R.R R.RRR"},
        ),
    ),
    NamedTest(
        "named-tile",
        N_("A group's position is the lowest tile in its leftmost column."),
        _from_drawings({(10, 4): "R R"}, {(10, 4): "RR RR .R .R"}, {(10, 4): ".R RR RR .R"}),
    ),
    NamedTest(
        "largest-first",
        N_("The largest group goes first, wherever it is."),
        _from_drawings({(10, 2): "RR", (10, 7): "RRRR", (10, 13): "RRR"}, {(2, 1): "R R", (10, 9): "RRR"}),
    ),
    NamedTest(
        "ties",
        N_("If groups are the same size, the leftmost goes first. If they still tie, the lowest goes first."),
        _from_drawings(
            {(10, 3): "R R", (2, 9): "R R"},
            {(2, 3): "R R", (10, 9): "R R"},
            {(8, 5): "R R", (3, 5): "R R"},
            {(10, 3): "RRRR RRRR", (4, 4): "RR RR RR RR"},
            {(10, 2): "RRRRRR RRRRRR ....RR ....RR ....RR ....RR ....RR ....RR", (6, 2): "RRR " * 2},
            {(10, 2): "GGG", (10, 9): "BBB", (10, 13): "RRR", (9, 3): "R", (9, 10): "R"},
        ),
    ),
    NamedTest(
        "falling",
        N_("Tiles fall all the way down, and can land in a new group."),
        _from_drawings(
            {(10, 8): "R . . R R R R"},
            {(10, 8): "R. .. .. .. .R .. R. R. R. R."},
            {(10, 3): ".R .. R. .. RR RR .R .R RR RR"},
        ),
    ),
    NamedTest(
        "columns-close",
        N_("Empty columns close to the left, even several at once."),
        _from_drawings(
            {(10, 15): COLUMN},
            {(10, 1): COLUMN, (10, 9): "RR"},
            {(10, 4): "RR " * HEIGHT, (10, 12): "RR"},
            {(10, 1): "RRRR " * HEIGHT, (10, 14): "RR"},
            {(10, 3): "RR..RR " * 8 + "RRRRRR " * 2, (10, 13): "RR"},
        ),
    ),
    NamedTest("full-clear", N_("Clearing the board earns 1000 more points."), _full_clears),
    NamedTest("near-clear", N_("There is no bonus while even one tile is left."), _near_clears),
    NamedTest("long-game", N_("A game can go on for fifty moves."), _from_drawings({(10, 1): FIFTY_MOVES})),
    NamedTest("random", N_("Games at random."), _random_games, is_random=True),
]
