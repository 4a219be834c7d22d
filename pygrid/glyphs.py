"""The small drawings on tiles, which picture.py uses and the build copies into the page.

Each drawing is a relative SVG path from the centre of a tile that is 100 units wide.
"""

import re

from pygrid import tiles

# Each figure fills a square of about 20 units.
_FIGURES = {
    "circle": "m0-9c5 0 9 4 9 9s-4 9-9 9-9-4-9-9 4-9 9-9z",
    "square": "m-7.6-7.6h15.2v15.2h-15.2z",
    "triangle": "m0-9.8l10 17.3h-20z",
    "diamond": "m0-10.6l9.4 10.6-9.4 10.6-9.4-10.6z",
    "star": "m0-10l3.2 6.3 7 1-5 5 1.1 7-6.3-3.3-6.3 3.3 1.1-7-5-5 7-1z",
    "heart": "m0 9.5c-5-3.5-10-7.5-10-12.5 0-6 7.5-7.5 10-2.3 2.5-5.2 10-3.7 10 2.3 0 5-5 9-10 12.5z",
    "cross": "m-2-10h4v8h8v4h-8v8h-4v-8h-8v-4h8z",
    "moon": "m0-10c-6 7 1 17 9.5 12.5-4 12-19.5 8-19-3 0-5 4.5-9.5 9.5-9.5z",
    "bars": "m-9-6.5h18v3h-18zm0 10h18v3h-18z",
}
_FIGURE_OF_COLOR = {
    "red": "heart",
    "green": "triangle",
    "blue": "circle",
    "yellow": "star",
    "purple": "diamond",
    "orange": "square",
    "cyan": "cross",
    "magenta": "moon",
    "white": "bars",
}


def _scaled(path: str, factor: float) -> str:
    return re.sub(r"-?\d*\.?\d+", lambda number: f" {float(number[0]) * factor:.1f}", path)


# Players never have to tell colours by hue alone. Each colour has a mark, or a face if tiles have shapes.
MARKS = {color: _scaled(_FIGURES[figure], 1.25) for color, figure in _FIGURE_OF_COLOR.items()}
SHAPES = {shape: _scaled(_FIGURES[shape], 3.7) for shape in tiles.SHAPES.values()}

# Faces are stroked with round line ends. No two have the same eyes or the same mouth, so they can be told
# apart even when they are small and grey.
FACES = {
    "red": "m-8-12v5m16-5v5m-22 11c6 13 22 13 28 0",  # a smile
    "green": "m-10-13c8 0 8 12 0 12s-8-12 0-12zm20 0c8 0 8 12 0 12s-8-12 0-12zm-18 24q11 4 19-3",  # wide eyes
    "blue": "m-19-8h38m-35 0v5q5 6 10 0v-5m-5 0v7m17-7v5q5 6 10 0v-5m-5 0v7m-15 15h9",  # sunglasses
    "yellow": "m-17 3q6-15 12 0m10 0q6-15 12 0",  # laughing eyes
    "purple": "m-14-13l8 5-8 5m28-10l-8 5 8 5m-27 16l6.5-4 6.5 4 6.5-4 6.5 4",  # a wince
    "orange": "m-11-11h.1m21.9 0h.1m-11.1 10c9.5 0 9.5 15 0 15s-9.5-15 0-15z",  # a gasp
    "cyan": "m-12-1v6m12-16v6m12 4v6",  # three eyes
    "magenta": "m-6-12v1m12-1v1m-23 13c4 9 12 8 17 0 5 8 13 9 17 0",  # a moustache
    "white": "m-16-4h10m12 0h10m-20 14h8",  # asleep
}
# These rays stand beside a tile that is one tile short of popping, while its face cheers up.
SPARKLE = "m33-33l7-7m-17 1l2-8m14 24l8-2"

# Where all tiles have one shape, each colour is drawn with an outline of its own, if there is one for it.
GEMS = {color: figure if figure in SHAPES else "circle" for color, figure in _FIGURE_OF_COLOR.items()}

_INITIALS = {
    "red": "m-5 8v-16h5.5c6 0 6 9 0 9h-5.5m5.5 0l5 7",
    "green": "m5-6c-5-4.5-12-1-12 6s6 9.5 11 7q3-2 3-6h-5.5",
    "blue": "m-5-.5h6c6 0 6 8.5 0 8.5h-6v-16h5.5c5 0 5 7.5 0 7.5",
    "yellow": "m-6-8l6 9 6-9m-6 9v7",
    "purple": "m-4.5 8v-16h5.5c6.5 0 6.5 10 0 10h-5.5",
    "orange": "m0-8c9.5 0 9.5 16 0 16s-9.5-16 0-16z",
    "cyan": "m5.5-5.5c-4-5-12-2-12 5.5s8 10.5 12 5.5",
    "magenta": "m-7.5 8v-16l7.5 11 7.5-11v16",
    "white": "m-9-7.5l4.5 15 4.5-12 4.5 12 4.5-15",
}
LETTERS = {color: _scaled(initial, 1.55) for color, initial in _INITIALS.items()}

# How far to move a face or a letter down, so that it sits at the visual centre of these shapes.
FACE_DROP = {"triangle": 8, "star": 2, "heart": -3}
