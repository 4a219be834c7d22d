"""The text that explains SameGame and Survival."""

from pygrid.games.help import Example, GameOptions, Help, Variant
from pygrid.games.rules import MAX_MOVES, Position
from pygrid.games.samegame import SameGame
from pygrid.words import N_, _, sentences, several

_OPTIONS: GameOptions = {
    N_("Gaps"): {
        "standard": Variant(
            N_("Empty columns close"), rule=N_("Tiles fall, and empty columns close to the left.")
        ),
        "shifter": Variant(
            N_("Shifter: every row slides left"),
            title=N_("Shifter"),
            rule=N_("Tiles fall, and then every row slides left to close its gaps."),
        ),
    },
    N_("New tiles"): {
        "standard": Variant(N_("None"), rule=""),
        "continuous": Variant(
            N_("New columns slide in, as in Survival"),
            title=N_("Continuous"),
            rule=N_(
                "For each column that you empty, a new one slides in from the right. The next one waits"
                " beside the board. The game ends when no group is left."
            ),
        ),
    },
    N_("Scoring, for a group of n tiles"): {
        "standard": Variant(
            N_("Standard: (n−2)², and 1,000 for clearing"),
            rule=N_(
                "Big groups score far more: 3 tiles score 1 point, 5 score 9, and 10 score 64. For n"
                " tiles, that is (n−2)²."
            ),
        ),
        "bubble": Variant(
            N_("Bubble Breaker: n(n−1), no bonus"),
            title=N_("Bubble Breaker"),
            rule=N_(
                "Big groups score far more: 3 tiles score 6 points, 5 score 20, and 10 score 90. For n"
                " tiles, that is n(n−1)."
            ),
        ),
        "tatham": Variant(
            N_("(n−2)², with no bonus"),
            title=N_("No bonus"),
            rule=N_(
                "Big groups score far more: 3 tiles score 1 point, 5 score 9, and 10 score 64. For n"
                " tiles, that is (n−2)²."
            ),
        ),
        "tatham1": Variant(
            N_("(n−1)², with no bonus"),
            title=N_("Pairs score, no bonus"),
            rule=N_(
                "Big groups score far more: 3 tiles score 4 points, 5 score 16, and 10 score 81. For n"
                " tiles, that is (n−1)²."
            ),
        ),
        "literature": Variant(
            N_("Standard, but tiles that are left cost points"),
            title=N_("Leftovers cost points"),
            rule=N_(
                "Big groups score far more: 3 tiles score 1 point, 5 score 9, and 10 score 64. For n"
                " tiles, that is (n−2)². Tiles that are left at the end"
                " cost points: for each colour, you lose what its tiles would score as one group."
            ),
        ),
        "klickety": Variant(
            N_("One point for each tile"),
            title=N_("One point a tile"),
            rule=N_("Each tile scores one point, and the size of its group doesn't matter."),
        ),
    },
}


class SameGameHelp(Help):
    rules: SameGame
    options = _OPTIONS

    def tagline(self) -> str:
        return _("Pop groups")

    def puzzle_task(self) -> str:
        return _("Pop groups so that no tile is left.")

    def lesson(self) -> str:
        if self.rules.shifter:
            move = _("Pop groups of one colour, and the rows slide left.")
        elif self.rules.pays_to_clear and not self.rules.clearing_bonus:
            move = _("Pop groups of one colour to clear the board.")
        else:
            move = _("Pop groups of one colour.")
        aim = _("Build big groups: they score far more.") if self.rules.rewards_size else ""
        return sentences(move, aim, self._end_of_game())

    def paragraphs(self) -> list[str]:
        gaps, new_tiles, scoring = self._option_rules()
        move = _("Pop a group of two or more touching tiles of one colour.")
        return [sentences(move, gaps, new_tiles), sentences(scoring, self._end_of_game())]

    def _end_of_game(self) -> str:
        """Return what to aim for at the end, if anything."""
        if bonus := self.rules.clearing_bonus:
            return _("Clearing the board adds {bonus}.", bonus=bonus)
        return "" if self.rules.rewards_size else _("Leave as few tiles as you can.")

    def example(self) -> Example:
        return Example("BRGG YRRB", "BG.. YGB." if self.rules.shifter else "B.G. YGB.")


class ContinuousHelp(SameGameHelp):
    implied_variants = ("continuous",)

    def title(self) -> str:
        return _("Survival")

    def lesson(self) -> str:
        move = (
            _("Pop groups of one colour, and the rows slide left.")
            if self.rules.shifter
            else _("Pop groups of one colour.")
        )
        return sentences(
            move, _("Empty a column, and the faded one slides in."), _("Score as much as you can.")
        )

    def example(self) -> Example:
        return Example("BRGG YRRB", "BG.R YGBY" if self.rules.shifter else "B.GR YGBY")

    def _end_of_game(self) -> str:
        return several("If you last for {count} moves, you win.", count=MAX_MOVES)

    def win_headline(self) -> str:
        return _("You survived!")

    def early_end(self, position: Position) -> str:
        if not self.rules.is_won(position):
            return _("No group is left to pop.")
        return several(
            "You win, because you lasted for {count} moves, the most that a game can have.", count=MAX_MOVES
        )

    def early_end_clause(self, position: Position) -> str:
        if self.rules.is_won(position):
            return f"won by lasting for {MAX_MOVES:,} moves"
        return "as no group is left"
