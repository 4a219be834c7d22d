"""`show --format`: boards in another format, with a word on whatever that format leaves out."""

import sys
from collections.abc import Sequence

from pygrid import library
from pygrid.cli.output import opening_chains
from pygrid.errors import MalformedError, PygridError
from pygrid.library.writing import Format, rules_and_board
from pygrid.play import Game

_NAMES = {"text": "Text", "tatham": "A Tatham ID", "svg": "A picture"}


def print_converted(games: Sequence[Game], form: Format) -> None:
    if form == "svg" and len(games) > 1:
        raise MalformedError(f"a picture holds one board, and there are {len(games):,} here")
    texts = [library.write(game, form) for game in games]
    notes = dict.fromkeys(
        note for game, text in zip(games, texts, strict=True) for note in _notes(game, text, form)
    )
    if form == "text" and len(games) > 1:  # so that no board runs into the next, or takes its rules
        named = zip(games, texts, strict=True)
        texts = [
            f"{text}\n" if text.startswith("# game=") else f"# game={game.rules.name}\n{text}\n"
            for game, text in named
        ]
    print(*texts, sep="", end="", flush=True)
    for note in notes:
        print(note, file=sys.stderr)


def _notes(game: Game, text: str, form: Format) -> list[str]:
    notes = []
    if not game.moves and (chains := opening_chains(game)):
        notes.append(f"This is the board as given: {chains}.")
    if dropped := _dropped(game, text):
        notes.append(f"{_NAMES[form]} drops {', '.join(dropped)}. A link keeps the whole game.")
    return notes


def _dropped(game: Game, text: str) -> list[str]:
    """What is different once the text has been read back."""
    rules, board = rules_and_board(game)
    try:
        back = library.read(text)
    except PygridError:
        name = f"the game's name ({rules.name})" if board.remaining else "the game, as no tile is left"
        return [name, *_named_rules(game)]
    back_rules, back_board = rules_and_board(back)
    losses = {
        "the bonus for clearing": rules.clearing_bonus and not back_rules.clearing_bonus,
        "the colours' symbols": back_board != board,
        "the moves and the score": back.moves != game.moves,
        "the rival's game": game.rival and not back.rival,
        **{
            f"the {key}": getattr(game.puzzle, key) != getattr(back.puzzle, key)
            for key in ("daily", "level", "grade", "title")
        },
        "the name": game.name != back.name,
    }
    lost_rules = [] if back_rules == rules else _named_rules(game)
    return lost_rules + [name for name, is_lost in losses.items() if is_lost]


def _named_rules(game: Game) -> list[str]:
    names = [f"the rules ({' and '.join(game.rules.variants) or 'standard'})"]
    names += [] if game.rules.swaps is None else ["the number of swaps"]
    return names + (["the refill"] if game.rules.refills_from else [])
