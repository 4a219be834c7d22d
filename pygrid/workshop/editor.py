"""The operations of the Workshop's editor. Each change takes the page's draft and returns a new one."""

from dataclasses import replace
from typing import TypedDict

from pygrid.analysis import Analysis
from pygrid.board import Cell
from pygrid.errors import MalformedError, UnclearError
from pygrid.formats.source import Options, read_source
from pygrid.formats.tatham import fits_tatham_id, write_tatham
from pygrid.formats.writers import write_svg, write_text
from pygrid.games import default_rules
from pygrid.games.events import Fell, waves_in
from pygrid.games.record import Puzzle
from pygrid.page.game.scene import BoardUpdate, GameEvent, Scene, board_update, event_for_page
from pygrid.page.operations import decode_file, operation
from pygrid.play import Game
from pygrid.search import search
from pygrid.search.results import Budget
from pygrid.session.jobs import Report, in_slices
from pygrid.session.replays import restore
from pygrid.tiles import COLORS, SHAPES
from pygrid.words import _, join_with_commas, ngettext, sentences, with_stop
from pygrid.workshop.draft import Draft, DraftChanges, SavedDraft

_CHECK_WORK = 3_000_000


class ShownDraft(TypedDict):
    """A draft, with everything that the editor shows about it."""

    draft: SavedDraft
    scene: Scene
    events: list[GameEvent]
    title: str
    tiles: int
    summary: str
    chained: list[Cell]  # the tiles that would go before the first swap
    link: str | None  # None while the board is empty


class Checking(TypedDict):
    """The progress of a check, as a fraction."""

    done: float


class Checked(TypedDict):
    """The result of checking whether a draft can be cleared."""

    clearable: bool | None  # None if the search neither found a solution nor ruled one out
    frames: list[BoardUpdate]  # each position of the solution
    moves: int
    text: str


class ExportedDraft(TypedDict):
    text: str
    svg: str
    tatham: str | None


@operation("workshop.show")
def show_draft(draft: SavedDraft | None = None) -> ShownDraft:
    """Return what the editor shows for a saved draft, or for a blank draft if none is given."""
    return _show(Draft() if draft is None else Draft.from_saved(draft))


@operation("workshop.paint")
def paint(
    draft: SavedDraft, cells: list[tuple[int, int]], color: str | None = None, shape: str | None = None
) -> ShownDraft:
    """Paint these cells with a colour, a shape or both, and let the tiles fall."""
    stroke = {Cell(*cell) for cell in cells}
    return _show(*Draft.from_saved(draft).painted(stroke, color, shape))


@operation("workshop.change")
def change(draft: SavedDraft, changes: DraftChanges) -> ShownDraft:
    """Change the draft's size, game, rules or number of swaps."""
    return _show(Draft.from_saved(draft).changed(changes))


@operation("workshop.scatter")
def scatter(draft: SavedDraft, colors: int, seed: int = 0) -> ShownDraft:
    """Fill the draft with random tiles of this many colours. Zero colours empties the board."""
    return _show(Draft.from_saved(draft).scattered(colors, seed))


@operation("workshop.read")
def import_board(draft: SavedDraft, data: str) -> ShownDraft:
    """Replace the draft with a pasted or dropped board. The rules stay, unless the board has its own."""
    old, content = Draft.from_saved(draft), decode_file(data)
    try:
        puzzle = _read_puzzle(content, old)
    except UnclearError as error:
        raise MalformedError(_advice_for(error)) from None
    return _show(Draft.of(puzzle.rules, puzzle.board))


def _read_puzzle(content: bytes, draft: Draft) -> Puzzle:
    """Read a puzzle from a file, using the draft's rules if the file names none."""
    try:
        return read_source(content, Options(fallback=draft.rules)).puzzle
    except UnclearError as error:
        if error.option != "game":
            raise
    # The file has rows of shapes, so the draft becomes a Block Party puzzle.
    return read_source(
        content, Options(fallback=default_rules(has_shapes=True).varied((), draft.swaps))
    ).puzzle


def _advice_for(error: UnclearError) -> str:
    """Return the message for an ambiguous board, with advice that can be followed in the editor."""
    if error.option == "all":
        return _(
            "{cause}. Paste one board at a time, or make a pack. If it is one board, remove any blank"
            " lines or words inside it. For a contest's input, use the Lab",
            cause=error.cause,
        )
    if error.option == "empty":
        return _(
            "{cause}. If it is an empty cell, put the line “# empty={symbol}” above the board. If it"
            " is a tile, put “# empty=.” there",
            cause=error.cause,
            symbol=error.symbol,
        )
    return str(error)


@operation("workshop.take")
async def draft_from_game(link: str, played: int) -> ShownDraft:
    """Return a draft of a game's position after `played` moves, or of its start if it is cleared by then."""
    game = await restore(link, played)
    if game.is_cleared():
        game = game.after(0)
    return _show(replace(Draft.of(game.rules, game.board), swaps=game.swaps_left))


@operation("workshop.check")
async def check(draft: SavedDraft, report: Report[Checking], effort: int = 1) -> Checked:
    """Search for a way to clear the draft, and report the progress. `effort` multiplies the budget."""
    game = Game(Draft.from_saved(draft).puzzle)
    if game.rules.goal == "score":
        return {"clearable": False, "moves": 0, "text": await _endless_text(game), "frames": []}
    work = work_limit = _CHECK_WORK * max(effort, 1)
    for finding in search(game.rules, game.position, Budget(work=work), goal="clear"):
        if finding.cleared:  # Search only a little longer, in case there is a shorter solution.
            work_limit = min(work_limit, finding.work + work // 6)
        if finding.work >= work_limit:
            break
        await report({"done": finding.work / work_limit})
    if not finding.cleared:
        is_lost = finding.clearable is False
        text = (
            _("This board can't be cleared.")
            if is_lost
            else _("No solution was found, but there may be one.")
        )
        return {"clearable": finding.clearable, "moves": 0, "text": text, "frames": []}
    frames = [board_update(game, game.events)]
    for move in finding.moves:
        await in_slices(game.play_with_pauses(move))
        frames.append(board_update(game, game.events))
    text = _solution_text(game, is_shortest=finding.settled)
    return {"clearable": game.is_cleared(), "moves": len(game.moves), "text": text, "frames": frames}


async def _endless_text(game: Game) -> str:
    """Say how the coach does on a board that refills, since no one can clear it."""
    par = await in_slices(Analysis(game.puzzle).par())
    outcome = ngettext(
        "The coach lasts for {count} move, and scores {score}.",
        "The coach lasts for {count} moves, and scores {score}.",
        len(par.line),
        score=par.score,
    )
    return sentences(_("New columns keep coming, so this board is never cleared."), outcome)


@operation("workshop.export")
def export(draft: SavedDraft) -> ExportedDraft:
    """Return the draft as text, as SVG and, for SameGame, as a game ID for Simon Tatham's puzzles."""
    puzzle = Draft.from_saved(draft).puzzle
    return {
        "text": write_text(puzzle),
        "svg": write_svg(puzzle.board, puzzle.rules),
        "tatham": write_tatham(puzzle) if fits_tatham_id(puzzle.rules) else None,
    }


def _show(draft: Draft, falls: dict[Cell, Cell] | None = None) -> ShownDraft:
    """Return a draft with everything that the editor shows. `falls` has the falling tiles to animate."""
    board, rules = draft.board, draft.rules
    game = Game(draft.puzzle) if board.remaining else None
    waves = waves_in(game.events) if game else []
    return {
        "draft": draft.saved,
        "scene": {
            "apart": not rules.removes_whole_groups,
            "height": board.height,
            "columns": board.columns,
            "colorNames": COLORS,
            "shapeNames": SHAPES if rules.has_shapes else None,
        },
        "events": [event_for_page(Fell(tuple(falls.items())))] if falls else [],
        "title": _(rules.title),
        "tiles": board.remaining,
        "summary": _summary(draft, has_chains=bool(waves)),
        "chained": waves[0].cells if waves else [],
        "link": game.link() if game else None,
    }


def _summary(draft: Draft, *, has_chains: bool) -> str:
    """Return the line that counts a draft's tiles and swaps, and warns about chains on the starting board."""
    if not draft.board.remaining:
        return _("Pick a colour and draw. Tiles fall when you let go.")
    counts = [ngettext("{count} tile", "{count} tiles", draft.board.remaining)]
    if draft.rules.moves_are_swaps:
        limit = draft.swaps
        counts.append(
            _("any number of swaps") if limit is None else ngettext("{count} swap", "{count} swaps", limit)
        )
    warning = _("The outlined groups will pop before the first swap.") if has_chains else None
    return sentences(with_stop(join_with_commas(*counts)), warning)


def _solution_text(game: Game, *, is_shortest: bool) -> str:
    """Say in how many moves a solved game clears its board."""
    if not (moves := len(game.moves)):
        return _("This board clears itself before the first swap.")
    if not game.rules.moves_are_swaps:
        return ngettext("It can be cleared in {count} move.", "It can be cleared in {count} moves.", moves)
    if is_shortest:
        return ngettext(
            "It can be cleared in {count} swap, and no fewer.",
            "It can be cleared in {count} swaps, and no fewer.",
            moves,
        )
    return ngettext("It can be cleared in {count} swap.", "It can be cleared in {count} swaps.", moves)
