"""The options that a board is read with, and lines such as `# game=blockparty swaps=3` that set them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pygrid.errors import MalformedError
from pygrid.formats.lines import Line, quoted
from pygrid.games import default_rules, rules_for
from pygrid.games.record import Record
from pygrid.games.rules import Rules
from pygrid.words import N_, _

_KEY = r"(?:game|rules?|swaps|empty)"
_OTHER_KEYS = r"(?:\w++=\S++\s++)*"
SETTINGS_LINE = re.compile(
    rf"""[\s"]*+ (?:
        \#\s*+ {_OTHER_KEYS} {_KEY} \s*[=:]\s*\S
      | {_OTHER_KEYS} {_KEY} \s*= [^\[({{]*+ (?<!"{{3}}) $    # but not code, such as `game = [[1, 2]]`
      | {_KEY}: \s*+ [\w.-]++ \s*+ (?:[,;"]|$)              # but not a note, such as `Rules: pop the groups`
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_SETTING = re.compile(r"(?:game|rules?|empty)=\S+|swaps=[0-9]{1,9}")


class Options(NamedTuple):
    """What the caller asks for. It takes precedence over a line of settings."""

    game: str | None = None
    variants: str | Sequence[str] = ()
    swaps: int | None = None
    empty: str | None = None
    fallback: Rules = default_rules(has_shapes=False)  # supplies what the other fields leave unset

    @property
    def rules(self) -> Rules:
        """The rules to read a board with: `fallback`, changed by the other options."""
        fallback = self.fallback if self.game in (None, self.fallback.name) else rules_for(self.game or "")
        swaps = fallback.swaps if self.swaps is None else self.swaps
        return rules_for(fallback.name, self.variants or fallback.variants, swaps)

    def with_settings(self, lines: Sequence[Line]) -> "Options":
        """Return these options with `fallback` and `empty` filled in from lines of settings."""
        text = " ".join(line.text.strip(' \t,;"').removeprefix("#") for line in lines).lower()
        words = re.sub(" ?, ?", ",", re.sub(" ?[=:] ?", "=", " ".join(text.split()))).split()
        if invalid := next((word for word in words if not _SETTING.fullmatch(word)), None):
            cause = N_("{text} isn't a setting such as game=party, rules=chain3 or swaps=5")
            raise lines[0].error(_(cause, text=quoted(invalid)))
        settings = dict(word.split("=", 1) for word in words)
        variants = settings.get("rules") or settings.get("rule", "")
        swaps = int(settings["swaps"]) if "swaps" in settings else None
        try:
            game = (
                rules_for(settings["game"])
                if "game" in settings
                else Options(self.game, fallback=self.fallback).rules
            )
            fallback = Options(variants=variants, swaps=swaps, fallback=game).rules
        except MalformedError as error:
            raise lines[0].error(str(error)) from None
        return self._replace(fallback=fallback, empty=self.empty or settings.get("empty"))

    def check_record(self, record: Record, kind: str) -> Record:
        """Return the record of a link or an ID unchanged. Raise if its rules conflict with these options."""
        rules = record.puzzle.rules
        asked = rules_for(rules.name if self.game is None else self.game, self.variants, self.swaps)
        if asked.name != rules.name:
            raise MalformedError(f"this {kind} holds a {rules.name} board, not a {asked.name} one")
        if self.variants and asked.variants != rules.variants:
            actual, wanted = (", ".join(each.variants) or "standard" for each in (rules, asked))
            raise MalformedError(f"this {kind} brings its own rules: {actual}, not {wanted}")
        if self.swaps is not None and self.swaps != rules.swaps:
            actual = "no limit" if rules.swaps is None else str(rules.swaps)
            raise MalformedError(f"this {kind} brings its own number of swaps: {actual}, not {self.swaps}")
        return record
