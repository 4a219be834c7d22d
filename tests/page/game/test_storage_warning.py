from datetime import timedelta

import pytest

from pygrid.session.store import INDEX
from tests.api_client import Tab, ask
from tests.page.helpers import TODAY, daily_won


@pytest.mark.parametrize(
    ("facts", "streak", "topic"),
    [
        ("isWebKit canInstall", 2, "install"),
        ("isWebKit canInstall", 1, None),
        ("isWebKit canInstall isPersistent", 2, None),
        ("isWebKit", 2, "export"),
        ("isWebKit", 1, None),
        ("", 2, None),
        ("isWebKit canInstall isInstalled", 0, "bring"),
        ("isWebKit canInstall isInstalled", 2, None),
        ("isWebKit canInstall isFramed", 2, "frame"),
        ("isFramed", 2, None),
    ],
)
def test_a_notice_comes_where_games_are_at_risk_until_it_is_answered(facts, streak, topic):
    tab = Tab().open()
    for back in reversed(range(streak)):
        tab.today = TODAY - timedelta(back)
        daily_won(tab, tab.today)
    names = "isWebKit", "isFramed", "canInstall", "isInstalled", "isPersistent"
    request = {"device": {name: name in facts for name in names}, "today": str(TODAY)}
    notice = ask("storage.warning", tab.store, answered=[], **request)
    assert (notice and notice["topic"]) == topic
    assert ask("storage.warning", tab.store, answered=[topic or ""], **request) is None


def test_results_are_counted_although_the_index_has_given_way():
    tab = Tab().open()
    for back in range(3):
        daily_won(tab, TODAY - timedelta(back))
    device = dict.fromkeys(("isWebKit", "canInstall", "isInstalled"), True)
    device |= {"isFramed": False, "isPersistent": False}
    tab.store.drop(INDEX)
    assert ask("storage.warning", tab.store, device=device, answered=[], today=str(TODAY)) is None
    tab.store.drop(INDEX)
    assert ask("storage.should_persist", tab.store, asked_at=0) == 3
