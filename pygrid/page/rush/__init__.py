"""What the Rush screen shows. It uses the game screen's board and header, with a clock in place of the goals.

frame.py  answers each step of the player, with the board, the clock and the lives
cards.py  has the start card, the result, and the sheet that shares a run
"""
