"""The tools that generate the levels of both games. docs/puzzles.md describes the levels.

Start with samegame.py or blockparty.py. For SameGame, game_tree.py computes exact chances on a small board,
and ideas.py tests whether a board needs the idea that its chapter teaches.
"""
