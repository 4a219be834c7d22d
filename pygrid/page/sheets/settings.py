"""The Settings sheet. The default values are in `pygrid/session/preferences.py`."""

from pygrid.formats.titles import MAX_NAME
from pygrid.page import blocks
from pygrid.page.blocks import Block, Field, Sheet, box, section
from pygrid.version import __version__
from pygrid.words import _, language


def settings_sheet(languages: dict[str, str]) -> Sheet:
    """Return the Settings sheet. `languages` maps each language's tag to its name in that language."""

    def field(name: str, label: str, detail: str = "") -> Field:
        return {"kind": "field", "name": name, "label": label, "detail": detail}

    themes = {"auto": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
    palettes = {"standard": _("Bright"), "soft": _("Soft"), "contrast": _("High contrast"), "grey": _("Grey")}
    speeds = {
        "auto": _("Automatic"),
        "slow": _("Slow"),
        "normal": _("Normal"),
        "quick": _("Quick"),
        "still": _("Off"),
    }
    fields: list[Block] = [
        name_field(_("For links that you send")),
        field("theme", _("Theme")) | {"options": themes},
        field("palette", _("Tile colours")) | {"options": palettes},
        box("swatches", blocks.tiles("RGBYP")),
        field("sound", _("Sound")),
        field("vibration", _("Vibration")),
        blocks.fold(
            _("More settings"),
            field("speed", _("Animation")) | {"options": speeds},
            field("symbols", _("Symbols on tiles")),
            field("letters", _("Letters in Block Party"), _("Each tile shows a letter instead of a face")),
            field("tapTwice", _("Tap small tiles twice"), _("The first tap shows what will pop")),
            field(
                "watchClearable", _("Tell me when I'm stuck"), _("When the board can't be cleared any more")
            ),
            field("shortcuts", _("Single-key shortcuts")),
        ),
    ]
    automatic = blocks.pill(_("Automatic"), {"do": "language", "language": "auto"}, "slim")
    buttons = (
        blocks.pill(name, {"do": "language", "language": tag}, "slim")
        | {"lang": tag, "current": tag == language()}
        for tag, name in languages.items()
    )
    return blocks.sheet(
        _("Settings"),
        "",
        {"kind": "form", "preference": "settings", "blocks": fields, "deals": None},
        section(_("Language"), box("row", automatic, *buttons)),
        blocks.text(_("pygrid, version {version}", version=__version__), "note"),
    )


def name_field(placeholder: str) -> Field:
    """Return the field for the player's name."""
    too_long = _("A name has at most {most} characters, so this one isn't used.", most=MAX_NAME)
    return Field(
        kind="field", name="name", label=_("Your name"), placeholder=placeholder, limit=(MAX_NAME, too_long)
    )
