"""The frame, which is everything that the game screen shows and announces after an action."""

from contextlib import suppress
from typing import Literal, TypedDict

from pygrid.board import Column
from pygrid.errors import StorageError
from pygrid.formats.link import read_link
from pygrid.games.events import waves_in
from pygrid.games.help import help_for
from pygrid.modes import DealRequest, mode_named
from pygrid.page import names
from pygrid.page.blocks import Message, pill, start_game
from pygrid.page.game.caption import caption
from pygrid.page.game.goal_bar import GoalBar, early_goal_bar, goal_bar, stars_earned
from pygrid.page.game.legal_moves import Choice, choices_in
from pygrid.page.game.scene import BoardUpdate, board_update
from pygrid.page.operations import operation
from pygrid.play import Game
from pygrid.session import actions, dealer, lookup, lost_positions, rated
from pygrid.session.actions import ActionOutcome
from pygrid.session.attempts import OpenGame
from pygrid.session.messages import Action, RequestContext, TabState
from pygrid.tiles import COLORS, color_word, display_names
from pygrid.words import _, join_with_commas, ngettext, sentences, several, with_stop


class Figure(TypedDict):
    """A number with a label, such as the swaps that are left."""

    value: int
    label: str


class ColorCount(TypedDict):
    color: str
    count: int
    name: str


class View(TypedDict):
    """What surrounds the board, and the legal moves on it."""

    title: str
    subtitle: str
    target: str  # the label under the score
    swaps: Figure | None
    colors: list[ColorCount]
    goal: GoalBar | None  # None until the goals are known
    earlyGoal: GoalBar | None  # stands in for `goal` meanwhile
    caption: Message
    choices: list[Choice]
    refusal: str  # shown when the player picks a tile that has no move
    swapRule: str  # shown when the player drops a tile on one that it can't swap with
    can: dict[str, bool]  # whether each command is enabled
    over: bool
    ending: Literal["cleared", "stuck"] | None  # None until the game is over; any win is "cleared"
    endText: str  # for an embedded game, which has no result card
    stars: int  # earned so far


class Frame(BoardUpdate):
    """The reply to an action. The page caches the last frame, to show it before Python starts next time."""

    tab: TabState
    positionId: str  # changes only when the position changes
    # Whether the next visit is likely to open on this game. If not, the page shows Home while Python starts.
    resumes: bool
    opensHome: bool  # the answer to an address without a link is Home
    view: View
    opening: tuple[Column, ...] | None  # the starting board, if some of its tiles pop before the first move
    spoken: str  # for a screen reader
    news: str  # a message about what the action did, or ""
    offer: Message | None  # an invitation to play a new daily
    alert: str  # a warning about damaged saves


def frame_of(outcome: ActionOutcome, lesson: DealRequest | None = None, rating: int | None = None) -> Frame:
    """Return the frame that shows the outcome of an action.

    `lesson` is a level to offer first, and `rating` is the player's rating if it is at stake.
    """
    result = outcome.result
    current, game = result.current, result.current.game
    events = game.events if result.is_animated else ()
    view = _view(outcome, lesson, rating)
    damage = _("Something that pygrid had saved couldn't be read. It has been set aside, not deleted.")
    return {
        **board_update(game, events),
        "tab": outcome.tab,
        "positionId": current.position_id,
        "resumes": current.resumes,
        "opensHome": result.opens_home,
        "view": view,
        "opening": game.puzzle.board.columns if events and not game.moves else None,
        "spoken": _announcement(game, view, has_moved=bool(events)),
        "news": result.news,
        "offer": result.new_daily
        and {
            "text": _("Today's puzzle is here."),
            "offers": [pill(_("Play it"), start_game(result.new_daily))],
        },
        "alert": damage if outcome.found_damage else "",
    }


def plain_view(game: Game, title: str, subtitle: str) -> View:
    """Return the view of a position alone, with its legal moves but no goals, caption or buttons."""
    choices = choices_in(game)
    return {
        "title": title,
        "subtitle": subtitle,
        "target": "",
        "swaps": swaps_figure(game),
        "colors": [],
        "goal": None,
        "earlyGoal": None,
        "caption": {"text": ""},
        "choices": choices,
        "refusal": help_for(game.rules).unmovable_tile(),
        "swapRule": help_for(game.rules).limit_on_moves(),
        "can": {},
        "over": not choices,
        "ending": None if choices else "cleared" if game.is_won() else "stuck",
        "endText": ""
        if choices
        else help_for(game.rules).win_headline()
        if game.is_won()
        else _("Game over"),
        "stars": 0,
    }


def _view(outcome: ActionOutcome, lesson: DealRequest | None, rating: int | None) -> View:
    """Return the headings, counters, legal moves and button states for the outcome of an action."""
    current = outcome.result.current
    game, is_guided, goal = current.game, current.saved.mode.is_guided, goal_bar(current, rating)
    view = plain_view(game, *names.heading(current.puzzle, game.puzzle))
    can_move, aims_to_clear = not view["over"], game.rules.goal == "clear"
    return view | {
        "target": _score_label(current),
        "colors": _color_counts(game) if aims_to_clear and not is_guided else [],
        "goal": goal,
        "earlyGoal": None if goal or is_guided else early_goal_bar(current),
        "caption": caption(current, lesson) if can_move else {"text": ""},
        "can": {
            "restart": bool(game.moves),
            "undo": outcome.can_undo,
            "redo": outcome.can_redo,
            "hint": can_move,
            "clearable": can_move and aims_to_clear,
        },
        "stars": stars_earned(current),
    }


def swaps_figure(game: Game) -> Figure | None:
    """Return the number of swaps that are left, or None if there is no limit."""
    swaps = game.swaps_left
    return None if swaps is None else {"value": swaps, "label": ngettext("swap left", "swaps left", swaps)}


def _score_label(current: OpenGame) -> str:
    """Return the label under the score. It says whose points they are, or which score there is to beat."""
    rival, owner = current.game.rival, current.attempt["owner"]
    if owner != "player":
        whose = {"sender": _("their points"), "shared": _("shared points"), "coach": _("coach's points")}
        return whose[owner]
    if rival and not current.game.is_over():
        return _("{score} to beat", score=rival.score)
    return ngettext("point", "points", current.game.score)


def _color_counts(game: Game) -> list[ColorCount]:
    """Return how many tiles of each starting colour are left. The order stays the same throughout a game."""
    left, color_names = game.board.color_counts(), display_names(game.puzzle.board.colors, COLORS)
    return [
        {
            "color": color,
            "count": count,
            "name": several("{count} {color} left", count=count, color=color_word(color_names[color])),
        }
        for color in game.puzzle.board.colors
        for count in [left.get(color, 0)]
    ]


def _announcement(game: Game, view: View, *, has_moved: bool) -> str:
    """Return what a screen reader says about the last move, or about the position if no move was made."""
    waves = waves_in(game.events) if has_moved else []
    tiles = sum(len(wave.cells) for wave in waves)
    if not has_moved:
        where = _("after move {number}", number=len(game.moves)) if game.moves else _("at the start")
        what = with_stop(join_with_commas(view["title"], view["subtitle"], where))
    elif len(waves) > 1:
        what = several("Removed {count} tiles in a ×{combo} combo.", count=tiles, combo=len(waves))
    elif waves:
        what = ngettext("Removed {count} tile.", "Removed {count} tiles.", tiles)
    else:
        what = _("That swap popped nothing.")
    left, swaps = game.board.remaining, game.swaps_left
    return sentences(
        what,
        ngettext(
            "Score {score}, {count} tile left.", "Score {score}, {count} tiles left.", left, score=game.score
        ),
        None if swaps is None else ngettext("{count} swap left.", "{count} swaps left.", swaps),
        view["caption"].get("heading"),
        view["caption"]["text"] if view["caption"].keys() & {"heading", "move", "because"} else None,
    )


@operation("session.act")
async def act(tab: TabState | None, action: Action, context: RequestContext) -> Frame:
    """Take an action, save it, and return what the game screen now shows."""
    outcome = await actions.act(tab, action, context)
    game = outcome.result.current.game
    is_new_daily = game.puzzle.daily and not game.moves
    lesson, rating = await lookup.lesson_before(game.rules.name) if is_new_daily else None, None
    if rated.is_at_stake(outcome.result.current):
        with suppress(StorageError):
            rating = (await rated.standing_in(game.rules.name)).rating
    return frame_of(outcome, lesson, rating)


@operation("session.prepare_next")
async def prepare_next(tab: TabState, seed: str, portrait: bool = False) -> None:
    """Deal the next game for this seed in advance, so that the New game button responds at once."""
    mode, puzzle = mode_named(tab["mode"]), read_link(tab["attempt"]["link"]).puzzle
    if mode.is_rated:
        await lost_positions.next_unplayed(mode.game)
    elif not mode.next_mode(puzzle).is_rated:
        await dealer.deal_after(mode, puzzle, seed, is_upright=portrait)
