"""What the coach must know about a particular game: its reference players, its reasons and its words.

`Coach` works for any game. A game's `Parts` may name a subclass that knows more, as `samegame.py` and
`blockparty.py` do.
"""

from collections.abc import Callable

from pygrid.analysis.answers import Reason, Task
from pygrid.analysis.line_cache import run_search
from pygrid.analysis.reasons import stranding_reason
from pygrid.games.parts import load_part
from pygrid.games.rules import Move, Position, Rules, Swap
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.words import _

# A reference player follows a rule of thumb that a person could follow. Its games set the goals.
# It returns its next move, or None to stop.
Player = Callable[[Game, Stream], Task[Move | None]]

PLAN_WORK = 12_000  # the search budget for one position


class Coach:
    """The default coach, which works for any game."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    # Reference players.

    def beginner(self, _start: Game, /) -> Player:
        """Return a reference player who has only just learned the game."""
        return _random_player

    def careful_player(self, start: Game) -> Player:
        """Return the player whose games set the second goal, in a game that refills."""
        return self.beginner(start)

    # Reasons. Each one is a fact that playing the moves shows.

    def reason_for(self, _game: Game, _line: tuple[Move, ...], /) -> Task[Reason | None]:
        """Return what the first move of a line achieves, or None if the board shows no clear reason."""
        yield
        return None

    def reason_against(self, game: Game, move: Move, _better: tuple[Move, ...], /) -> Task[Reason | None]:
        """Return what a move spoils or misses compared with a better line, or None if nothing is clear."""
        yield
        return stranding_reason(game, move)

    # Text for the player.

    def area_text(self, move: Move) -> str:
        """Return the first step of a hint, which goes with a marked area."""
        return (
            _("One tile of a good swap is in here.")
            if isinstance(move, Swap)
            else _("A good move is in here.")
        )

    def instructions(self, move: Move, _tiles: int, /) -> tuple[str, str]:
        """Return what to do: first for someone who sees the marked tiles, then for someone who doesn't."""
        if isinstance(move, Swap):
            return _("Swap these."), _(
                "Swap row {row}, column {column} with row {other_row}, column {other_column}.",
                **move.first._asdict(),
                other_row=move.second.row,
                other_column=move.second.column,
            )
        return _("Play here."), _("Play row {row}, column {column}.", **move._asdict())

    def no_mistakes_text(self) -> str:
        """Return the summary of a review that found nothing, in a game that refills."""
        return _("The coach found nothing better.")

    # Looking ahead in a game that refills. These methods may use only the tiles that the player can see.

    def plan(self, position: Position) -> Task[tuple[Move, ...]]:
        """Return the best line found. Only its first move is sure to be legal once hidden tiles enter."""
        return (yield from run_search(self.rules.as_seen(position), position, "score", PLAN_WORK)).moves

    def visible_loss(
        self, position: Position, _plan: tuple[Move, ...], played: tuple[Move, ...], /
    ) -> Task[int]:
        """Return how many points the first of the moves `played` gave up, compared with the plan."""
        rules = self.rules.as_seen(position)
        before = yield from run_search(rules, position, "score", PLAN_WORK)
        after = yield from run_search(rules, rules.play(position, played[0]).position, "score", PLAN_WORK)
        return before.score - after.score


def coach_for(rules: Rules) -> Coach:
    """Return the coach that a game's `Parts` record names."""
    coach_class: type[Coach] = load_part(rules.parts.coach)
    return coach_class(rules)


def _random_player(game: Game, stream: Stream) -> Task[Move | None]:
    yield
    moves = list(game.legal_moves())
    return stream.choice(moves) if moves else None
