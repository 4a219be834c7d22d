"""The text that explains a game and its options to a player. Begin with `help_for`.

Each game has a module here with its table of options and its subclass of `Help`.
"""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from pygrid.games.parts import load_part
from pygrid.games.rules import Position, Rules
from pygrid.words import _, sentences, with_stop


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
        return [variant for _name, variant in self._choices()]

    def variant_titles(self) -> list[str]:
        """Return the names of the unusual rules that a heading must add to the game's title."""
        return [
            _(variant.title)
            for name, variant in self._choices()
            if variant.title and name not in self.implied_variants
        ]

    def limit_on_moves(self) -> str:
        """Return the strictest rule on which tiles may move, which is the last among the options."""
        limits = [variant.limit for variant in self.chosen_variants() if variant.limit]
        return _(limits[-1]) if limits else ""

    def _choices(self) -> Iterator[tuple[str, Variant]]:
        for choices in self.options.values():
            default = next(iter(choices))
            name = next((name for name in choices if name in self.rules.variants), default)
            yield name, choices[name]

    def _option_rules(self) -> list[str]:
        return [variant.rule and _(variant.rule) for variant in self.chosen_variants()]


def help_for(rules: Rules) -> Help:
    """Return the help text for a set of rules."""
    help_class: type[Help] = load_part(rules.parts.help)
    return help_class(rules)
