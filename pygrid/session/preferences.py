"""The settings and the Workshop's work in progress, as a backup carries them. The page stores them."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict, cast

from pygrid.formats.json_types import matches_type
from pygrid.formats.link import read_link
from pygrid.formats.titles import MAX_TITLE
from pygrid.games import GAMES
from pygrid.games.record import Pack

Preferences = Mapping[str, object]


class Settings(TypedDict):
    name: str
    language: str
    theme: str
    palette: str
    speed: str
    symbols: bool
    letters: bool
    tapTwice: bool  # only where tiles are too small to hit reliably
    sound: bool
    vibration: bool
    watchClearable: bool
    shortcuts: bool


DEFAULT_SETTINGS = Settings(
    name="",
    language="auto",
    theme="auto",
    palette="standard",
    speed="auto",
    symbols=True,
    letters=False,
    tapTwice=True,
    sound=False,
    vibration=False,
    watchClearable=False,
    shortcuts=True,
)


class _Draft(TypedDict):
    draft: dict[str, object]
    past: list[dict[str, object]]  # for Undo, the latest last; one that an import replaced may have a `title`


class _DraftPack(TypedDict):
    title: str
    links: list[str]


class MergedPreferences(NamedTuple):
    changes: dict[str, object]  # the values to store, by name
    second_pack: Pack | None  # the backup's unfinished pack, if this browser has another


def backed_up_names() -> list[str]:
    return ["settings", "draft", "draftTitle", "pack", *(f"custom:{game}" for game in GAMES)]


def name_in(preferences: Preferences) -> str:
    """Return the player's name, or "" if none was given."""
    settings = preferences.get("settings")
    return str(settings.get("name", "")).strip() if isinstance(settings, dict) else ""


def merge(here: Preferences, theirs: Preferences) -> MergedPreferences:
    """Combine a backup's preferences with this browser's. What the player chose here wins."""
    merged = {name: here.get(name) or theirs[name] for name in backed_up_names() if name in theirs}
    if isinstance(settings := theirs.get("settings"), dict):
        own = here.get("settings")
        merged["settings"] = _merged_settings(own if isinstance(own, dict) else {}, settings)
    if matches_type(here.get("draft"), _Draft) and matches_type(theirs.get("draft"), _Draft):
        merged |= _merged_drafts(here, theirs)
    second_pack = None
    if matches_type(here.get("pack"), _DraftPack) and matches_type(theirs.get("pack"), _DraftPack):
        merged["pack"], second_pack = _merged_pack(
            cast("_DraftPack", here["pack"]), cast("_DraftPack", theirs["pack"])
        )
    changes = {name: value for name, value in merged.items() if (value or None) != (here.get(name) or None)}
    return MergedPreferences(changes, second_pack)


def _merged_settings(here: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    arriving = _chosen(theirs) - _chosen(here)
    return here | {
        name: theirs[name] for name in sorted(arriving) if theirs[name] != DEFAULT_SETTINGS.get(name)
    }


def _chosen(settings: dict[str, Any]) -> set[str]:
    """Return the names of the settings that the player set.

    The page lists them under `chosen`. Earlier releases stored every default as well and kept no such list,
    so a default counts only if it is listed.
    """
    listed = settings["chosen"] if isinstance(settings.get("chosen"), list) else []
    return {
        name
        for name, value in settings.items()
        if name != "chosen" and (name in listed or value != DEFAULT_SETTINGS.get(name))
    }


def _merged_drafts(here: Preferences, theirs: Preferences) -> dict[str, object]:
    """Return the stored values that open the backup's draft in the Workshop, or nothing if it is known here.

    The draft that was here goes into the Undo history, together with its title.
    """
    own, other = cast("_Draft", here["draft"]), cast("_Draft", theirs["draft"])
    if any(other["draft"].items() <= known.items() for known in (own["draft"], *own["past"])):
        return {}
    own_title, other_title = here.get("draftTitle", ""), theirs.get("draftTitle", "")
    replaced = own["draft"] if own_title == other_title else own["draft"] | {"title": own_title}
    return {
        "draft": _Draft(draft=other["draft"], past=[*other["past"], *own["past"], replaced]),
        "draftTitle": other_title,
    }


def _merged_pack(here: _DraftPack, theirs: _DraftPack) -> tuple[_DraftPack, Pack | None]:
    """Return the unfinished pack that the Workshop keeps, and a second pack if neither contains the other.

    The Workshop has room for only one unfinished pack, so the caller saves the second as a finished pack.
    """
    if here["title"] in ("", theirs["title"]) and set(here["links"]) <= set(theirs["links"]):
        return theirs, None
    if not theirs["links"] or (
        theirs["title"] in ("", here["title"]) and set(theirs["links"]) <= set(here["links"])
    ):
        return here, None
    puzzles = tuple(read_link(link).puzzle for link in theirs["links"])
    return here, Pack(theirs["title"].strip()[:MAX_TITLE], puzzles)
