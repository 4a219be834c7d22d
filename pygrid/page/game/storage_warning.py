"""What a player is told where Safari won't keep their games.

It clears a site after seven days without a visit, and a frame in another site when it quits. It spares an
app on the Home Screen, but that has storage of its own, so the games go across as a backup on the clipboard.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import Literal, TypedDict

from pygrid.errors import StorageError
from pygrid.formats.dates import read_date
from pygrid.page.operations import operation
from pygrid.session import index
from pygrid.stats import days
from pygrid.words import _, several

_STREAK_WORTH_KEEPING = 2


class Device(TypedDict):
    isWebKit: bool
    isFramed: bool
    canInstall: bool
    isInstalled: bool
    isPersistent: bool  # the browser has promised to keep the site's storage


class Notice(TypedDict):
    topic: Literal["frame", "install", "bring"]
    text: str
    accept: str  # the labels of its buttons
    decline: str
    done: str  # what follows, once it is accepted
    failed: str


async def notice(device: Device, answered: Collection[str], today: date) -> Notice | None:
    """A topic comes up until it has been answered, and never after."""
    found = None
    if device["isFramed"]:
        found = _frame() if device["isWebKit"] else None
    elif device["isInstalled"]:
        [results] = await index.count("result/")
        found = None if results else _bring()
    elif device["canInstall"] and not device["isPersistent"]:
        streak = (await days.streak_on(today)).current
        found = _install(streak) if streak >= _STREAK_WORTH_KEEPING else None
    return None if found and found["topic"] in answered else found


def _frame() -> Notice:
    return Notice(
        topic="frame",
        text=_(
            "Inside another site, this browser keeps your games only until it quits."
            " Those that you play at full size are saved."
        ),
        accept=_("Open at full size"),
        decline=_("Stay here"),
        done="",
        failed=_("This site won't let pygrid open a tab. Share gives a link to the game."),
    )


def _install(streak: int) -> Notice:
    return Notice(
        topic="install",
        text=several(
            "After a week away, this browser erases your games and your {count}-day streak."
            " On the Home Screen they are safe.",
            count=streak,
        ),
        accept=_("Move my games"),
        decline=_("No thanks"),
        done=_(
            "Your games are copied. In the browser's own Share menu, choose Add to Home Screen."
            " Then open pygrid from there."
        ),
        failed=_(
            "Copy your games first: Menu, Statistics, As text."
            " Then choose Add to Home Screen in the browser's own Share menu."
        ),
    )


def _bring() -> Notice:
    return Notice(
        topic="bring",
        text=_("Have you played in the browser? Bring those games here."),
        accept=_("Paste my games"),
        decline=_("No thanks"),
        done="",
        failed=_(
            "No games could be pasted. Copy them in the browser: Menu, Statistics, As text, Copy backup."
        ),
    )


@operation("storage.warning")
async def warning(device: Device, answered: list[str], today: str) -> Notice | None:
    with suppress(StorageError):
        return await notice(device, answered, read_date(today))
    return None
