"""The titles and advice that levels show. Functions hold them, so that they are translated when shown."""

from pygrid.words import _


def samegame_chapters() -> list[tuple[str, str]]:
    """Return each chapter's title and idea."""
    return [
        (_("Falling"), _("Tiles fall into gaps, and find new partners there.")),
        (_("Joining"), _("Pop what lies between two groups, and they become one big one.")),
        (_("Closing columns"), _("An empty column closes up, and brings its two sides together.")),
        (_("No tile left alone"), _("The last tile of a colour can never go, so count before you pop.")),
        (_("Order"), _("A move that loses now may be right a little later.")),
        (_("Saving a colour"), _("Leave the commonest colour alone, and it gathers into one great group.")),
    ]


def samegame_lessons() -> dict[int, str]:
    """Return the advice for each level that has any, by the level's number."""
    return {
        1: _("Clear the board for a star. Bigger groups earn the other two."),
        2: _("A tile on its own can't be popped. Let it fall beside its colour."),
        3: _("Which colour is there most of? Pop the others first, and watch it gather."),
        4: _("Two groups of 4 score 8. One group of 8 scores 36."),
        5: _("Don't just take the biggest group. Make a bigger one."),
        7: _("Pop the commonest colour only when nothing else will go."),
        11: _("Pop what keeps two groups apart, and they join."),
        12: _("Pairs score nothing, but popping them can join groups that do."),
        13: _("Join up the commonest colour before you pop any of it."),
        16: _("This works on big boards too: pick the commonest colour, and save it."),
        21: _("Empty a column, and those on its right slide over."),
        22: _("Tiles can't meet across a column until all of it has gone."),
        24: _("Closing a column can join up the colour that you are saving."),
        31: _("Careful: one of these groups would leave the last tile of its colour alone."),
        32: _("Before you pop a group, count what will be left of its colour."),
        34: _("A colour with few tiles is the easiest to strand. Plan for it first."),
        41: _("One of these groups must wait until another has gone."),
        42: _("Find a tile on its own, and work out what must go first to give it a partner."),
        43: _("Stuck? Undo is free. Try the same groups in another order."),
        51: _("Count the colours, and leave the commonest for as long as you can."),
        52: _("The longer you save a colour, the more of its lone tiles it gathers up."),
        60: _("Save a colour, strand nothing, and mind the order."),
    }


def blockparty_chapters() -> list[tuple[str, str]]:
    """Return each chapter's title and idea.

    The idea is also shown while a level is played, so it must be true from the first swap to the last.
    """
    return [
        (
            _("Four of a colour"),
            _("Each colour has just four tiles. Find three with a gap, and see what will fall."),
        ),
        (
            _("What falls next"),
            _("A chain lets tiles fall into the next one. Look at what stands on top of it."),
        ),
        (_("Count first"), _("Count a colour before you take it: three or fewer left over can never go.")),
        (
            _("Not the biggest"),
            _("Always taking the most tiles fails here. Look at what a smaller chain leaves."),
        ),
        (
            _("Strays"),
            _("Tiles never slide sideways. Look for any that a column cuts off from their colour."),
        ),
        (_("Two for one"), _("Four swaps can take eight chains or more. Look for swaps that do two jobs.")),
        (_("All together"), _("Five colours or more. Count each one, mind the strays, and plan the finish.")),
    ]


def blockparty_lessons() -> dict[int, str]:
    """Return the advice for each level that has any, by the level's number.

    Each lesson narrows the first swap down to a few choices, all of which can earn three stars.
    """
    return {
        1: _(
            "Four of a colour go when they touch. To clear the board, drag the top red onto the green below."
        ),
        2: _("Only tiles of one shape can swap. Which circle could bring the lone red to the others?"),
        3: _("Tiles can swap from far apart. Find a gap between three reds, and the red of that shape."),
        4: _("Four that touch are a chain, and falling tiles can make more. Join the greens, and watch."),
        5: _("This one takes two swaps. Three reds touch already, so start with the fourth."),
        6: _("A swap needn't make a chain. Can two swaps turn the bottom row red?"),
        7: _("Both tiles of a swap can make a chain. Join the blues and the reds at once."),
        8: _("All five reds must go together, so wait. First fill the gap in the greens on the left."),
        9: _("Four greens ring a gap. One keeps the reds apart: join the greens without moving it."),
        10: _("The reds will meet by falling. Which swap joins both the blues and the greens?"),
        11: _("Greens keep the reds apart. Take just four greens, so that the reds fall together."),
        12: _("One red is far from the rest. Swap it so that reds and blues both make a chain."),
    }
