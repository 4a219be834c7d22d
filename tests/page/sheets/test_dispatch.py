import re
from pathlib import Path
from typing import get_args

import pytest

from pygrid.page.blocks import SheetName
from pygrid.page.sheets.settings import settings_sheet
from tests.api_client import Tab, buttons_in, words_in
from tests.finished_games import TRAP

FIXED = ("custom", "settings", "homeMenu")  # The page has these sheets in its boot data.


@pytest.mark.parametrize("name", get_args(SheetName))
def test_every_sheet_can_be_shown_and_every_button_on_it_works(name):
    tab = Tab().open(TRAP.link()).play((1, 1))
    for command in buttons_in(tab.sheet(name)).values():
        if command and command["do"] == "show":
            assert tab.sheet(command["sheet"], command["detail"]) or command["sheet"] in FIXED
    assert tab.sheet(name) is None if name in FIXED else tab.sheet(name)["blocks"]


def test_the_settings_show_the_version_that_the_changelog_describes():
    changelog = (Path(__file__).parents[3] / "CHANGELOG.md").read_text(encoding="utf-8")
    latest = re.search(r"(?m)^## (.*)", changelog)[1]
    assert f"pygrid, version {latest}" in words_in(settings_sheet({}))
