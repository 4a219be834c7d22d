"""Reading and writing boards, links, move lists and backups. docs/programs/formats.md describes each format.

Begin with `source.py`, which recognizes the format of any input, and `link.py`, which encodes a game.

- `lines.py` decodes a file into numbered lines. `arrays.py` turns an array into text.
- Plain text becomes rows (`rows.py`), then grids (`grids.py`, `prose.py`), then puzzles (`boards.py`).
  `questions.py` finds ambiguous boards, and `settings.py` reads the lines that set the rules.
- `lists.py` reads nested lists, `tatham.py` handles Simon Tatham's formats, and `embedded.py` finds links and
  IDs inside other text.
- `writers.py` writes a puzzle as text or SVG.
- `moves.py` and `backup.py` handle move lists and backups.
- `run_link.py` and `case_link.py` handle links to Rush and to contest cases. `digits.py` serves all links.
- `dates.py`, `titles.py` and `json_types.py` validate single values.
"""
