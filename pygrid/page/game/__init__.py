"""The game screen: the board and everything around it.

Start with `frame.py`. It answers each action with a frame, which it builds from `scene.py` (the board),
`legal_moves.py`, `goal_bar.py` and `caption.py`. The page asks separately for hints (`coach.py`), the card
at the end of a game (`result.py`) and the review (`review.py`).
"""
