"""Thousands of random actions at full speed must leave the page equal to a replay of its record."""

import time
from pathlib import Path

import pytest

from tests.browser.player import READ_BOARD, READ_ROWS, attempts_in, replayed

MONKEY = Path(__file__).with_name("monkey.js").read_text().rstrip(";\n")
MOST_GROWTH = {"nodes": 150, "jsEventListeners": 20, "usedSize": 1_000_000}

# The page must stand still while the store is read.
AT_REST = f"""async () => {{
    document.querySelector("[aria-label='Close review']")?.click();
    const look = () => document.documentElement.dataset.state === "ready"
        && [({READ_BOARD})(), Number(document.querySelector("[data-testid=score]").textContent)];
    const [before, rows, after] = [look(), await ({READ_ROWS})(), look()];
    const {{ id }} = JSON.parse(sessionStorage["pygrid:frame:home"]).tab.attempt;
    return before && `${{before}}` === `${{after}}` && [...after, id, rows];
}}"""


def at_rest(player):
    for _ in range(100):
        if seen := player.settle().page.evaluate(AT_REST):
            return seen
    pytest.fail("the page never stood still")


def go_to_pocket(player):
    """To one fixed screen. A new game calls off the coach, and Undo is answered after all that was asked."""
    for command in "new", "undo":
        player.page.locator(f"[data-command={command}]").dispatch_event("click")
    player.settle().page.evaluate("() => document.querySelector('dialog[open]')?.close()")
    player.free_play("Pocket…").press("New game")


def holdings(devtools):
    for _ in range(2):
        devtools.send("HeapProfiler.collectGarbage")
    return devtools.send("Memory.getDOMCounters") | devtools.send("Runtime.getHeapUsage")


def test_the_page_outlasts_a_monkey(new_player):
    player = new_player(own_process=True)  # The counts below are the whole process's.
    devtools = player.skip_guide().page.context.new_cdp_session(player.page)
    counts = []
    for seed in range(6):
        player.page.evaluate(MONKEY, {"seed": seed, "actions": 500})
        board, score, attempt_id, rows = at_rest(player)
        [shown] = (attempt for attempt in attempts_in(rows) if attempt["id"] == attempt_id)
        # Going back to a finished endless puzzle doesn't make it the latest game.
        assert shown == attempts_in(rows)[-1] or shown["outcome"]["finished"]
        game = replayed(shown)
        assert (board, score) == (game.board.rows(), game.score)
        go_to_pocket(player)
        assert player.page.get_by_role("alert").all_inner_texts() == []
        counts.append(holdings(devtools))

    # The first rounds load the screens, which stay. What a timer or an animation holds goes; a leak doesn't.
    most = {name: min(count[name] for count in counts[2:4]) + room for name, room in MOST_GROWTH.items()}
    deadline = time.monotonic() + 15
    while excess := {
        name: count for name, count in holdings(devtools).items() if count > most.get(name, count)
    }:
        assert time.monotonic() < deadline, (excess, most)
