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
    usual: Rules = default_rules(has_shapes=False)  # for whatever neither these options nor the text say

    @property
    def rules(self) -> Rules:
        usual = self.usual if self.game in (None, self.usual.name) else rules_for(self.game or "")
        swaps = usual.swaps if self.swaps is None else self.swaps
        return rules_for(usual.name, self.variants or usual.variants, swaps)

    def with_settings(self, lines: Sequence[Line]) -> "Options":
        text = " ".join(line.text.strip(' \t,;"').removeprefix("#") for line in lines).lower()
        words = re.sub(" ?, ?", ",", re.sub(" ?[=:] ?", "=", " ".join(text.split()))).split()
        if odd := next((word for word in words if not _SETTING.fullmatch(word)), None):
            cause = N_("{text} isn't a setting such as game=party, rules=chain3 or swaps=5")
            raise lines[0].error(_(cause, text=quoted(odd)))
        said = dict(word.split("=", 1) for word in words)
        variants = said.get("rules") or said.get("rule", "")
        swaps = int(said["swaps"]) if "swaps" in said else None
        try:
            game = rules_for(said["game"]) if "game" in said else Options(self.game, usual=self.usual).rules
            usual = Options(variants=variants, swaps=swaps, usual=game).rules
        except MalformedError as error:
            raise lines[0].error(str(error)) from None
        return self._replace(usual=usual, empty=self.empty or said.get("empty"))

    def agreeing(self, record: Record, kind: str) -> Record:
        """Return a record that brings its own rules, unless these options ask for different rules."""
        rules = record.puzzle.rules
        asked = rules_for(rules.name if self.game is None else self.game, self.variants, self.swaps)
        if asked.name != rules.name:
            raise MalformedError(f"this {kind} holds a {rules.name} board, not a {asked.name} one")
        if self.variants and asked.variants != rules.variants:
            held, wanted = (", ".join(each.variants) or "standard" for each in (rules, asked))
            raise MalformedError(f"this {kind} brings its own rules: {held}, not {wanted}")
        if self.swaps is not None and self.swaps != rules.swaps:
            held = "no limit" if rules.swaps is None else str(rules.swaps)
            raise MalformedError(f"this {kind} brings its own number of swaps: {held}, not {self.swaps}")
        return record
