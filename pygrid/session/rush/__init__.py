"""The player's runs of Rush, whose rules are in `pygrid/rush.py`.

steps.py  says what each step of the player on the Rush screen does
runs.py   saves runs, and looks up the best ones and the days on which Rush was played
"""
