"""A naive implementation of the rules, for tests to compare with. It shares no code with pygrid.

A grid is a dict from (row, column), counted from 1 at the bottom left, to a tile. A tile is a string:
its colour, then its shape if it has one.
"""

import zlib
from itertools import count


def grid_of(colors, shapes=None, empty="."):
    """Return the grid for rows of colours and optional rows of shapes, top row first."""
    return {
        (len(colors) - y, x + 1): color + (shapes[y][x] if shapes else "")
        for y, row in enumerate(colors)
        for x, color in enumerate(row)
        if color != empty
    }


def rows_of(grid, width, height, layer=0):
    """Return a grid's rows, top first. Layer 0 gives the colours, and layer 1 gives the shapes."""
    return ["".join(grid.get((r, c), "..")[layer] for c in range(1, width + 1)) for r in range(height, 0, -1)]


def groups(grid):
    """Return every set of connected cells of one colour, including single cells."""
    unvisited, found = set(grid), []
    while unvisited:
        group = [unvisited.pop()]
        for r, c in group:
            for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if near in unvisited and grid[near][0] == grid[r, c][0]:
                    unvisited.remove(near)
                    group.append(near)
        found.append(set(group))
    return found


def remove(grid, cells):
    """Return the grid after some cells are removed and the other tiles have fallen."""
    fallen, heights = {}, {}
    for r, c in sorted(set(grid) - set(cells)):
        heights[c] = heights.get(c, 0) + 1
        fallen[heights[c], c] = grid[r, c]
    return fallen


def close_columns(grid):
    used = sorted({c for _, c in grid})
    return {(r, used.index(c) + 1): tile for (r, c), tile in grid.items()}


def slide_rows(grid):
    return {(r, sum((r, x) in grid for x in range(1, c + 1))): tile for (r, c), tile in grid.items()}


def samegame_groups(grid):
    return [group for group in groups(grid) if len(group) >= 2]


def samegame_points(n, scoring="standard"):
    return {"tatham1": (n - 1) ** 2, "klickety": n, "bubble": n * (n - 1)}.get(scoring, (n - 2) ** 2)


def samegame_closing(grid, scoring="standard"):
    """Return the bonus or deduction for ending a game on this grid."""
    if not grid:
        return 1000 if scoring in ("standard", "literature") else 0
    counts = [list(grid.values()).count(color) for color in set(grid.values())]
    return -sum((n - 2) ** 2 for n in counts if n > 2) if scoring == "literature" else 0


def random_numbers(seed):
    """Yield the outputs of the generator that docs/programs/formats.md describes, for some bytes."""
    state = 0

    def splitmix64():
        nonlocal state
        state = z = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return z ^ z >> 31

    for byte in seed:
        state = splitmix64() ^ byte
    while True:
        yield splitmix64()


def column_queue(rows):
    """Yield a board's columns under `continuous`, each from the bottom, as docs/programs/formats.md says."""
    checksum, colors = zlib.crc32("/".join(rows).encode()), sorted(set("".join(rows)) - {"."})
    shortest = min(2, len(rows))
    for place in count():
        outputs = random_numbers(b"column\0%d\0%d" % (checksum, place))
        height = shortest + next(outputs) * (len(rows) - shortest + 1) // 2**64
        yield [colors[next(outputs) * len(colors) // 2**64] + "O" for _ in range(height)]


def samegame_replay(grid, moves, scoring="standard", shifter=False, queue=None, width=0):
    """Return the grid and the score after some moves. A `queue` of columns keeps the grid `width` wide."""
    score = 0
    for move in moves:
        [group] = [group for group in samegame_groups(grid) if tuple(move) in group]
        grid = (slide_rows if shifter else close_columns)(remove(grid, group))
        for c in range(1, width + 1):
            if queue and (1, c) not in grid:
                grid.update({(r, c): tile for r, tile in enumerate(next(queue), 1)})
        score += samegame_points(len(group), scoring)
    return grid, score + (0 if samegame_groups(grid) else samegame_closing(grid, scoring))


def chained_cells(grid, chain, lines=False):
    """Return the cells that the next wave removes."""
    if not lines:
        return {cell for group in groups(grid) if len(group) >= chain for cell in group}
    runs = (
        [(r + up * n, c + right * n) for n in range(chain)] for r, c in grid for up, right in ((0, 1), (1, 0))
    )
    return {cell for run in runs if len({grid.get(cell, ".")[0] for cell in run}) == 1 for cell in run}


def cascade(grid, chain=4, queues=None, height=0, lines=False):
    """Return the grid after all its waves, and the size of each wave. `queues` refill a Party's columns."""
    waves = []
    while chained := chained_cells(grid, chain, lines):
        grid = remove(grid, chained)
        waves.append(len(chained))
        for c, queue in (queues or {}).items() if len(waves) <= 50 else ():
            gaps = [(r, c) for r in range(1, height + 1) if (r, c) not in grid]
            grid.update(zip(gaps, queue, strict=False))
    return grid, waves


def swaps(grid, chain=4, neighbors_only=False, must_chain=False, lines=False):
    """Return every legal swap."""
    return [
        (a, b)
        for a in sorted(grid)
        for b in sorted(grid)
        if a < b and grid[a][0] != grid[b][0] and grid[a][1:] == grid[b][1:]
        if not neighbors_only or abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1
        if not must_chain or chained_cells({**grid, a: grid[b], b: grid[a]}, chain, lines)
    ]


def blockparty_replay(grid, moves, chain=4, queues=None, height=0, lines=False):
    """Return the grid and the score after the opening waves and some swaps."""
    grid, _ = cascade(grid, chain, queues, height, lines)
    score = 0
    for move in moves:
        a, b = map(tuple, move)
        assert grid[a][0] != grid[b][0]
        assert grid[a][1:] == grid[b][1:]
        grid, waves = cascade({**grid, a: grid[b], b: grid[a]}, chain, queues, height, lines)
        score += sum(10 * k * tiles for k, tiles in enumerate(waves, 1)) + (0 if grid else 1000)
    return grid, score
