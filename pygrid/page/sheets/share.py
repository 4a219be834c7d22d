"""The Share sheet. It offers a finished game's result, the puzzle, the moves, and a snippet for a blog."""

from contextlib import suppress

from pygrid.errors import IllegalMoveError, MalformedError, StorageError
from pygrid.formats.titles import MAX_NAME, checked_name
from pygrid.games.help import help_for
from pygrid.modes import Daily, all_modes
from pygrid.page import blocks, boast, names
from pygrid.page.blocks import Block, Fold, Form, Sheet, Show, Tab, link_sender, show, text
from pygrid.page.dailies import row_of
from pygrid.page.game.goal_bar import are_goals_known, stars_earned
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.page.sheets.settings import name_field
from pygrid.play import Game
from pygrid.session import analyses, lookup, own_links
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import in_slices
from pygrid.session.messages import NoteSent, TabState
from pygrid.session.schema import SavedGame, best_result, title_of
from pygrid.stats import streaks
from pygrid.words import _, date_text, join_with_commas, sentences

# The dimensions of the iframe for a blog, in pixels.
_TILE_SIZE, _LONGEST_SIDE, _MIN_WIDTH = 48, 640, 320
_MARGINS, _CONTROLS_HEIGHT = 24, 128


def _tab_of(context: SheetContext) -> TabState:
    """Return the tab's state, or raise an error if no game is open."""
    if not context.tab:
        raise IllegalMoveError(_("no game is open"))
    return context.tab


async def _game_to_share(context: SheetContext) -> OpenGame:
    """Return the game on the screen, with its title and the name of whoever made its moves."""
    current = await lookup.game_on_screen(_tab_of(context))
    current.game.title = title_of(current.puzzle)
    if current.attempt["owner"] != "sender":
        current.game.name = name_for_links(context) if current.is_own else ""
    return current


def _with_use_tracking(current: OpenGame, sender_blocks: list[Block]) -> list[Block]:
    """Make each sender block report when its link is used, if the game is the player's own.

    The session can then recognise the link as the player's when it is opened here later.
    """
    note = NoteSent(do="noteSent", version=own_links.fingerprint_of(current.game.attempt))
    return [
        block | {"onUse": note} if block["kind"] == "sender" and current.is_own else block
        for block in sender_blocks
    ]


def _name_problem(context: SheetContext) -> str:
    """Return the error message for the player's name, or "" if the name can go into a link."""
    try:
        checked_name(context.name.strip())
    except MalformedError:
        return _("A name has at most {most} characters, so the link is without yours.", most=MAX_NAME)
    return ""


def name_for_links(context: SheetContext) -> str:
    return "" if _name_problem(context) else context.name.strip()


def name_form(context: SheetContext, sheet: Show) -> list[Block]:
    """Return the form for the player's name, and any error. Changing the name builds `sheet` again."""
    field = name_field(_("Optional"))
    form = Form(kind="form", preference="settings", blocks=[field], deals=None, then=sheet)
    return [form, *([text(problem, "problem")] if (problem := _name_problem(context)) else [])]


@register_sheet("share")
async def share_sheet(context: SheetContext) -> Sheet:
    """Return the Share sheet, with a tab for each thing that the open game can send, most likely first."""
    current = await _game_to_share(context)
    game, site = current.game, context.site
    title, tabs = help_for(game.rules).title(), list[Tab]()

    def add_tab(label: str, note: str, sender: list[Block]) -> None:
        tabs.append(Tab(label=label, blocks=[text(note, "note"), *sender]))

    if game.moves and game.is_over():
        message = f"{await _boast_about(context, current)}\n{site}{game.challenge()}"
        sender: list[Block] = [blocks.sender(message, _("Result"), _("Copy result"), message)]
        note = sentences(
            _("Your friends get the same board, and try to beat your score."),
            _("Your moves stay hidden until they have finished."),
        )
        add_tab(
            _("My result") if current.is_own else _("Result"),
            note,
            [*_with_use_tracking(current, sender), *_offer_of_best(current)],
        )
    if game.rival and game.is_over() and (answer := game.answer()):
        words = _("I scored {score} against your {theirs}.", score=game.score, theirs=game.rival.score)
        sender = _with_use_tracking(current, link_sender(words, site + answer))
        add_tab(_("Reply"), _("Your challenger sees both games."), sender)
    sender = link_sender(_("Try this {game} puzzle.", game=title), site + game.link(moves=False))
    add_tab(_("Puzzle"), _("Your friend gets this board from the start."), sender)
    if game.moves:
        sender = _with_use_tracking(
            current, link_sender(_("My game of {game}.", game=title), site + game.link())
        )
        add_tab(_("Game as it stands"), _("Your friend sees your moves at once, and can undo them."), sender)
    # A daily's result is for the whole group chat. Any other challenge is answered to its sender.
    is_reply = any(tab["label"] == _("Reply") for tab in tabs) and not game.puzzle.daily
    return blocks.sheet(
        _("Share"),
        "",
        *(name_form(context, show("share")) if game.moves and current.is_own else ()),
        blocks.tabs(_("What to send"), tabs, chosen=int(is_reply)),
        _blog_section(game, site) if site else None,
    )


def _offer_of_best(current: OpenGame) -> list[Block]:
    """Return a button that switches to the player's best result on this puzzle, if that is another game."""
    best = best_result(current.puzzle)
    if not (best and current.is_own) or best["outcome"]["score"] <= current.game.score:
        return []
    label = _("Send your best instead ({score})", score=best["outcome"]["score"])
    resume = blocks.link(label, {"do": "resume", "game": SavedGame(current.puzzle, best).id})
    return [blocks.box("row", resume | {"then": show("share")})]


async def _boast_about(context: SheetContext, current: OpenGame) -> str:
    """Return the text about a finished game. Once all of a day's dailies are done, it covers them all."""
    if not are_goals_known(current):
        current = await analyses.set_goals(_tab_of(context))
    await in_slices(current.game.prepare_events())  # The text names the best of all the moves.
    game, day, days = current.game, current.game.puzzle.daily, []
    title = help_for(game.rules).title()
    if day and current.is_own and streaks.counts_for_streak(current.puzzle):
        with suppress(StorageError):
            days = await streaks.days_played(day, context.today)
    rows = [row_of(mode, day, days) for mode in all_modes(Daily)] if day else []
    finished = [row for row in rows if row and row["score"] is not None]
    # The day's summary gives the best scores. It would contradict the question about a worse attempt.
    is_best = any((row["game"], row["score"]) == (game.rules.name, game.score) for row in finished)
    if day and is_best and len(finished) == len(rows):
        lines = boast.day_lines(day, finished)
    else:
        heading = (
            _("Daily {game}, {date}", game=title, date=date_text(day, "date"))
            if day
            else join_with_commas(*names.heading(current.puzzle, game.puzzle))
        )
        lines = boast.game_lines(game, heading, stars_earned(current), names.mark_of(current.saved))
    question = _("Can you beat {score} at {game}?", score=game.score, game=title)
    if game.rival and game.rival.score > game.score:
        question = _("Try this {game} puzzle.", game=title)
    return boast.boast(lines, streaks.streak(days, context.today).current, question)


def _blog_section(game: Game, site: str) -> Fold:
    """Return the section with the HTML that embeds the puzzle in another page, in each theme."""

    def tab(theme: str, label: str) -> Tab:
        snippet = _iframe_html(game, f"{site}?embed={theme}{game.link(moves=False)}")
        return Tab(label=label, blocks=[blocks.sender(snippet, _("HTML"), _("Copy HTML"))])

    themes = [tab("auto", _("Automatic")), tab("light", _("Light")), tab("dark", _("Dark"))]
    note = text(_("Paste this HTML into your page, and readers play the puzzle there."), "note")
    return blocks.fold(_("Put it on your website"), note, blocks.tabs(_("Theme"), themes))


def _iframe_html(game: Game, address: str) -> str:
    """Return the HTML of an iframe that fits the board.

    The embedded page neither shares nor copies, so the iframe asks for no permissions.
    """
    board = game.puzzle.board
    tile = min(_TILE_SIZE, _LONGEST_SIDE // max(board.width, board.height))
    width = max(_MIN_WIDTH, tile * board.width + _MARGINS)
    # In a frame much wider than tall, the controls would move to the side and take the board's room.
    height = max(tile * board.height + _CONTROLS_HEIGHT, width * 4 // 5)
    title = _("{game} puzzle", game=help_for(game.rules).title())
    return (
        f'<iframe src="{_escaped(address)}" title="{_escaped(title)}"\n'
        f'width="{width}" height="{height}" loading="lazy" style="max-width: 100%; border: 0"></iframe>'
    )


def _escaped(attribute: str) -> str:
    """Escape the value of an HTML attribute. The `html` module would add its entity table to the download."""
    return attribute.replace("&", "&amp;").replace('"', "&quot;")
