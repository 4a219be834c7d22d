"""What the coach must know about a particular game: its reference players, its reasons and its words.

`Coach` works for any game. A game's `Parts` may name a subclass that knows more, as `samegame.py`,
`blockparty.py` and `party.py` do.
"""

from collections.abc import Callable
from typing import Protocol

from pygrid.analysis.answers import CostlyMove, Reason, Task
from pygrid.analysis.line_cache import run_search
from pygrid.analysis.reasons import better_score_reason, possible_cost_text
from pygrid.games.events import waves_in
from pygrid.games.parts import load_part
from pygrid.games.rules import Move, Position, Rules, Swap
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.words import _

# A reference player follows a rule of thumb that a person could follow. Its games set the goals.
# It returns its next move, or None to stop.
Player = Callable[[Game, Stream], Task[Move | None]]


class PlayToEnd(Protocol):
    """The type of `Planner.play_to_end`."""

    def __call__(self, game: Game, enough: float = ...) -> Task[Game]: ...


PLAN_WORK = 12_000  # the search budget for one position


class Coach:
    """The default coach, which works for any game."""

    # The reference player stops when this budget is spent. Each move costs the number of starting tiles.
    tile_budget = 300_000

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def beginner(self, _start: Game, /) -> Player:
        """Return the reference player, who has only just learned the game."""
        return _random_player

    # Reasons. Each one is a fact that playing the moves shows.

    def reason_for(self, _game: Game, _line: tuple[Move, ...], /) -> Task[Reason | None]:
        """Return what the first move of a line achieves, or None if the board shows no clear reason."""
        yield
        return None

    def reason_against(
        self, game: Game, own: tuple[Move, ...], better: tuple[Move, ...], cost: int, /
    ) -> Task[Reason | None]:
        """Return a difference between two lines that accounts for most of `cost`, or None if none does.

        `own` is the player's move followed by the best play that is known, and `better` scores `cost` more.
        """
        own_points, points = (
            (yield from _most_in_one_move(game, own)),
            (yield from _most_in_one_move(game, better)),
        )
        if 2 * (points - own_points) <= cost:
            return None
        text = _(
            "The better move leads to one move worth {points} points, and this move to only {own}.",
            points=points,
            own=own_points,
        )
        return Reason(text)

    # Text for the player.

    def area_text(self, move: Move) -> str:
        """Return the first step of a hint, which goes with a marked area."""
        if isinstance(move, Swap):
            return _("A good swap uses one of the bright tiles.")
        return _("A good move is among these tiles.")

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

    def percentiles(self) -> tuple[int, int, int]:
        """Return the percentiles of the reference player's scores that are the three goals."""
        return 35, 85, 97

    def plan(self, position: Position) -> Task[tuple[Move, ...]]:
        """Return the best line found. Only its first move is sure to be legal once hidden tiles enter."""
        return (yield from run_search(self.rules.as_seen(position), position, "score", PLAN_WORK)).moves

    def visible_loss(self, game: Game, played: int, /) -> Task[int]:
        """Return how much the move after `played` moves gave up, judged by the tiles in sight, or 0."""
        position = game.positions[played]
        rules = self.rules.as_seen(position)
        before = yield from run_search(rules, position, "score", PLAN_WORK)
        after = yield from run_search(
            rules, rules.play(position, game.moves[played]).position, "score", PLAN_WORK
        )
        return before.score - after.score

    def explain_loss(
        self, game: Game, played: int, cost: int, play_to_end: PlayToEnd, /
    ) -> Task[CostlyMove | None]:
        """Describe a move that has a visible loss. Return None if following the hints would end no higher."""
        better = yield from play_to_end(game.after(played))
        if better.score <= game.score:
            return None
        text, reason = possible_cost_text(played + 1, cost), better_score_reason(better.score)
        return CostlyMove(played, cost, False, text, reason, better.moves[played:], better.score)


def coach_for(rules: Rules) -> Coach:
    """Return the coach that a game's `Parts` record names."""
    coach_class: type[Coach] = load_part(rules.parts.coach)
    return coach_class(rules)


def _most_in_one_move(game: Game, line: tuple[Move, ...]) -> Task[int]:
    """Return the most points that one move of a line scores, not counting any bonus at the end."""
    position, most = game.position, 0
    for move in line:
        position, events = game.rules.play(position, move)
        most = max(most, sum(sum(wave.points) for wave in waves_in(events)))
        yield
    return most


def _random_player(game: Game, stream: Stream) -> Task[Move | None]:
    yield
    moves = list(game.legal_moves())
    return stream.choice(moves) if moves else None
