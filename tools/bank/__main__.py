"""Writes the files in `bank/`. To write only one, name its game: `python -m tools.bank samegame`."""

import sys

from pygrid.formats.run_link import BANK_GAMES
from pygrid.games import rules_for
from pygrid.rng import Stream
from tools.bank import blockparty, samegame
from tools.bank.selection import line_of, select
from tools.toolchain import ROOT

_MAKERS = {
    "samegame": (samegame.TIERS, samegame.try_once),
    "blockparty": (blockparty.TIERS, blockparty.try_once),
}


def write_bank(game: str) -> None:
    stream, has_shapes = Stream("bank", game), rules_for(game).has_shapes
    lines = [line_of(stream, found, has_shapes=has_shapes) for found in select(stream, *_MAKERS[game])]
    (ROOT / "bank" / f"{game}.txt").write_text("\n".join(lines) + "\n", encoding="ascii", newline="\n")


if __name__ == "__main__":
    for name in sys.argv[1:] or BANK_GAMES:
        write_bank(name)
