"""What each screen of the page shows, including its words. JavaScript in web/ only draws the result.

    home.py        Home, with the dailies, the levels and free play
    game/          the game screen: the board, the goal bar, hints, the result and the review
    rush/          the Rush screen
    sheets/        the dialogs that open over the game, such as Statistics, Settings and Share
    blocks.py      the parts that sheets and results are built from, such as texts, buttons and forms
    names.py       the names of games, puzzles and stars, which many screens use
    operations.py  the `@operation` decorator, which lets JavaScript call a function
    boot_data.py   what the page needs before Python has started

Start with `game/frame.py`, which answers every action of the player.
"""
