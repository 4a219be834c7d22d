"""The player's runs of Rush, whose rules are in `pygrid/rush.py`.

steps.py  has one handler for each thing that the player can do on the Rush screen
runs.py   saves runs, and looks up the best ones and the days on which Rush was played
"""
