"""Sending a puzzle, a game, a challenge or a daily's result, and putting a puzzle on a blog."""

from contextlib import suppress

from pygrid.errors import IllegalMoveError, MalformedError, StorageError
from pygrid.formats.titles import MAX_NAME, checked_name
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Fold, Form, Sheet, SheetName, Tab, link_sender, show, text
from pygrid.page.game.emoji_summary import story
from pygrid.page.game.goal_bar import are_goals_known, stars_earned
from pygrid.page.sheets import Context, register_sheet
from pygrid.page.sheets.settings import name_field
from pygrid.play import Game
from pygrid.session import analyses, lookup, own_links
from pygrid.session.attempts import OpenGame
from pygrid.session.messages import NoteSent, TabState
from pygrid.session.schema import title_of
from pygrid.stats import days
from pygrid.words import _, date_text

# A blog's frame, in pixels.
_TILE, _LONGEST_SIDE, _NARROWEST = 48, 640, 320


_MARGINS, _CONTROLS = 24, 128


def _tab_of(context: Context) -> TabState:
    if not context.tab:
        raise IllegalMoveError(_("No game is open."))
    return context.tab


async def _game_to_share(context: Context) -> OpenGame:
    """Return the game on the screen, with its title and the name of whoever made its moves."""
    current = await lookup.game_on_screen(_tab_of(context))
    current.game.title = title_of(current.puzzle)
    if current.attempt["owner"] != "sender":
        current.game.name = context.name.strip() if current.is_players and not _name_problem(context) else ""
    return current


def _noting_use(current: OpenGame, sent: list[Block]) -> list[Block]:
    """Have the page say when a link with the player's moves has been used, so that it is known as theirs."""
    note = NoteSent(do="noteSent", version=own_links.fingerprint_of(current.game.attempt))
    return [
        block | {"onUse": note} if block["kind"] == "sender" and current.is_players else block
        for block in sent
    ]


def _name_problem(context: Context) -> str:
    try:
        checked_name(context.name.strip())
    except MalformedError:
        return _("A name has at most {most} characters, so the link is without yours.", most=MAX_NAME)
    return ""


def _name_form(context: Context, sheet: SheetName) -> list[Block]:
    field = name_field(_("Optional"))
    form = Form(
        kind="form", preference="settings", blocks=[field], deals=None, then=show(sheet, context.detail)
    )
    return [form, *([text(problem, "problem")] if (problem := _name_problem(context)) else [])]


@register_sheet("share")
async def share(context: Context) -> Sheet:
    current = await _game_to_share(context)
    game = current.game
    title, tabs = names.game_title(game.rules.name), dict[str, Tab]()

    def offer(kind: str, label: str, note: str, words: str, link: str) -> None:
        sender = link_sender(words, context.site + link)
        tabs[kind] = Tab(
            label=label,
            blocks=[text(note, "note"), *(sender if kind == "puzzle" else _noting_use(current, sender))],
        )

    note = _("Your friend gets this board from the start.")
    offer("puzzle", _("Puzzle"), note, _("Try this {game} puzzle.", game=title), game.link(moves=False))
    if game.moves:
        note = _("Your friend gets the game as it stands, and can undo it.")
        offer("moves", _("With my moves"), note, _("My game of {game}.", game=title), game.link())
    if game.moves and game.is_over():
        note = _("Your friend plays this board without seeing your moves, then compares.")
        words = _("Can you beat {score} at {game}?", score=game.score, game=title)
        offer("challenge", _("Challenge"), note, words, game.challenge())
    if game.rival and game.is_over() and (answer := game.answer()):
        words = _("I scored {score} against your {theirs}.", score=game.score, theirs=game.rival.score)
        offer("answer", _("Reply"), _("Your challenger sees both games."), words, answer)
    chosen = list(tabs).index(context.detail) if context.detail in tabs else 0
    return blocks.sheet(
        _("Share"),
        "",
        blocks.tabs(_("What to send"), [*tabs.values()], chosen),
        *(_name_form(context, "share") if game.moves and current.is_players else ()),
        _for_a_blog(game, context.site) if context.site else None,
    )


def _for_a_blog(game: Game, site: str) -> Fold:
    def tab(theme: str, label: str) -> Tab:
        snippet = _snippet(game, f"{site}?embed={theme}{game.link(moves=False)}")
        return Tab(label=label, blocks=[blocks.sender(snippet, _("Snippet"), _("Copy snippet"))])

    themes = [tab("auto", _("Automatic")), tab("light", _("Light")), tab("dark", _("Dark"))]
    note = text(_("Paste this HTML into your page, and readers play the puzzle there."), "note")
    return blocks.fold(_("On a blog"), note, blocks.tabs(_("Theme"), themes))


def _snippet(game: Game, address: str) -> str:
    """The frame neither shares nor copies, so it asks for no permission."""
    board = game.puzzle.board
    tile = min(_TILE, _LONGEST_SIDE // max(board.width, board.height))
    width = max(_NARROWEST, tile * board.width + _MARGINS)
    # In a frame much wider than tall, the controls would move to the side and take the board's room.
    height = max(tile * board.height + _CONTROLS, width * 4 // 5)
    title = _("{game} puzzle", game=names.game_title(game.rules.name))
    return (
        f'<iframe src="{_escaped(address)}" title="{_escaped(title)}"\n'
        f'width="{width}" height="{height}" loading="lazy" style="max-width: 100%; border: 0"></iframe>'
    )


def _escaped(attribute: str) -> str:
    """The `html` module would add its table of entities to the download."""
    return attribute.replace("&", "&amp;").replace('"', "&quot;")


@register_sheet("send")
async def send_result(context: Context) -> Sheet:
    """Its link is a challenge, so each result in a group chat adds to everyone's table."""
    current = await _game_to_share(context)
    if not are_goals_known(current):
        await analyses.set_goals(_tab_of(context))
        current = await _game_to_share(context)
    game, streak = current.game, 0
    if days.counts_for_streak(current.puzzle):
        with suppress(StorageError):
            streak = (await days.streak_on(context.today)).current
    if game.puzzle.daily:
        day = date_text(game.puzzle.daily, "date")
        heading = _("pygrid daily {game}, {date}", game=names.game_title(game.rules.name), date=day)
    else:
        heading = "pygrid {}, {}".format(*names.heading(current.puzzle, game.puzzle))
    words = story(game, heading, stars_earned(current), streak)
    message = f"{words}\n{context.site}{game.challenge()}"
    sender = blocks.sender(message, _("Result"), _("Copy result"), message)
    note = text(_("It spoils nothing: friends play the board before they can see your moves."), "note")
    return blocks.sheet(
        _("Send your result"),
        "",
        *_name_form(context, "send"),
        blocks.box("section", *_noting_use(current, [sender]), note),
    )
