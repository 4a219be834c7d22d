"""The Workshop, where players make puzzles and study the two programming contests. web/workshop/ draws it.

    draft.py     the puzzle that is being edited, and the changes that can be made to it
    editor.py    the editor's operations: paint, import, check and export
    packs.py     giving a puzzle a title, and collecting puzzles into a pack
    lab.py       the lab's operations: judge a contest's input, step through a case, compare an output
    contests.py  what the lab does differently for each contest problem
    lab_text.py  the texts that the lab shows

Start with `draft.py`.
"""
