"""The player's games: which one is open, whose moves they are, what help was used, and what is saved.

Start with `actions/`, which has one handler for each thing that the player can do. A move passes through:

    actions/        `act` finds the handler, and `playing.make_move` plays the move
    attempts.py     decides which attempt the move belongs to, and how it is marked
    transaction.py  writes the changed puzzle, with its rows of the index
    store.py        hands that write to the page, which has the database

Nothing here reads a clock, a random number or a database directly. The page sends the date and a random
word with each request (`messages.py`), and answers the questions that a job awaits (`jobs.py`).
"""
