"""The warnings for players whose games Safari may erase.

Safari clears a site's storage after seven days without a visit. It clears the storage of a frame inside
another site when it quits. An app on the Home Screen is spared, but has separate storage, so the player moves
the games there as a backup on the clipboard.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import Literal, TypedDict

from pygrid.errors import StorageError
from pygrid.formats.dates import read_date
from pygrid.page.operations import operation
from pygrid.session import index
from pygrid.stats import streaks
from pygrid.words import _, several

_MIN_STREAK_FOR_WARNING = 2


class Device(TypedDict):
    """What the page has detected about the browser."""

    isWebKit: bool
    isFramed: bool
    canInstall: bool
    isInstalled: bool
    isPersistent: bool  # the browser has promised to keep the site's storage


class Notice(TypedDict):
    """A warning, with a button that accepts its advice and a button that declines it."""

    topic: Literal["frame", "install", "bring", "export"]
    text: str
    accept: str  # the labels of its buttons
    decline: str
    done: str  # shown after the advice has been carried out
    failed: str  # shown if that went wrong


async def _notice_for(device: Device, answered: Collection[str], today: date) -> Notice | None:
    """Return the warning that applies to this device, unless the player has already answered its topic."""
    notice = None
    if device["isFramed"]:
        notice = _frame_notice() if device["isWebKit"] else None
    elif device["isInstalled"]:
        [results] = await index.count("result/")
        notice = None if results else _import_notice()
    elif device["isWebKit"] and not device["isPersistent"]:
        streak = (await streaks.streak_on(today)).current
        if streak >= _MIN_STREAK_FOR_WARNING:
            notice = _install_notice(streak) if device["canInstall"] else _export_notice(streak)
    return None if notice and notice["topic"] in answered else notice


def _frame_notice() -> Notice:
    """Return the warning for a game that is embedded in another site."""
    return Notice(
        topic="frame",
        text=_(
            "On this site, your games are lost when you quit the browser. To keep them, play at full size."
        ),
        accept=_("Open at full size"),
        decline=_("Stay here"),
        done="",
        failed=_("This site won't let pygrid open a tab. Share gives a link to the game."),
    )


def _install_notice(streak: int) -> Notice:
    """Return the advice to move the games to the Home Screen."""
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
            "Copy your games first: Menu, Statistics, Copy and paste."
            " Then choose Add to Home Screen in the browser's own Share menu."
        ),
    )


def _export_notice(streak: int) -> Notice:
    """Return the advice to keep a backup, for a browser that has no Home Screen, such as Safari on a Mac."""
    return Notice(
        topic="export",
        text=several(
            "After a week away, this browser erases your games and your {count}-day streak."
            " Export them under Statistics to keep a copy.",
            count=streak,
        ),
        accept=_("Statistics"),
        decline=_("No thanks"),
        done="",
        failed="",
    )


def _import_notice() -> Notice:
    """Return the offer to bring the browser's games into a newly installed app."""
    return Notice(
        topic="bring",
        text=_("Have you played in the browser? Bring those games here."),
        accept=_("Paste my games"),
        decline=_("No thanks"),
        done="",
        failed=_(
            "No games could be pasted. Copy them in the browser:"
            " Menu, Statistics, Copy and paste, Copy backup."
        ),
    )


@operation("storage.warning")
async def storage_warning(device: Device, answered: list[str], today: str) -> Notice | None:
    """Return the warning that the player should see, or None if there is none or storage can't be read."""
    with suppress(StorageError):
        return await _notice_for(device, answered, read_date(today))
    return None
