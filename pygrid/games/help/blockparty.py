"""The text that explains Block Party, Score Attack and Match 3."""

from pygrid.games.blockparty import LAST_REFILLED_WAVE, MATCH3, BlockParty
from pygrid.games.help import Example, GameOptions, Help, Variant
from pygrid.games.rules import Position
from pygrid.words import N_, _, sentences, several

_OPTIONS: GameOptions = {
    N_("Swap with"): {
        "standard": Variant(
            N_("Any tile of the same shape"),
            rule=N_("Swap two tiles of the same shape, anywhere on the board."),
            limit=N_("To swap, two tiles must have the same shape and different colours."),
        ),
        "neighbors": Variant(
            N_("Neighbours only"),
            title=N_("Neighbours only"),
            rule=N_("Swap two tiles of the same shape that touch each other."),
            limit=N_("To swap, two tiles must touch, and have the same shape and different colours."),
        ),
    },
    N_("Smallest group"): {
        "chain4": Variant(
            N_("4 tiles, as usual"), rule=N_("When four or more tiles of one colour touch, that group pops.")
        ),
        "chain3": Variant(
            N_("3 tiles"),
            title=N_("Groups of 3"),
            rule=N_("When three or more tiles of one colour touch, that group pops."),
        ),
        "chain5": Variant(
            N_("5 tiles"),
            title=N_("Groups of 5"),
            rule=N_("When five or more tiles of one colour touch, that group pops."),
        ),
    },
    N_("What pops"): {
        "standard": Variant(N_("Any group"), rule=""),
        "lines": Variant(
            N_("Only straight lines, as in Match 3"),
            title=N_("Lines"),
            rule=N_("Those tiles must form one straight line, across or down."),
        ),
    },
    N_("Each swap"): {
        "standard": Variant(
            N_("Doesn't have to pop a group"), rule=N_("A swap doesn't have to pop a group.")
        ),
        "must-chain": Variant(
            N_("Must pop a group"),
            title=N_("Swaps must pop"),
            rule=N_("Every swap must pop a group."),
            limit=N_("Every swap must pop a group."),
        ),
    },
}


class BlockPartyHelp(Help):
    rules: BlockParty
    options = _OPTIONS

    def tagline(self) -> str:
        return _("Swap to clear")

    def puzzle_task(self) -> str:
        return sentences(self.lesson(), _("Tiles fall, but never slide sideways."))

    def lesson(self) -> str:
        by_limits = {
            (False, False): N_("Swap any two tiles of the same shape so that {count} of a colour touch."),
            (False, True): N_("Swap two tiles of the same shape to join {count} of a colour."),
            (True, False): N_("Swap neighbours of the same shape so that {count} of a colour touch."),
            (True, True): N_("Swap neighbours of the same shape to join {count} of a colour."),
        }
        move = _(by_limits[self.rules.neighbors_only, self.rules.must_chain], count=self.rules.chain)
        return sentences(move, _("Only straight lines pop.") if self.rules.lines else "", self.short_aim())

    def paragraphs(self) -> list[str]:
        waves = _(
            "When a group pops, the tiles above it fall. If they make a new group, it pops too: that"
            " is a combo. Each tile scores 10 points, then 20 in the second step of a combo, 30 in the"
            " third, and so on."
        )
        return [
            sentences(*self._option_rules(), _("To swap two tiles, tap both, or drag one onto the other.")),
            sentences(waves, self._full_aim()),
            self._foresight(),
        ]

    def example(self) -> Example | None:
        is_legal = self.rules.chain == 4 and not (self.rules.neighbors_only or self.rules.lines)
        return Example("RBGR RRYG", "RRGB RRYG", shapes="OTST SODO") if is_legal else None

    def _foresight(self) -> str:
        return sentences(
            _("Before you let go of a swap, the tiles that would pop are outlined."),
            _("Small ghosts show where other tiles would land."),
            _("Tiles sparkle when they need only one more of their colour."),
        )

    def unmovable_tile(self) -> str:
        return sentences(_("That tile can't be swapped."), self.limit_on_moves())

    def short_aim(self) -> str:
        return _("Clear the board.")

    def _full_aim(self) -> str:
        return _("Clear the board before you run out of swaps to earn 1,000 extra points.")


class PartyHelp(BlockPartyHelp):
    def title(self) -> str:
        """Return "Score Attack", because "Party" is too easily confused with Block Party."""
        return _("Score Attack")

    def tagline(self) -> str:
        return _("Swap for points")

    def early_end(self, position: Position) -> str:
        if _has_drained(position):
            return several(
                "The game ended early, because new tiles stop falling after a ×{count} combo.",
                count=LAST_REFILLED_WAVE,
            )
        return sentences(_("The game ended early, because no swap was possible."), self.limit_on_moves())

    def early_end_clause(self, position: Position) -> str:
        if _has_drained(position):
            return f"as the refill stops after wave {LAST_REFILLED_WAVE}"
        return "as no swap is legal"

    def short_aim(self) -> str:
        return sentences(_("Score as much as you can."), _("The faded tiles fall in next."))

    def _full_aim(self) -> str:
        return _(
            "New tiles keep falling in, and you can see the next ones above the board. Score as many"
            " points as you can."
        )


class Match3Help(PartyHelp):
    """The text for a Party in which neighbours swap to make lines. Its tiles have only one shape."""

    implied_variants = MATCH3

    def title(self) -> str:
        return _("Match 3")

    def lesson(self) -> str:
        move = several(
            "Swipe a tile onto its neighbour to line up {count} of a colour.", count=self.rules.chain
        )
        return sentences(move, self.short_aim())

    def example(self) -> Example | None:
        return Example("GBRY RRGB", "GBGY RRRB") if self.rules.chain == 3 else None

    def _foresight(self) -> str:
        return _("Before you let go of a swap, the tiles that would pop are outlined.")

    def limit_on_moves(self) -> str:
        return several("A swap must line up {count} tiles of one colour.", count=self.rules.chain)

    def _option_rules(self) -> list[str]:
        return [
            several(
                "Swap two neighbours to make a line of {count} or more tiles of one colour, across or down."
                " A swap that makes no line springs back, and costs nothing.",
                count=self.rules.chain,
            )
        ]


def _has_drained(position: Position) -> bool:
    """Return whether a Party's last cascade outlasted the refill, and left gaps."""
    board = position.board
    return any(position.drawn) and board.remaining < board.width * board.height
