"""Trains the SameGame solver's networks.

Start with __main__.py, which lists the training schedules and runs train.cpp for each stage. That program
plays games (player.hpp) on random boards (board.hpp), and fits the network (network.hpp) to them
(learner.hpp).

A network plays with a narrow beam. By TD(λ), each board in the beam learns the value of its best child in the
beam. The loss mostly ignores an error that all the boards of a level share. So the values rank boards well,
but predict scores only roughly.

Training all four networks takes half an hour on two cores.
"""
