"""Hypothesis strategies for boards, rules and games."""

from hypothesis import strategies as st

from pygrid.board import Board, Tile
from pygrid.games.blockparty import BlockParty, Party
from pygrid.games.record import Puzzle
from pygrid.games.refill import Refill
from pygrid.games.samegame import SCORINGS, SameGame
from pygrid.play import Game
from pygrid.rng import Stream

samegame_rules = st.builds(SameGame, st.sampled_from(list(SCORINGS)))
any_samegame_rules = st.builds(SameGame, st.sampled_from(list(SCORINGS)), shifter=st.booleans())


continuous_rules = st.builds(
    SameGame, st.sampled_from(list(SCORINGS)), st.booleans(), continuous=st.just(True)
)


def blockparty_rules(refill=False, lines=False):
    options = {
        "swaps": st.none() | st.integers(0, 6),
        "chain": st.sampled_from([4, 3, 5]),
        "neighbors_only": st.booleans(),
        "must_chain": st.booleans(),
        "lines": st.just(lines),
    }
    refills = st.builds(Refill, st.integers(0, 2**32), st.integers(3, 5), st.integers(1, 3))
    return st.builds(Party, refill=refills, **options) if refill else st.builds(BlockParty, **options)


@st.composite
def boards(draw, side=7, colors="RGBY", shapes="O"):
    """Generate full or uneven boards with at least one tile."""
    width, height = draw(st.integers(1, side)), draw(st.integers(1, side))
    colors, shapes = (symbols[: draw(st.integers(1, len(symbols)))] for symbols in (colors, shapes))
    stream = Stream(draw(st.integers(0, 2**32)))
    heights = [height] * width if draw(st.booleans()) else [stream.below(height + 1) for _ in range(width)]
    heights[stream.below(width)] = height
    stacks = (tuple(Tile(stream.choice(colors), stream.choice(shapes)) for _ in range(n)) for n in heights)
    return Board(tuple(stacks), height)


samegame_puzzles = st.builds(Puzzle, any_samegame_rules, boards())
blockparty_puzzles = st.builds(Puzzle, blockparty_rules(), boards(side=6, shapes="OST"))
party_puzzles = st.builds(Puzzle, blockparty_rules(refill=True), boards(side=5, shapes="OST"))
puzzles_with_any_rules = st.one_of(
    samegame_puzzles,
    blockparty_puzzles,
    party_puzzles,
    st.builds(Puzzle, continuous_rules, boards()),
    st.builds(Puzzle, blockparty_rules(lines=True), boards(side=6, shapes="OST")),
    st.builds(Puzzle, blockparty_rules(refill=True, lines=True), boards(side=5, shapes="OST")),
)


@st.composite
def games(draw, puzzles=samegame_puzzles | blockparty_puzzles | party_puzzles):
    """Generate games in which some random legal moves have been played."""
    game, stream = Game(draw(puzzles)), Stream(draw(st.integers(0, 2**32)))
    for _ in range(draw(st.integers(0, 25 if game.rules.name == "samegame" else 5))):
        if legal := list(game.legal_moves()):
            game.play(stream.choice(legal))
    return game
