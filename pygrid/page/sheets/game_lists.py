"""The lists of the player's games: unfinished ones under Continue, and finished ones under Statistics."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Literal

from pygrid.errors import PygridError
from pygrid.formats.link import read_link
from pygrid.formats.titles import escape_controls
from pygrid.games.record import Puzzle
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Sheet, Tiles, box, card, pill, show, text
from pygrid.page.game.scene import standard_letters
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.session import index, store
from pygrid.session.replays import restore
from pygrid.session.schema import SavedGame, decoded, is_tried
from pygrid.session.transaction import Transaction
from pygrid.tiles import COLORS, SHAPES
from pygrid.words import _, date_text, join_with_commas, ngettext, sentences, with_stop

EVERYTHING = "all"  # given to the Delete sheet in place of a game's name, to delete all games


_PAGE_SIZE = 20


_PICTURE_SIDE = 6  # in tiles


@register_sheet("unfinished")
async def unfinished_sheet(context: SheetContext) -> Sheet:
    """Return the Continue sheet, which lists unfinished games and has a field for pasting a link."""
    lines = await _list_page(context, "unfinished")
    return blocks.sheet(
        _("Continue"),
        "games",
        *(lines or [text(_("You have no unfinished games. Finished games are under Statistics."), "note")]),
        {"kind": "opener", "label": _("Paste a link"), "button": _("Open")},
    )


@register_sheet("finished")
async def finished_sheet(context: SheetContext) -> Sheet:
    lines = await _list_page(context, "finished")
    return blocks.sheet(
        _("Finished games"),
        "games",
        *(lines or [text(_("Play a game to its end, and it will appear here."), "note")]),
    )


async def _list_page(context: SheetContext, name: Literal["unfinished", "finished"]) -> list[Block]:
    """Return one page of a list. The context's detail is the key of the index row that the page follows."""
    [rows] = await index.look_up(store.key_range(f"{name}/", _PAGE_SIZE + 1, context.detail))
    if not rows and context.detail:  # The last game on this page has been deleted.
        return await _list_page(replace(context, detail=""), name)
    lines = [
        await _game_row(context, game) for game in await Transaction().games(index.values(rows[:_PAGE_SIZE]))
    ]
    older = (
        pill(_("Older games"), show(name, rows[_PAGE_SIZE - 1]["key"])) if len(rows) > _PAGE_SIZE else None
    )
    buttons = box("row", older, pill(_("Delete all"), show("delete", f"{EVERYTHING} {name}")))
    return [box("section", *lines), buttons] if lines else []


async def _game_row(context: SheetContext, game: SavedGame) -> Block:
    """Return a game's row in a list: a card that opens the game, and a button that deletes it."""
    title = heading_of(game)
    button = card(title, await description(game), {"do": "resume", "game": game.id})
    button["current"] = context.is_open(game.id)
    if puzzle := _puzzle_of(game):
        button["art"] = _thumbnail(puzzle)
    question = show("delete", f"{game.id} {context.detail}".strip())
    return box("listed", button, blocks.round_button(_("Delete {game}", game=title), "delete", question))


def _puzzle_of(game: SavedGame) -> Puzzle | None:
    """Return a saved game's puzzle, or None if its link can't be read."""
    with suppress(PygridError):  # Opening the game says what is wrong with it.
        return read_link(game.puzzle["link"]).puzzle
    return None


def heading_of(game: SavedGame) -> str:
    """Return a saved game's title and subtitle as one line."""
    puzzle = _puzzle_of(game)
    return (
        join_with_commas(*names.heading(game.puzzle, puzzle)) if puzzle else names.game_title(game.mode.game)
    )


async def description(game: SavedGame) -> str:
    """Describe a saved game: its score or result, whose it is, which attempt it is and when it was begun."""
    attempt = game.attempt
    begun = attempt.get("begun") and with_stop(date_text(date.fromisoformat(attempt["begun"]), "date"))
    tries = [other["id"] for other in game.puzzle["attempts"] if is_tried(other)]
    number = len(tries) > 1 and attempt["id"] in tries and tries.index(attempt["id"]) + 1
    with suppress(PygridError):
        return sentences(
            await _progress_text(game),
            _people_text(game),
            _("Attempt {number}.", number=number) if number else "",
            begun,
        )
    return _("This game can't be read.")


async def _progress_text(game: SavedGame) -> str:
    """Describe the position that will open: the end of a finished game, or where another was left."""
    attempt, outcome = game.attempt, game.attempt["outcome"]
    if outcome["finished"]:
        return sentences(names.ending(outcome), names.mark_of(game))
    if not outcome["moves"]:
        return _("From a link, not begun.")
    played, score = attempt["played"], outcome["score"]
    if played < outcome["moves"]:
        score = (await restore(attempt["link"], played)).score
    return ngettext(
        "Score {score} after {count} move.", "Score {score} after {count} moves.", played, score=score
    )


def _people_text(game: SavedGame) -> str:
    """Say who sent or began a game, or whom it is played against. Return "" if nobody else is involved."""
    owner, name = game.attempt["owner"], escape_controls(decoded(game.attempt).name)
    if owner == "player":
        rival = read_link(game.attempt["link"]).rival
        return _("Against {name}.", name=escape_controls(rival.name) or _("a friend")) if rival else ""
    if owner == "sender":
        return _("Sent by {name}.", name=name) if name else _("Sent to you.")
    return (
        _("{name} began this game.", name=names.friend_name(name))
        if owner == "shared"
        else _("The coach began this game.")
    )


def _thumbnail(puzzle: Puzzle) -> Tiles:
    """Return the lower left corner of the starting board's tiles, which is enough to tell boards apart."""
    board = puzzle.board
    columns = [column for column in board.columns if column][:_PICTURE_SIDE]
    height = min(_PICTURE_SIDE, max(map(len, columns), default=0))
    rows = [
        [column[row] if row < len(column) else None for column in columns] for row in reversed(range(height))
    ]

    def as_letters(part: Literal["color", "shape"], symbols: list[str], palette: dict[str, str]) -> str:
        letters = standard_letters(symbols, palette)
        return " ".join(
            "".join(letters[getattr(tile, part)] if tile else "." for tile in row) for row in rows
        )

    shapes = as_letters("shape", board.shapes, SHAPES) if puzzle.rules.has_shapes else ""
    return blocks.tiles(as_letters("color", board.colors, COLORS), shapes)
