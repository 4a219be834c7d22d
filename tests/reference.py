"""A naive implementation of the rules, for tests to compare with. It shares no code with pygrid.

A grid is a dict from (row, column), counted from 1 at the bottom left, to a tile. A tile is a string:
its colour, then its shape if it has one.
"""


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


def samegame_replay(grid, moves, scoring="standard", shifter=False):
    """Return the grid and the score after some moves."""
    score = 0
    for move in moves:
        [group] = [group for group in samegame_groups(grid) if tuple(move) in group]
        grid = (slide_rows if shifter else close_columns)(remove(grid, group))
        score += samegame_points(len(group), scoring)
    return grid, score + (0 if samegame_groups(grid) else samegame_closing(grid, scoring))


def cascade(grid, chain=4, queues=None, height=0):
    """Return the grid after all its waves, and the size of each wave. `queues` refill a Party's columns."""
    waves = []
    while chained := [cell for group in groups(grid) if len(group) >= chain for cell in group]:
        grid = remove(grid, chained)
        waves.append(len(chained))
        for c, queue in (queues or {}).items() if len(waves) <= 50 else ():
            gaps = [(r, c) for r in range(1, height + 1) if (r, c) not in grid]
            grid.update(zip(gaps, queue, strict=False))
    return grid, waves


def swaps(grid, chain=4, neighbors_only=False, must_chain=False):
    """Return every legal swap."""
    return [
        (a, b)
        for a in sorted(grid)
        for b in sorted(grid)
        if a < b and grid[a][0] != grid[b][0] and grid[a][1:] == grid[b][1:]
        if not neighbors_only or abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1
        if not must_chain or cascade({**grid, a: grid[b], b: grid[a]}, chain)[1]
    ]


def blockparty_replay(grid, moves, chain=4, queues=None, height=0):
    """Return the grid and the score after the opening waves and some swaps."""
    grid, _ = cascade(grid, chain, queues, height)
    score = 0
    for move in moves:
        a, b = map(tuple, move)
        assert grid[a][0] != grid[b][0]
        assert grid[a][1:] == grid[b][1:]
        grid, waves = cascade({**grid, a: grid[b], b: grid[a]}, chain, queues, height)
        score += sum(10 * k * tiles for k, tiles in enumerate(waves, 1)) + (0 if grid else 1000)
    return grid, score
