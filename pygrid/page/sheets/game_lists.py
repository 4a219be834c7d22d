"""The lists of the player's games: the unfinished ones, and the finished ones."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Literal

from pygrid.errors import PygridError
from pygrid.formats.link import read_link
from pygrid.formats.titles import escape_controls
from pygrid.games.record import Puzzle
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Button, Sheet, box, card, pill, show, text
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.page.thumbnails import thumbnail
from pygrid.session import index, store
from pygrid.session.replays import restore
from pygrid.session.schema import SavedGame, decoded, is_tried
from pygrid.session.transaction import Transaction
from pygrid.words import _, date_text, join_with_commas, ngettext

EVERYTHING = "all"  # given to the Delete sheet in place of a game's id, to delete all games

_PAGE_SIZE = 20
_PICTURE_SIDE = 6  # in tiles


@register_sheet("unfinished")
async def unfinished_sheet(context: SheetContext) -> Sheet:
    """Return the list of unfinished games, with a field for pasting a link."""
    lines = await _list_page(context, "unfinished")
    return blocks.sheet(
        _("Unfinished games"),
        "games",
        *(lines or [text(_("You have no unfinished games. Finished games are under Statistics."), "note")]),
        {"kind": "opener", "label": _("Paste a link"), "button": _("Open")},
    )


@register_sheet("finished")
async def finished_sheet(context: SheetContext) -> Sheet:
    lines = await _list_page(context, "finished")
    # Runs of Rush and ratings are in no list, so "Delete all" is offered even if the list is empty.
    empty = (
        text(_("Play a game to its end, and it will appear here."), "note"),
        box("row", _delete_all("finished")),
    )
    return blocks.sheet(_("Finished games"), "games", *(lines or empty))


def _delete_all(list_name: str) -> Button:
    return pill(_("Delete all"), show("delete", f"{EVERYTHING} {list_name}"))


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
    buttons = box("row", older, _delete_all(name))
    return [box("section", *lines), buttons] if lines else []


async def game_card(game: SavedGame) -> Button:
    """Return the card that opens a saved game."""
    button = card(heading_of(game), await description(game), {"do": "resume", "game": game.id})
    return button | {"art": thumbnail(puzzle, _PICTURE_SIDE)} if (puzzle := _puzzle_of(game)) else button


async def _game_row(context: SheetContext, game: SavedGame) -> Block:
    """Return a game's row in a list: a card that opens the game, and a button that deletes it."""
    title, button = heading_of(game), await game_card(game)
    button["current"] = context.is_open(game.id)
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
    """Describe a saved game: its score or result, whose it is, which attempt it is, its date and its time."""
    attempt = game.attempt
    begun = attempt.get("begun") and date_text(date.fromisoformat(attempt["begun"]), "date")
    tries = [other["id"] for other in game.puzzle["attempts"] if is_tried(other)]
    number = len(tries) > 1 and attempt["id"] in tries and tries.index(attempt["id"]) + 1
    with suppress(PygridError):
        return names.facts(
            await _progress_text(game),
            _people_text(game),
            _("Attempt {number}", number=number) if number else "",
            begun,
            names.time_of(game) if attempt["outcome"]["finished"] else "",
        )
    return _("This game can't be read.")


async def _progress_text(game: SavedGame) -> str:
    """Describe the position that will open: the end of a finished game, or where another was left."""
    attempt, outcome = game.attempt, game.attempt["outcome"]
    if outcome["finished"]:
        return names.facts(names.ending(outcome), names.mark_of(game))
    if not outcome["moves"]:
        return _("From a link, no moves yet")
    played, score = attempt["played"], outcome["score"]
    if played < outcome["moves"]:
        score = (await restore(attempt["link"], played)).score
    return ngettext(
        "Score {score} after {count} move", "Score {score} after {count} moves", played, score=score
    )


def _people_text(game: SavedGame) -> str:
    """Say who sent or began a game, or whom it is played against. Return "" if nobody else is involved."""
    owner, name = game.attempt["owner"], escape_controls(decoded(game.attempt).name)
    if owner == "player":
        rival = read_link(game.attempt["link"]).rival
        return _("Against {name}", name=names.friend_in_sentence(rival.name)) if rival else ""
    if owner == "sender":
        return _("Sent by {name}", name=name) if name else _("Sent to you")
    return (
        _("Begun by {name}", name=names.friend_in_sentence(name))
        if owner == "shared"
        else _("Begun by the coach")
    )
