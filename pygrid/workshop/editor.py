"""The Workshop's editor. Each change takes the page's draft and returns a new one, with how to show it."""

from dataclasses import replace
from typing import TypedDict

from pygrid.board import COLORS, SHAPES, Cell
from pygrid.errors import MalformedError, UnclearError
from pygrid.formats.source import Options, read_source
from pygrid.formats.svg import write_svg
from pygrid.formats.tatham import write_tatham
from pygrid.formats.text import write_text
from pygrid.games import rules_for
from pygrid.games.events import waves_in
from pygrid.games.record import Puzzle
from pygrid.page.game.scene import Scene, Shot, Travelled, shot_of
from pygrid.page.operations import content_of, operation
from pygrid.play import Game
from pygrid.search import search
from pygrid.search.results import Budget
from pygrid.session.jobs import Report, in_slices
from pygrid.session.replays import restore
from pygrid.words import _, listed, ngettext, sentences, with_stop
from pygrid.workshop.draft import Draft, DraftChanges, SavedDraft

CHECK_WORK = 3_000_000


class ShownDraft(TypedDict):
    draft: SavedDraft
    scene: Scene
    events: list[Travelled]
    title: str
    tiles: int
    summary: str
    chained: list[Cell]
    link: str | None


class Checking(TypedDict):
    done: float


class Checked(TypedDict):
    clearable: bool | None
    frames: list[Shot]  # of a way to clear it
    moves: int
    text: str


class Exported(TypedDict):
    text: str
    svg: str
    tatham: str | None


@operation("workshop.show")
def show(draft: SavedDraft | None = None) -> ShownDraft:
    return shown(Draft() if draft is None else Draft.from_saved(draft))


@operation("workshop.paint")
def paint(
    draft: SavedDraft, cells: list[tuple[int, int]], color: str | None = None, shape: str | None = None
) -> ShownDraft:
    stroke = {Cell(*cell) for cell in cells}
    return shown(*Draft.from_saved(draft).painted(stroke, color, shape))


@operation("workshop.change")
def change(draft: SavedDraft, changes: DraftChanges) -> ShownDraft:
    return shown(Draft.from_saved(draft).changed(changes))


@operation("workshop.scatter")
def scatter(draft: SavedDraft, colors: int, seed: int = 0) -> ShownDraft:
    return shown(Draft.from_saved(draft).scattered(colors, seed))


@operation("workshop.read")
def read(draft: SavedDraft, data: str) -> ShownDraft:
    """A pasted or dropped board. It takes the draft's rules, unless it brings its own."""
    old, content = Draft.from_saved(draft), content_of(data)
    try:
        puzzle = _puzzle_in(content, old)
    except UnclearError as error:
        raise MalformedError(_way_out(error)) from None
    return shown(Draft.of(puzzle.rules, puzzle.board))


def _puzzle_in(content: bytes, draft: Draft) -> Puzzle:
    try:
        return read_source(content, Options(usual=draft.rules)).puzzle
    except UnclearError as error:
        if error.option != "game":
            raise
    # Shape rows are reason enough to change the game.
    return read_source(content, Options(usual=rules_for("blockparty", (), draft.swaps))).puzzle


def _way_out(error: UnclearError) -> str:
    if error.option == "all":
        return _(
            "{cause}. Paste one at a time, or make a pack; if it is one board, leave no gap or words in it. "
            "The Lab reads a contest's input whole",
            cause=error.cause,
        )
    if error.option == "empty":
        return _(
            "{cause}. Put the line “# empty={symbol}” above the board, or “# empty=.” if it is a tile",
            cause=error.cause,
            symbol=error.symbol,
        )
    return str(error)


@operation("workshop.take")
async def take(link: str, played: int) -> ShownDraft:
    """The game in play, as it stands."""
    game = await restore(link, played)
    if game.is_cleared():
        game = game.after(0)
    return shown(replace(Draft.of(game.rules, game.board), swaps=game.swaps_left))


@operation("workshop.check")
async def check(draft: SavedDraft, report: Report[Checking], effort: int = 1) -> Checked:
    """Whether the board can be cleared: true, false, or None if that was neither shown nor disproved."""
    game = Game(Draft.from_saved(draft).puzzle)
    work = enough = CHECK_WORK * max(effort, 1)
    for finding in search(game.rules, game.position, Budget(work=work), goal="clear"):
        if finding.cleared:  # The question is answered; a shorter way is worth only a little more waiting.
            enough = min(enough, finding.work + work // 6)
        if finding.work >= enough:
            break
        await report({"done": finding.work / enough})
    if not finding.cleared:
        is_lost = finding.clearable is False
        text = _("This board can't be cleared.") if is_lost else _("No way was found, but one may exist.")
        return {"clearable": finding.clearable, "moves": 0, "text": text, "frames": []}
    frames = [shot_of(game, game.events)]
    for move in finding.moves:
        await in_slices(game.making(move))
        frames.append(shot_of(game, game.events))
    text = how_cleared(game, is_shortest=finding.optimal)
    return {"clearable": game.is_cleared(), "moves": len(game.moves), "text": text, "frames": frames}


@operation("workshop.export")
def export(draft: SavedDraft) -> Exported:
    puzzle = Draft.from_saved(draft).puzzle
    return {
        "text": write_text(puzzle),
        "svg": write_svg(puzzle.board, puzzle.rules),
        "tatham": None if puzzle.rules.has_shapes else write_tatham(puzzle),
    }


def shown(draft: Draft, falls: dict[Cell, Cell] | None = None) -> ShownDraft:
    board, rules = draft.board, draft.rules
    game = Game(draft.puzzle) if board.remaining else None
    waves = waves_in(game.events) if game else []
    return {
        "draft": draft.saved,
        "scene": {
            "height": board.height,
            "columns": board.columns,
            "colorNames": COLORS,
            "shapeNames": SHAPES if rules.has_shapes else None,
        },
        "events": [{"kind": "fell", "tiles": list(falls.items())}] if falls else [],
        "title": _(rules.title),
        "tiles": board.remaining,
        "summary": _summary(draft, has_chains=bool(waves)),
        "chained": waves[0].cells if waves else [],
        "link": game.link() if game else None,
    }


def _summary(draft: Draft, *, has_chains: bool) -> str:
    if not draft.board.remaining:
        return _("Pick a colour and draw. Tiles fall when you let go.")
    counts = [ngettext("{count} tile", "{count} tiles", draft.board.remaining)]
    if draft.rules.has_shapes:
        limit = draft.swaps
        counts.append(
            _("any number of swaps") if limit is None else ngettext("{count} swap", "{count} swaps", limit)
        )
    warning = _("Outlined chains go before the first swap.") if has_chains else None
    return sentences(with_stop(listed(*counts)), warning)


def how_cleared(game: Game, *, is_shortest: bool) -> str:
    if not (moves := len(game.moves)):
        return _("It clears itself before the first swap.")
    if not game.rules.has_shapes:
        return ngettext("It can be cleared in {count} move.", "It can be cleared in {count} moves.", moves)
    if is_shortest:
        return ngettext(
            "It can be cleared in {count} swap, and no fewer.",
            "It can be cleared in {count} swaps, and no fewer.",
            moves,
        )
    return ngettext("It can be cleared in {count} swap.", "It can be cleared in {count} swaps.", moves)
