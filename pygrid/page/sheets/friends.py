"""The Friends sheet, which ranks the games of one puzzle. Every score comes from replaying the moves."""

from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Button, Sheet, box, pill, show, text
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.session import friends
from pygrid.session.schema import SavedAttempt, SavedGame, SavedPuzzle, decoded, is_at_its_end, results_of
from pygrid.words import _

_SMALLEST_RANKING = 3  # Between two players, the result's headline says who won.


@register_sheet("friends")
async def friends_sheet(context: SheetContext) -> Sheet:
    """Return the ranking of the player's and their friends' games of the open puzzle."""
    tab, puzzle = context.tab, await context.saved_puzzle()
    if not tab or not puzzle or not (games := friends.table(puzzle)):
        return blocks.sheet(
            _("Friends"), "", text(_("No friend has sent you a game of this puzzle."), "note")
        )
    own = tab["attempt"]
    can_compare = is_at_its_end(own) or bool(results_of(puzzle))
    rows = (
        _ranking_row(SavedGame(puzzle, game), _rank(game, games), can_compare and game["id"] != own["id"])
        for game in games
    )
    note = (
        None
        if can_compare
        else text(_("Finish your game, and you can compare it with any of these."), "note")
    )
    return blocks.sheet(_("Friends"), "", box("section", *rows), note)


def _rank(game: SavedAttempt, games: list[SavedAttempt]) -> int:
    """Return a game's place by score, counting from 1. Equal scores share a place."""
    return 1 + sum(other["outcome"]["score"] > game["outcome"]["score"] for other in games)


def _ranking_row(game: SavedGame, rank: int, can_compare: bool) -> Block:
    """Return one row of the ranking. A friend's row has buttons to compare and to delete the game."""
    outcome, is_own = game.attempt["outcome"], game.attempt["owner"] == "player"
    who = _("You") if is_own else names.friend_name(decoded(game.attempt).name)
    detail = names.facts(names.ending(outcome), names.mark(outcome["undid"], outcome["hinted"]))
    words = text(f"{rank}. {who}") | {"detail": detail}
    if is_own:
        return box("listed friend own", words)
    compare = pill(_("Compare"), {"do": "compare", "game": game.id}, "slim") | {
        "name": _("Compare with {name}", name=who),
        "then": {"do": "review"},
    }
    delete = blocks.round_button(_("Delete the game of {name}", name=who), "delete", show("delete", game.id))
    return box("listed friend", words, compare if can_compare else None, delete)


def rank_button(puzzle: SavedPuzzle) -> Button | None:
    """Return a button that gives the player's rank among friends, or None if there is no ranking."""
    games = friends.table(puzzle)
    own = next((game for game in games if game["owner"] == "player"), None)
    if not own or len(games) < _SMALLEST_RANKING:
        return None
    return pill(
        _("Friends: you're #{rank} of {count}", rank=_rank(own, games), count=len(games)),
        show("friends"),
        "slim",
    )
