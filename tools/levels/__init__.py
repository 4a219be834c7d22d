"""The tools that generate the levels of both games.

Start with samegame.py or blockparty.py. For SameGame, game_tree.py computes exact chances on a small board,
and ideas.py tests whether a board needs the idea that its chapter teaches.

SameGame's levels are small enough to play out in every way. Three stars need the best score, and two stars
need the clearing score that is nearest to halfway from the worst to the best. Each level rewards saving a
colour, and always taking the biggest group never earns two stars.

Each Block Party level allows two swaps more than its shortest known solution. Above the lowest grade, always
popping the most tiles fails even so. The tip on each of the first twelve levels leaves at most three first
swaps, all of them good.

Stars belong to a level's board, so tests pin the boards, and check each chapter's claim against them.
"""
