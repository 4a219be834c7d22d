"""The Share sheet, with its links and its snippet for a blog, and the Send your result sheet."""

from contextlib import suppress

from pygrid.errors import IllegalMoveError, MalformedError, StorageError
from pygrid.formats.titles import MAX_NAME, checked_name
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Fold, Form, Sheet, SheetName, Tab, link_sender, show, text
from pygrid.page.game.emoji_summary import emoji_summary
from pygrid.page.game.goal_bar import are_goals_known, stars_earned
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.page.sheets.settings import name_field
from pygrid.play import Game
from pygrid.session import analyses, lookup, own_links
from pygrid.session.attempts import OpenGame
from pygrid.session.messages import NoteSent, TabState
from pygrid.session.schema import title_of
from pygrid.stats import streaks
from pygrid.words import _, date_text

# The dimensions of the iframe for a blog, in pixels.
_TILE_SIZE, _LONGEST_SIDE, _MIN_WIDTH = 48, 640, 320


_MARGINS, _CONTROLS_HEIGHT = 24, 128


def _tab_of(context: SheetContext) -> TabState:
    """Return the tab's state, or raise an error if no game is open."""
    if not context.tab:
        raise IllegalMoveError(_("No game is open."))
    return context.tab


async def _game_to_share(context: SheetContext) -> OpenGame:
    """Return the game on the screen, with its title and the name of whoever made its moves."""
    current = await lookup.game_on_screen(_tab_of(context))
    current.game.title = title_of(current.puzzle)
    if current.attempt["owner"] != "sender":
        current.game.name = context.name.strip() if current.is_own and not _name_problem(context) else ""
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


def _name_form(context: SheetContext, sheet: SheetName) -> list[Block]:
    """Return the form for the player's name, and any error. Changing the name builds `sheet` again."""
    field = name_field(_("Optional"))
    form = Form(
        kind="form", preference="settings", blocks=[field], deals=None, then=show(sheet, context.detail)
    )
    return [form, *([text(problem, "problem")] if (problem := _name_problem(context)) else [])]


@register_sheet("share")
async def share_sheet(context: SheetContext) -> Sheet:
    """Return the Share sheet, with a tab for each kind of link that the open game can make."""
    current = await _game_to_share(context)
    game = current.game
    title, tabs = names.game_title(game.rules.name), dict[str, Tab]()

    def add_tab(kind: str, label: str, note: str, words: str, link: str) -> None:
        sender = link_sender(words, context.site + link)
        tabs[kind] = Tab(
            label=label,
            blocks=[
                text(note, "note"),
                *(sender if kind == "puzzle" else _with_use_tracking(current, sender)),
            ],
        )

    note = _("Your friend gets this board from the start.")
    add_tab("puzzle", _("Puzzle"), note, _("Try this {game} puzzle.", game=title), game.link(moves=False))
    if game.moves:
        note = _("Your friend gets the game as it stands, and can undo it.")
        add_tab("moves", _("With my moves"), note, _("My game of {game}.", game=title), game.link())
    if game.moves and game.is_over():
        note = _("Your friend plays this board without seeing your moves, then compares.")
        words = _("Can you beat {score} at {game}?", score=game.score, game=title)
        add_tab("challenge", _("Challenge"), note, words, game.challenge())
    if game.rival and game.is_over() and (answer := game.answer()):
        words = _("I scored {score} against your {theirs}.", score=game.score, theirs=game.rival.score)
        add_tab("answer", _("Reply"), _("Your challenger sees both games."), words, answer)
    chosen = list(tabs).index(context.detail) if context.detail in tabs else 0
    return blocks.sheet(
        _("Share"),
        "",
        blocks.tabs(_("What to send"), [*tabs.values()], chosen),
        *(_name_form(context, "share") if game.moves and current.is_own else ()),
        _blog_section(game, context.site) if context.site else None,
    )


def _blog_section(game: Game, site: str) -> Fold:
    """Return the section with the HTML that embeds the puzzle in another page, in each theme."""

    def tab(theme: str, label: str) -> Tab:
        snippet = _iframe_html(game, f"{site}?embed={theme}{game.link(moves=False)}")
        return Tab(label=label, blocks=[blocks.sender(snippet, _("Snippet"), _("Copy snippet"))])

    themes = [tab("auto", _("Automatic")), tab("light", _("Light")), tab("dark", _("Dark"))]
    note = text(_("Paste this HTML into your page, and readers play the puzzle there."), "note")
    return blocks.fold(_("On a blog"), note, blocks.tabs(_("Theme"), themes))


def _iframe_html(game: Game, address: str) -> str:
    """Return the HTML of an iframe that fits the board.

    The embedded page neither shares nor copies, so the iframe asks for no permissions.
    """
    board = game.puzzle.board
    tile = min(_TILE_SIZE, _LONGEST_SIDE // max(board.width, board.height))
    width = max(_MIN_WIDTH, tile * board.width + _MARGINS)
    # In a frame much wider than tall, the controls would move to the side and take the board's room.
    height = max(tile * board.height + _CONTROLS_HEIGHT, width * 4 // 5)
    title = _("{game} puzzle", game=names.game_title(game.rules.name))
    return (
        f'<iframe src="{_escaped(address)}" title="{_escaped(title)}"\n'
        f'width="{width}" height="{height}" loading="lazy" style="max-width: 100%; border: 0"></iframe>'
    )


def _escaped(attribute: str) -> str:
    """Escape the value of an HTML attribute. The `html` module would add its entity table to the download."""
    return attribute.replace("&", "&amp;").replace('"', "&quot;")


@register_sheet("send")
async def send_result_sheet(context: SheetContext) -> Sheet:
    """Return the sheet for posting a result as an emoji summary with a link.

    The link is a challenge, so each result that is posted in a group chat adds to everyone's Friends sheet.
    """
    current = await _game_to_share(context)
    if not are_goals_known(current):
        await analyses.set_goals(_tab_of(context))
        current = await _game_to_share(context)
    game, streak = current.game, 0
    if streaks.counts_for_streak(current.puzzle):
        with suppress(StorageError):
            streak = (await streaks.streak_on(context.today)).current
    if game.puzzle.daily:
        day = date_text(game.puzzle.daily, "date")
        heading = _("pygrid daily {game}, {date}", game=names.game_title(game.rules.name), date=day)
    else:
        heading = "pygrid {}, {}".format(*names.heading(current.puzzle, game.puzzle))
    words = emoji_summary(game, heading, stars_earned(current), streak)
    message = f"{words}\n{context.site}{game.challenge()}"
    sender = blocks.sender(message, _("Result"), _("Copy result"), message)
    note = text(_("It spoils nothing: friends play the board before they can see your moves."), "note")
    return blocks.sheet(
        _("Send your result"),
        "",
        *_name_form(context, "send"),
        blocks.box("section", *_with_use_tracking(current, [sender]), note),
    )
