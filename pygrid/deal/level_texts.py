"""The titles and advice that levels show. Functions hold them, so that they are translated when shown."""

from pygrid.words import _


def samegame_chapters() -> list[tuple[str, str]]:
    """Return each chapter's title and idea."""
    return [
        (_("Falling"), _("Tiles fall into gaps, and can make new groups there.")),
        (_("Joining"), _("Pop the tiles between two groups to make one big group.")),
        (_("Closing columns"), _("When a column is empty, the columns on both sides of it meet.")),
        (_("No tile left alone"), _("Don't leave just one tile of a colour. A single tile can't pop.")),
        (_("Order"), _("The order matters. A move that is bad now may be good later.")),
        (_("Saving a colour"), _("Save the most common colour for last, so that it forms one huge group.")),
    ]


def samegame_lessons() -> dict[int, str]:
    """Return the advice for each level that has any, by the level's number."""
    return {
        1: _("Clearing the board earns 1,000 points and a star. Pop bigger groups to earn all three stars."),
        2: _("A single tile can't pop. Make it fall next to a tile of the same colour."),
        3: _("Which colour has the most tiles? Pop the other colours first."),
        4: _("Two groups of 4 tiles score 8 points. One group of 8 tiles scores 36."),
        5: _("Before you pop the biggest group, try to make it even bigger."),
        7: _("Pop the most common colour only when you have no other move."),
        11: _("To join two groups of the same colour, pop the tiles between them."),
        12: _("A pair scores no points, but popping it can join other groups."),
        13: _("Join the tiles of the most common colour before you pop any of them."),
        16: _("On big boards too, save the most common colour for last."),
        21: _("When you empty a column, the columns on its right slide left."),
        22: _("To join tiles on both sides of a column, empty the whole column."),
        24: _("Emptying a column can join the tiles of the colour that you are saving."),
        31: _("Careful: if you pop the wrong group, only one tile of its colour will be left."),
        32: _("Before you pop a group, count how many tiles of that colour will be left."),
        34: _("A colour with few tiles is easily left over. Plan how to pop it first."),
        41: _("One of these groups is safe to pop only after you pop another."),
        42: _("Find a single tile. What must you pop so that it touches its own colour?"),
        43: _("Stuck? Undo is free. Try the same groups in another order."),
        51: _("Find the colour with the most tiles, and save it for as long as you can."),
        52: _("The longer you save a colour, the more of its tiles can join one group."),
        60: _("Save one colour for last, leave no tile alone, and plan the order of your moves."),
    }


def blockparty_chapters() -> list[tuple[str, str]]:
    """Return each chapter's title and idea.

    The idea is also shown while a level is played, so it must be true from the first swap to the last.
    """
    return [
        (
            _("Four of a colour"),
            _("Each colour has just four tiles. Find three close together, and add the fourth."),
        ),
        (
            _("What falls next"),
            _("When a group pops, the tiles above it fall. Can they make a new group?"),
        ),
        (_("Count first"), _("Don't leave 1 to 3 tiles of a colour. They are too few to pop.")),
        (
            _("Not the biggest"),
            _("Always popping the most tiles won't work here. Try a swap that pops fewer."),
        ),
        (
            _("Far from the rest"),
            _("Tiles never slide sideways. Look for tiles that are far from their own colour."),
        ),
        (
            _("Two for one"),
            _("Four swaps can pop eight groups or more. Look for swaps that help two colours."),
        ),
        (
            _("All together"),
            _("There are five colours or more. Count the tiles of each, and plan to the end."),
        ),
    ]


def blockparty_lessons() -> dict[int, str]:
    """Return the advice for each level that has any, by the level's number.

    Each lesson narrows the first swap down to a few choices, all of which can earn three stars.
    """
    return {
        1: _(
            "Four touching tiles of a colour pop. Three only sparkle. Pick the two marked tiles to swap them."
        ),
        2: _("Only tiles of the same shape can swap. Join the single red to the other reds."),
        3: _("Tiles can swap even when they are far apart. Which swap joins all four reds?"),
        4: _("Join the greens, and watch. When falling tiles pop too, that is a combo."),
        5: _("This level takes two swaps. Three reds already touch, so add the fourth first."),
        6: _("A swap doesn't have to pop anything. Use two swaps to make the bottom row red."),
        7: _("One swap can make two groups. Pop the blues and the reds at the same time."),
        8: _("All five reds must pop together. First fill the gap in the greens on the left."),
        9: _("Which green should fill the middle? Don't move the green on the left."),
        10: _("The reds will join when they fall. Which swap pops the blues and the greens?"),
        11: _("Greens keep the reds apart. Pop exactly four greens, so the reds fall and join."),
        12: _("Swap the red on the left so that the reds and the blues pop at the same time."),
    }
