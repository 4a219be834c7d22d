"""What the coach knows about Survival, which is SameGame under the rule `continuous`.

The game lasts while columns keep being emptied, and that gets harder with every tile that is left alone. So
the review looks for the move that gave up the last new column, and for moves that isolate many tiles.

Such a move is named only if following the hints from there scores more than the player did. That difference
is its cost.
"""

from pygrid.analysis.answers import CostlyMove, Reason, Task
from pygrid.analysis.coach import PlayToEnd
from pygrid.analysis.samegame import SameGameCoach
from pygrid.games.rules import Move, Position
from pygrid.games.samegame import SameGame
from pygrid.play import Game, finish
from pygrid.search.continuous import Plan, plan_ahead
from pygrid.words import _, several

_NOTABLE_LONE_TILES = 4  # A move is blamed only if it leaves this many more lone tiles than the coach's.
_LAST_CHANCE = 10_000  # Missing the last new column ranks above any number of lone tiles.


class ContinuousCoach(SameGameCoach):
    rules: SameGame

    def plan(self, position: Position) -> Task[tuple[Move, ...]]:
        yield
        return self._plan(position).moves

    def reason_for(self, game: Game, line: tuple[Move, ...]) -> Task[Reason | None]:
        # On a board that starts with an empty column, any move lets one in.
        if not (all(game.board.columns) and self._plan(game.position).empties_column):
            return (yield from super().reason_for(game, line))
        if len(line) == 1:
            return Reason(_("It empties a column, so a new one slides in."))
        return Reason(several("It starts to empty a column, which takes {count} moves.", count=len(line)))

    def visible_loss(self, game: Game, played: int) -> Task[int]:
        yield
        if self._is_last_chance(game, played):
            return _LAST_CHANCE + played
        own, better = self._lone_tiles(game, played)
        return own - better if own - better >= _NOTABLE_LONE_TILES else 0

    def explain_loss(
        self, game: Game, played: int, _loss: int, play_to_end: PlayToEnd
    ) -> Task[CostlyMove | None]:
        # The coach may last for thousands of moves. Doubling the player's score makes the point.
        better = yield from play_to_end(game.after(played), enough=2 * abs(game.score) + 1)
        if better.score <= game.score:
            return None
        if self._is_last_chance(game, played):
            title = _("Move {number} may have ended your run.", number=played + 1)
            text = _("The better move leads to a new column. After this move, you never got another.")
        else:
            own, fewer = self._lone_tiles(game, played)
            title = _("Move {number} left too many lone tiles.", number=played + 1)
            text = _(
                "After it, {own} tiles touch none of their colour. The better move leaves {count}.",
                own=own,
                count=fewer,
            )
        cost = better.score - game.score
        return CostlyMove(played, cost, False, title, Reason(text), better.moves[played:], better.score)

    def _plan(self, position: Position) -> Plan:
        return finish(plan_ahead(self.rules, position))

    def _is_last_chance(self, game: Game, played: int) -> bool:
        """Return whether a move gave up a column that was in reach, and no column ever entered after it."""
        before, after = game.positions[played : played + 2]
        return (
            before.queue == game.position.queue
            and game.is_over()
            and not game.is_won()
            and self._plan(before).empties_column
            and not self._plan(after).empties_column
        )

    def _lone_tiles(self, game: Game, played: int) -> tuple[int, int]:
        """Return how many lone tiles the player's move leaves, and how many the coach's would.

        Only tiles that were on the board count, because the player can't see every column that may enter.
        """
        position = game.positions[played]
        seen = self.rules.as_seen(position)
        own, better = (
            seen.play(position, move).position.board
            for move in (game.moves[played], self._plan(position).moves[0])
        )
        return own.layout.count_lone(own.packed), better.layout.count_lone(better.packed)
