"""The tool that makes the bank of small puzzles. `python -m tools.bank` writes the files in `bank/`.

- measures.py defines a puzzle's difficulty, and what it means for a puzzle to have one idea.
- samegame.py and blockparty.py build candidates and measure them exactly.
- selection.py fills each band of difficulty with candidates, and writes them as lines.

The tool is seeded, and its limits count work and never time, so it writes the same files on every machine.

That takes about ten minutes. The released files must never change, because links refer to them.
"""
