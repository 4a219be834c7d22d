"""The names of games, puzzles, stars and results, which many screens use."""

from pygrid.formats.titles import escape_controls
from pygrid.games import GAMES
from pygrid.games.help import help_for
from pygrid.games.record import Puzzle
from pygrid.modes import Mode, mode_like, mode_named
from pygrid.session.schema import Outcome, SavedGame, SavedPuzzle, is_result, title_of
from pygrid.stats.maps import LevelMap
from pygrid.words import _, join_with_commas, ngettext, sentences, several


def game_title(game: str) -> str:
    return help_for(GAMES[game]).title()


def offered_variants(game: str) -> dict[str, dict[str, str]]:
    """Return the rule variants that a game offers, as `{option label: {variant name: variant label}}`."""
    options = help_for(GAMES[game]).options.items()
    return {
        _(option): {name: _(variant.label) for name, variant in choices.items()}
        for option, choices in options
    }


def heading(saved: SavedPuzzle, puzzle: Puzzle) -> tuple[str, str]:
    """Return a puzzle's title and subtitle. If it has a title of its own, the game goes in the subtitle."""
    game, place = help_for(puzzle.rules).title(), saved.get("pack")
    where = (
        _("Puzzle {number} of {length}", **place)
        if place
        else _mode_and_rules(puzzle, mode_named(saved["mode"]))
    )
    title = escape_controls(title_of(saved))
    return (title, join_with_commas(game, where)) if title else (game, where)


def pack_title(title: str) -> str:
    """Return a pack's title for display, or a default if it has none."""
    return escape_controls(title) or _("A pack of puzzles")


def map_title(level_map: LevelMap) -> str:
    """Return the title of a pack, or of a game's levels."""
    if level_map.is_pack:
        return pack_title(level_map.title)
    return _("{game} levels", game=game_title(level_map.game))


def friend_name(name: str) -> str:
    """Return a friend's name for display, or "A friend" if the name is empty."""
    return escape_controls(name) or _("A friend")


def friend_in_sentence(name: str) -> str:
    """Return a friend's name for the middle of a sentence, or "a friend" if the name is empty."""
    return escape_controls(name) or _("a friend")


def stars_of(earned: int, total: int) -> str:
    """Return a text such as "4 of 9 stars"."""
    return several("{earned} of {count} stars", earned=earned, count=total)


def _mode_and_rules(puzzle: Puzzle, mode: Mode) -> str:
    """Return the mode's name for a puzzle, followed by any unusual rules that the name doesn't imply."""
    name = mode.subtitle(puzzle)
    similar = mode_like(puzzle)
    if similar.rules and name == similar.subtitle(puzzle):
        return name
    return join_with_commas(name, *help_for(puzzle.rules).variant_titles())


def mark(undid: bool, hinted: bool) -> str:
    """Return "With hints" or "First try", or "" if the result followed an undo or an earlier attempt."""
    if hinted:
        return _("With hints")
    return "" if undid else _("First try")


def mark_of(game: SavedGame) -> str:
    """Return "With hints", "First try" or "" for a saved game.

    Only the player's own results are marked. The guided board isn't, because it points at every move.
    """
    outcome = game.attempt["outcome"]
    return (
        mark(outcome["undid"], outcome["hinted"])
        if is_result(game.attempt) and not game.mode.is_guided
        else ""
    )


def points(score: int) -> str:
    """Return a text such as "319 points"."""
    return ngettext("{count} point", "{count} points", score)


def ending(outcome: Outcome) -> str:
    """Return the final score, and say if the board was cleared."""
    return facts(_("Cleared") if outcome["cleared"] else "", points(outcome["score"]))


def facts(*parts: str | None) -> str:
    """Join short facts with dots, as in "Cleared · 1,400 points". Empty ones are left out."""
    return " · ".join(filter(None, parts))


def duration(milliseconds: int) -> str:
    """Return a text such as "2 min 5 s". Less than a second gives ""."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return sentences(
        _("{hours} h", hours=hours) if hours else "",
        _("{minutes} min", minutes=minutes) if minutes else "",
        _("{seconds} s", seconds=seconds) if seconds and not hours else "",
    )


def time_of(game: SavedGame) -> str:
    """Return how long a game took, or "" if that wasn't measured. The guided board isn't timed."""
    return "" if game.mode.is_guided else duration(game.attempt.get("time", 0))


def versus(rival_name: str, own: int, theirs: int) -> str:
    """Return the headline of a result against a friend."""
    if own > theirs:
        return _(
            "You beat {name}, {own}–{theirs}", name=friend_in_sentence(rival_name), own=own, theirs=theirs
        )
    if own < theirs:
        return _("{name} wins, {theirs}–{own}", name=friend_name(rival_name), own=own, theirs=theirs)
    return _(
        "A draw with {name}, {own}–{theirs}", name=friend_in_sentence(rival_name), own=own, theirs=theirs
    )


def solved_count(count: int) -> str:
    """Return a text such as "12 puzzles solved"."""
    return ngettext("{count} puzzle solved", "{count} puzzles solved", count)


def star_count(count: int) -> str:
    """Return a text such as "2 stars"."""
    return ngettext("{count} star", "{count} stars", count)
