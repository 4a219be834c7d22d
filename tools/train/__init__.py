"""Trains the SameGame solver's networks.

Start with __main__.py, which lists the training schedules and runs train.cpp for each stage. That program
plays games (player.hpp) on random boards (board.hpp), and fits the network (network.hpp) to them
(learner.hpp).
"""
