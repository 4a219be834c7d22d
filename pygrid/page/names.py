"""What puzzles, stars and marks are called, on every screen."""

from pygrid.formats.titles import as_text
from pygrid.games import GAMES
from pygrid.games.help import help_for
from pygrid.games.record import Puzzle
from pygrid.modes import Mode, mode_like, mode_named
from pygrid.session.schema import Outcome, SavedGame, SavedPuzzle, is_result, title_of
from pygrid.words import _, listed, ngettext, several


def game_title(game: str) -> str:
    return help_for(GAMES[game]).title()


def offered_variants(game: str) -> dict[str, dict[str, str]]:
    """By option: each choice's name and label."""
    offered = help_for(GAMES[game]).options.items()
    return {_(option): {name: _(one.label) for name, one in choices.items()} for option, choices in offered}


def heading(saved: SavedPuzzle, puzzle: Puzzle) -> tuple[str, str]:
    """A puzzle's title and subtitle. A title of its own takes the place of the game's."""
    game, place = game_title(puzzle.rules.name), saved.get("pack")
    where = (
        _("Puzzle {number} of {length}", **place) if place else _kind_of(puzzle, mode_named(saved["mode"]))
    )
    title = as_text(title_of(saved))
    return (title, listed(game, where)) if title else (game, where)


def pack_title(title: str) -> str:
    return as_text(title) or _("A pack of puzzles")


def friend(name: str) -> str:
    return as_text(name) or _("A friend")


def stars_of(earned: int, most: int) -> str:
    return several("{earned} of {count} stars", earned=earned, count=most)


def _kind_of(puzzle: Puzzle, mode: Mode) -> str:
    """Return the mode's name for a puzzle, followed by any unusual rules that the name doesn't imply."""
    name = mode.subtitle(puzzle)
    similar = mode_like(puzzle)
    if similar.rules and name == similar.subtitle(puzzle):
        return name
    variants = help_for(puzzle.rules).chosen_variants()
    return listed(name, *(_(variant.title) for variant in variants if variant.title))


def mark(undid: bool, hinted: bool) -> str:
    """Return a result's mark. A result that followed an undo or an earlier attempt has none."""
    if hinted:
        return _("With hints.")
    return "" if undid else _("First try.")


def mark_of(game: SavedGame) -> str:
    """Only the player's own results are marked. The guided board isn't, because it points at every move."""
    outcome = game.attempt["outcome"]
    return (
        mark(outcome["undid"], outcome["hinted"])
        if is_result(game.attempt) and not game.mode.is_guided
        else ""
    )


def ending(outcome: Outcome) -> str:
    score = outcome["score"]
    return (
        _("Cleared for {score}.", score=score) if outcome["cleared"] else _("Ended on {score}.", score=score)
    )


def star_count(count: int) -> str:
    return ngettext("{count} star", "{count} stars", count)
