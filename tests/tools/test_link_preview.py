"""Runs web/game/link-preview.js under Node, and checks that it reads the same board from a link as Python."""

import json
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pygrid.board import SYMBOLS, Board, Tile
from pygrid.formats.digits import BASE62, from_base62, to_base62
from pygrid.formats.link import read_link, seal, write_link
from pygrid.games import GAMES
from pygrid.games.record import Attempt, Puzzle, Record
from pygrid.page.boot_data import boot_data
from pygrid.page.game.scene import scene_of
from pygrid.page.names import game_title
from tests.games.test_conformance import EVERY_RULES
from tests.strategies import boards, games
from tools.toolchain import node
from tools.website import WEB

# The first line of input is the boot data and each later one a link.
SCRIPT = """
const { readLinkPreview } = await import(process.argv[1]);
let bootData;
for await (const line of (await import("node:readline")).createInterface({ input: process.stdin }))
  if (bootData) console.log(JSON.stringify(readLinkPreview(JSON.parse(line), bootData) ?? null));
  else bootData = JSON.parse(line);
"""


@pytest.fixture(scope="module")
def preview_of():
    command = (
        node(),
        "--no-warnings",
        "--input-type=module",
        "--eval",
        SCRIPT,
        (WEB / "game/link-preview.js").as_uri(),
    )
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as reader:
        print(json.dumps(boot_data()), file=reader.stdin)

        def ask(link):
            print(json.dumps(link), file=reader.stdin, flush=True)
            return json.loads(reader.stdout.readline())

        yield ask


def preview_from_python(link):
    puzzle, attempt, _rival = read_link(link)
    scene = json.loads(json.dumps(scene_of(puzzle.board, puzzle.board, puzzle.rules)))
    return {"title": game_title(puzzle.rules.name), "scene": scene, "hasMoves": bool(attempt.moves)}


@st.composite
def padded_puzzles(draw):
    """Draw a puzzle of any size and with any symbols, which may have empty space around its tiles."""
    rules = draw(st.sampled_from(list(EVERY_RULES.values())))
    colors, shapes = ("".join(draw(st.permutations(SYMBOLS))[:most]) for most in (9, 6))
    colors, shapes = {"samegame": (colors, "O"), "party": ("RGBYP", "OST")}.get(rules.name, (colors, shapes))
    shapes = shapes if rules.shapes_matter else "O"
    tiles = draw(boards(side=32, colors=colors, shapes=shapes))
    left, right = (((),) * draw(st.integers(0, (32 - tiles.width) // 2)) for _ in range(2))
    return Puzzle(rules, Board(left + tiles.columns + right, draw(st.integers(tiles.height, 32))))


@given(games(), st.none() | st.dates(), st.none() | st.integers(1, 999), st.booleans(), st.booleans())
def test_games_with_moves_help_and_rivals(preview_of, game, daily, level, hinted, is_challenge):
    puzzle, attempt = replace(game.puzzle, daily=daily, level=level), Attempt(game.moves, not hinted, hinted)
    link = write_link(Record(puzzle, rival=attempt) if is_challenge else Record(puzzle, attempt))
    assert preview_of(link) == preview_from_python(link)


@given(padded_puzzles())
def test_boards_of_any_size_and_symbols_with_dashes_or_without(preview_of, puzzle):
    link = write_link(Record(puzzle))
    assert preview_of(link) == preview_of(link.replace("-", "") + ").") == preview_from_python(link)


LINK = write_link(Record(Puzzle(GAMES["samegame"], Board(((Tile("R"), Tile("G")),) * 3, 2))))


def test_a_second_version_may_add_fields_at_the_end(preview_of):
    longer = to_base62(from_base62(LINK[5:-6]) + 12345 * (2 * 3 * 7) ** 80)
    assert preview_of(seal(longer, "2")) == preview_from_python(LINK)
    assert preview_of(seal(LINK[5:-6], "3")) is None


def test_a_cut_or_mistyped_link_has_no_preview(preview_of):
    for place in range(len(LINK)):
        assert preview_of(LINK[:place]) is None
        assert preview_of(LINK[:place] + ("a" if LINK[place] != "a" else "b") + LINK[place + 1 :]) is None


@given(st.text(BASE62, min_size=1, max_size=60))
def test_any_sealed_body_gives_a_board_or_nothing(preview_of, body):
    if preview := preview_of(seal(body)):
        scene = preview["scene"]
        assert 1 <= max(map(len, scene["columns"])) <= scene["height"] <= 32
        assert all(color in scene["colorNames"] for stack in scene["columns"] for color, _ in stack)
