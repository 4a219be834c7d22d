"""The text that explains each game and its options to a player. Begin with `help_for`."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from pygrid.games.blockparty import LAST_REFILLED_WAVE, BlockParty
from pygrid.games.parts import load_part
from pygrid.games.rules import Position, Rules
from pygrid.games.samegame import SameGame
from pygrid.words import N_, _, sentences, several, with_stop


class Variant(NamedTuple):
    """One choice for an option. The texts are in English, and are translated when they are shown."""

    label: str  # in a form
    rule: str  # in How to play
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
    N_("Scoring"): {
        "standard": Variant(
            N_("Standard: (n−2)², and 1,000 for clearing"),
            rule=N_(
                "Big groups score far more: 3 tiles score 1 point, 5 score 9, and 10 score 64. For n"
                " tiles, that is (n−2)². Clearing the board adds 1,000."
            ),
        ),
        "bubble": Variant(
            N_("Bubble Breaker: n(n−1), no bonus"),
            title=N_("Bubble Breaker"),
            rule=N_(
                "Big groups score far more: 3 tiles score 6 points, 5 score 20, and 10 score 90. For n"
                " tiles, that is n(n−1). There is no bonus for clearing the board."
            ),
        ),
        "tatham": Variant(
            N_("Tatham: (n−2)², no bonus"),
            title=N_("Tatham's (n−2)²"),
            rule=N_(
                "Big groups score far more: 3 tiles score 1 point, 5 score 9, and 10 score 64. For n"
                " tiles, that is (n−2)². There is no bonus for clearing the board."
            ),
        ),
        "tatham1": Variant(
            N_("Tatham: (n−1)², no bonus"),
            title=N_("Tatham's (n−1)²"),
            rule=N_(
                "Big groups score far more: 3 tiles score 4 points, 5 score 16, and 10 score 81. For n"
                " tiles, that is (n−1)². There is no bonus for clearing the board."
            ),
        ),
        "literature": Variant(
            N_("Literature: (n−2)², 1,000 for clearing, tiles left cost points"),
            title=N_("Literature"),
            rule=N_(
                "Big groups score far more: 3 tiles score 1 point, 5 score 9, and 10 score 64. For n"
                " tiles, that is (n−2)². Clearing the board adds 1,000. Tiles that are left at the end"
                " cost points: for each colour, you lose what its tiles would score as one group."
            ),
        ),
        "klickety": Variant(
            N_("Klickety: one point for each tile"),
            title=N_("Klickety"),
            rule=N_(
                "Each tile scores one point, and the size of its group doesn't matter. Leave as few tiles"
                " as you can."
            ),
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

    def early_end_clause(self, _position: Position, /) -> str:
        """Return the same reason as an English clause, for the command line."""
        return "as no move is legal"

    def chosen_variants(self) -> list[Variant]:
        """Return the choice that these rules make for each option."""
        return [
            choices[next((name for name in choices if name in self.rules.variants), next(iter(choices)))]
            for choices in self.options.values()
        ]

    def limit_on_moves(self) -> str:
        """Return the strictest rule on which tiles may move, which is the last among the options."""
        limits = [variant.limit for variant in self.chosen_variants() if variant.limit]
        return _(limits[-1]) if limits else ""

    def _option_rules(self) -> list[str]:
        return [_(variant.rule) for variant in self.chosen_variants()]


class SameGameHelp(Help):
    rules: SameGame
    options = _SAMEGAME_OPTIONS

    def tagline(self) -> str:
        return _("Pop groups")

    def puzzle_task(self) -> str:
        return _("Pop groups so that no tile is left.")

    def lesson(self) -> str:
        bonus = self.rules.clearing_bonus
        if self.rules.shifter:
            move = _("Pop groups of one colour, and the rows slide left.")
        elif self.rules.pays_to_clear and not bonus:
            move = _("Pop groups of one colour to clear the board.")
        else:
            move = _("Pop groups of one colour.")
        aim = (
            _("Build big groups: they score far more.")
            if self.rules.rewards_size
            else _("Leave as few tiles as you can.")
        )
        return sentences(move, aim, _("Clearing the board adds {bonus}.", bonus=bonus) if bonus else "")

    def paragraphs(self) -> list[str]:
        gaps, *scoring = self._option_rules()
        move = _("Pop a group of two or more touching tiles of one colour.")
        return [sentences(move, gaps), sentences(*scoring)]

    def example(self) -> Example:
        return Example("BRGG YRRB", "BG.. YGB." if self.rules.shifter else "B.G. YGB.")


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
        return sentences(move, self.short_aim())

    def paragraphs(self) -> list[str]:
        waves = _(
            "When a group pops, the tiles above it fall. If they make a new group, it pops too: that"
            " is a combo. Each tile scores 10 points, then 20 in the second step of a combo, 30 in the"
            " third, and so on."
        )
        return [
            sentences(*self._option_rules(), _("To swap two tiles, tap both, or drag one onto the other.")),
            sentences(waves, self._full_aim()),
        ]

    def example(self) -> Example | None:
        is_legal = self.rules.chain == 4 and not self.rules.neighbors_only
        return Example("RBGR RRYG", "RRGB RRYG", shapes="OTST SODO") if is_legal else None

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


def _has_drained(position: Position) -> bool:
    """Return whether a Party's last cascade outlasted the refill, and left gaps."""
    board = position.board
    return any(position.drawn) and board.remaining < board.width * board.height


def help_for(rules: Rules) -> Help:
    """Return the help text for a set of rules."""
    help_class: type[Help] = load_part(rules.parts.help)
    return help_class(rules)
