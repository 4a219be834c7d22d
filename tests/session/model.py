"""A plain model of what a player has done, as someone watching over their shoulder would write it down.

It applies the manual's rules about what counts, and shares no code with the session.
"""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from pygrid.deal.levels import level_of
from pygrid.play import Game


@dataclass(frozen=True)
class Played:
    """An attempt in which the player made at least one move."""

    game: Game  # with every move, undone or not
    is_own: bool  # the player made all of them
    begun: date | None
    is_retry: bool = False  # it followed an undo or an earlier attempt
    hinted: bool = False

    @property
    def board(self):
        return board_of(self.game)

    @property
    def mark(self):
        return "With hints" if self.hinted else "" if self.is_retry else "First try"

    def continues(self, earlier):
        marks = ["First try", "", "With hints"]
        has_its_moves = self.game.moves[: len(earlier.game.moves)] == earlier.game.moves
        return has_its_moves and marks.index(self.mark) >= marks.index(earlier.mark)


def board_of(game):
    return str(game.puzzle.board)


@dataclass
class Model:
    played: dict = field(default_factory=dict)  # by the attempt's id
    friends: dict = field(default_factory=dict)  # each game's name, by board and moves
    hinted: set = field(default_factory=set)  # boards
    tried_and_deleted: set = field(default_factory=set)  # boards

    def copy(self):
        return Model(*(part.copy() for part in vars(self).values()))

    def move(self, attempt_id, game, source_id, today):
        """The last move of `game` was made while the attempt `source_id` was on the screen."""
        board, source = board_of(game), self.played.get(source_id)
        if len(game.moves) == 1 and attempt_id != source_id:
            source = None
        is_own = len(game.moves) == 1 or bool(source and source.is_own)
        has_others = any(other.board == board for key, other in self.played.items() if key != attempt_id)
        is_retry = has_others or board in self.tried_and_deleted or bool(source and source.is_retry)
        begun = source.begun if source and source.begun else today
        self.played[attempt_id] = Played(game, is_own, begun, is_retry, board in self.hinted)

    def undo(self, attempt_id):
        self._mark_if_unfinished(attempt_id, is_retry=True)

    def hint(self, attempt_id, game):
        self.hinted.add(board_of(game))
        self._mark_if_unfinished(attempt_id, hinted=True)

    def _mark_if_unfinished(self, attempt_id, **marks):
        if attempt_id in self.played and not self.played[attempt_id].game.is_over():
            self.played[attempt_id] = replace(self.played[attempt_id], **marks)

    def hear_from(self, friend):
        key = board_of(friend), friend.moves
        self.friends[key] = friend.name or self.friends.get(key, "")

    def delete(self, attempt_id, game):
        board = board_of(game)
        if attempt_id in self.played:
            del self.played[attempt_id]
            self.tried_and_deleted.add(board)
        else:
            self.friends.pop((board, game.moves), None)

    def import_backup(self, backup):
        """Import another model's games. Return those that went another way here, which get new ids."""
        self.hinted |= backup.hinted
        self.tried_and_deleted |= backup.tried_and_deleted
        for key, name in backup.friends.items():
            self.friends[key] = self.friends.get(key) or name
        branches = []
        for attempt_id, theirs in backup.played.items():
            own = self.played.setdefault(attempt_id, theirs)
            if theirs.continues(own):
                self.played[attempt_id] = theirs
            elif not own.continues(theirs):
                branches.append(theirs)
        return branches

    @property
    def results(self):
        return [played for played in self.played.values() if played.is_own and played.game.is_over()]

    def streak(self, today):
        days = {
            result.game.puzzle.daily
            for result in self.results
            if result.game.puzzle.daily
            and result.begun
            and abs((result.begun - result.game.puzzle.daily).days) <= 1
        }

        def run_to(day):
            return run_to(day - timedelta(1)) + 1 if day in days else 0

        runs = [run_to(today - timedelta(ago)) for ago in (0, 1, 2)]
        return max(next(filter(None, runs), 0), run_to(today + timedelta(1)))

    @property
    def level_stars(self):
        most = {}
        for result in self.results:
            if (level := level_of(result.game.puzzle)) and result.game.is_cleared():
                stars = max(1, sum(result.game.score >= goal for goal in level.goals))
                most[result.board] = max(stars, most.get(result.board, 0))
        return sum(most.values())

    def figures(self, today):
        cleared = [result for result in self.results if result.game.is_cleared()]
        return {
            "games": len({result.board for result in self.results}),
            "streak": self.streak(today),
            "stars": self.level_stars,
            "cleared": len({result.board for result in cleared}),
            "first tries": len({result.board for result in cleared if result.mark == "First try"}),
            "best": max((result.game.score for result in self.results), default=None),
        }
