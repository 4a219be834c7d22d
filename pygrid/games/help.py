"""The text that explains each game and its options to a player. Begin with `help_for`."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from pygrid.games.blockparty import LAST_REFILLED_WAVE, MATCH3, BlockParty
from pygrid.games.parts import load_part
from pygrid.games.rules import MAX_MOVES, Position, Rules
from pygrid.games.samegame import SameGame
from pygrid.words import N_, _, sentences, several, with_stop


class Variant(NamedTuple):
    """One choice for an option. The texts are in English, and are translated when they are shown."""

    label: str  # in a form
    rule: str  # in How to play; empty if the choice goes without saying
    title: str = ""  # in a heading; empty for the default choice
    limit: str = ""  # why this choice may leave a tile with no move


# Maps the title of each option to its choices, by name. The default choice comes first.
GameOptions = Mapping[str, Mapping[str, Variant]]


class Example(NamedTuple):
    """A small board before and after a move. Each text has the rows, top first, with spaces between them."""

    before: str
    after: str
    shapes: str = ""


_SAMEGAME_OPTIONS: GameOptions = {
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
            N_("Tatham: (n−2)², no bonus"),
            title=N_("Tatham's (n−2)²"),
            rule=N_(
                "Big groups score far more: 3 tiles score 1 point, 5 score 9, and 10 score 64. For n"
                " tiles, that is (n−2)²."
            ),
        ),
        "tatham1": Variant(
            N_("Tatham: (n−1)², no bonus"),
            title=N_("Tatham's (n−1)²"),
            rule=N_(
                "Big groups score far more: 3 tiles score 4 points, 5 score 16, and 10 score 81. For n"
                " tiles, that is (n−1)²."
            ),
        ),
        "literature": Variant(
            N_("Literature: (n−2)², 1,000 for clearing, tiles left cost points"),
            title=N_("Literature"),
            rule=N_(
                "Big groups score far more: 3 tiles score 1 point, 5 score 9, and 10 score 64. For n"
                " tiles, that is (n−2)². Tiles that are left at the end"
                " cost points: for each colour, you lose what its tiles would score as one group."
            ),
        ),
        "klickety": Variant(
            N_("Klickety: one point for each tile"),
            title=N_("Klickety"),
            rule=N_("Each tile scores one point, and the size of its group doesn't matter."),
        ),
    },
}

_BLOCKPARTY_OPTIONS: GameOptions = {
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
            N_("4 tiles"), rule=N_("When four or more tiles of one colour touch, that group pops.")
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


class Help:
    """The text for one set of rules, in the player's language. A game's subclass overrides what it needs."""

    options: ClassVar[GameOptions] = {}
    implied_variants: ClassVar[tuple[str, ...]] = ()  # those that the game's title already stands for

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def title(self) -> str:
        """Return the name that the page gives the game."""
        return _(self.rules.title)

    def tagline(self) -> str:
        """Return a few words that tell this game from the others."""
        return ""

    def lesson(self) -> str:
        """Return one line that teaches the rules."""
        return ""

    def short_aim(self) -> str:
        """Return the aim of the game in one short sentence."""
        return ""

    def puzzle_task(self) -> str:
        """Return what to do in a small puzzle that is only about clearing the board."""
        return self.lesson()

    def paragraphs(self) -> list[str]:
        """Return the game's section of How to play."""
        return [sentences(self.lesson(), *self._option_rules())]

    def example(self) -> Example | None:
        """Return a small board before and after a move, to illustrate How to play."""
        return None

    def unmovable_tile(self) -> str:
        """Return the message for a player who picks a tile that has no move."""
        return _("That tile doesn't touch another tile of the same colour.")

    def early_end(self, _position: Position, /) -> str:
        """Return why a game that is played only for points ended before it had used all its moves."""
        return with_stop(_("Game over"))

    def win_headline(self) -> str:
        return _("Cleared!")

    def early_end_clause(self, _position: Position, /) -> str:
        """Return the reason of `early_end` as an English clause, for the command line."""
        return "as no move is legal"

    def chosen_variants(self) -> list[Variant]:
        """Return the choice that these rules make for each option."""
        return [
            choices[next((name for name in choices if name in self.rules.variants), next(iter(choices)))]
            for choices in self.options.values()
        ]

    def variant_titles(self) -> list[str]:
        """Return the names of the unusual rules that a heading must add to the game's title."""
        return [
            _(variant.title)
            for choices in self.options.values()
            for name, variant in choices.items()
            if variant.title and name in self.rules.variants and name not in self.implied_variants
        ]

    def limit_on_moves(self) -> str:
        """Return the strictest rule on which tiles may move, which is the last among the options."""
        limits = [variant.limit for variant in self.chosen_variants() if variant.limit]
        return _(limits[-1]) if limits else ""

    def _option_rules(self) -> list[str]:
        return [variant.rule and _(variant.rule) for variant in self.chosen_variants()]


class SameGameHelp(Help):
    rules: SameGame
    options = _SAMEGAME_OPTIONS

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
            return ""
        return several(
            "You win, because you lasted for {count} moves, the most that a game can have.", count=MAX_MOVES
        )

    def early_end_clause(self, position: Position) -> str:
        if self.rules.is_won(position):
            return f"won by lasting for {MAX_MOVES:,} moves"
        return "as no group is left"


class BlockPartyHelp(Help):
    rules: BlockParty
    options = _BLOCKPARTY_OPTIONS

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


def help_for(rules: Rules) -> Help:
    """Return the help text for a set of rules."""
    help_class: type[Help] = load_part(rules.parts.help)
    return help_class(rules)
