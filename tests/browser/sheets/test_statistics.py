"""Statistics, backups and deleting games."""

import json
from datetime import date

from playwright.sync_api import expect

from pygrid.formats.backup import MAX_BACKUP, write_backup, write_entry
from tests.browser.player import PHONE, STILL, game_of
from tests.browser.workshop.user import WorkshopUser
from tests.finished_games import mini, solved_level

COUNT_REQUESTS_TO_PERSIST = "window.asked = 0; navigator.storage.persist = async () => ++window.asked;"

# The page doesn't read the next file until the test calls `finishReading`.
DELAY_NEXT_READ = """() => {
    const read = FileReader.prototype.readAsDataURL;
    FileReader.prototype.readAsDataURL = function (file) {
        FileReader.prototype.readAsDataURL = read;
        window.finishReading = () => read.call(this, file);
    };
}"""


def has_played(player, games):
    """Leaves the statistics open."""
    expect(player.press("Menu", "Statistics…").page.locator(".totals p").first).to_have_text(games)
    return player


def offer(player, content):
    """Choose a file to import: some bytes, or the file at a path."""
    with player.page.expect_file_chooser() as chooser:
        player.press("Import")
    file = {"name": "backup.txt", "mimeType": "text/plain", "buffer": content}
    chooser.value.set_files(file if isinstance(content, bytes) else content)
    return player.page.get_by_role("dialog")


def import_file(player, content):
    """Import a file, and agree to its preview."""
    offer(player, content)
    return player.press("Yes, import").sheet


def test_a_game_counts_once_and_only_for_its_player(new_player):
    friends, low, high = sorted(map(mini, range(3)), key=lambda game: game.score)
    player = new_player(**STILL).open(friends.link())
    expect(player.press("Undo").click(friends.moves[-1]).result).to_contain_text("so it doesn't count")
    has_played(player, "0 games").audit().press("Close")

    player.open(low.link(moves=False)).click(*low.moves).press("Undo", "Redo", "Undo").click(low.moves[-1])
    has_played(player.reload(), "1 game")

    # Only a board that Mini dealt takes its record, and a backup can say that it did.
    notes = {"id": "dealt", "owner": "player", "mode": "samegame/mini"}
    deals = [write_entry(None, game.link(moves=False), notes) for game in (low, high)]
    import_file(player, write_backup(deals, [], {}).encode())
    expect(player.press("OK").sheet.locator(".tally")).to_contain_text("Mini")
    player.press("Close").open(high.link(moves=False)).click(*high.moves)
    expect(player.result).to_contain_text(f"New best! Your old best was {low.score:,}.")

    # The second time, the replay has been left halfway.
    for then in ("Undo", "Undo"), ("Review",):
        has_played(player, "2 games").page.get_by_text("2 games, 100% cleared").click()
        player.press(f"{high.score:,}…").shows(high)
        player.press(*then)
    expect(player.press("More").review.get_by_role("slider")).to_have_attribute("max", f"{len(high.moves)}")
    assert {result["outcome"]["score"] for result in player.results()} == {low.score, high.score}


def test_no_result_is_lost_to_a_closed_tab_another_tab_or_new_game(player):
    first, second, third = (game_of(row) for row in ("RRG", "GGG", "BBBB"))
    other = player.new_tab().open(second.link())
    other.page.evaluate(f"() => {{ {COUNT_REQUESTS_TO_PERSIST} }}")
    other.click((1, 1))

    # The animation never ends, so the tab closes in the middle of it.
    player.open(first.link()).page.evaluate(
        "() => { const { animate } = Element.prototype;"
        " Element.prototype.animate = function (frames) { return animate.call(this, frames, 1e6) } }"
    )
    player.cell((1, 1)).click()
    player.page.wait_for_function("() => document.getAnimations().length")
    expect(player.result).to_be_hidden()
    player.page.close()

    assert other.page.evaluate("() => asked") == 0
    other.open(third.link()).cell((1, 1)).click()
    has_played(other.press("New game"), "3 games")
    other.page.wait_for_function("() => asked === 1")

    # A browser that refused may agree once it has seen more use.
    other.press("Close").page.emulate_media(reduced_motion="reduce")
    for row, requests in ("YY", 1), ("YYY", 1), ("YYYY", 2):
        other.open(game_of(row).link()).click((1, 1))
        expect(other.result).to_contain_text("Perfect!")
        assert other.page.evaluate("() => asked") == requests


def backup_of(games, day=date(2026, 1, 2)):
    return write_backup([write_entry(str(day), game.link(), {}) for game in games], [], {})


def test_a_backup_takes_everything_to_a_new_browser_as_a_file_or_as_text(new_player):
    player = new_player(permissions=["clipboard-read", "clipboard-write"], **PHONE, **STILL).start()
    in_progress = player.play_one()
    player.press("Menu", "Settings…").page.get_by_role("radio", name="Dark").check()
    draft = player.press("Close", "Menu", "Workshop…").page.get_by_role("grid", name="Board being edited")
    draft.locator('[data-row="1"][data-col="1"]').tap()
    expect(draft.get_by_role("gridcell", name="red, row 1, column 1")).to_be_visible()
    drawn = draft.aria_snapshot()
    has_played(player.press("Back"), "0 games")
    results = backup_of([mini(1), mini(2), solved_level(1)])
    expect(import_file(player, results.encode())).to_contain_text("Added3 finished games")
    expect(player.audit().press("OK").sheet).to_have_accessible_name("Statistics")
    for summary in player.page.locator("summary").all():
        summary.click()
    figures, attempts = player.idle().audit().page.locator(".tallies").text_content(), player.attempts()
    with player.page.expect_download() as download:
        player.press("Export")
    backup = download.value.path().read_text()
    expect(player.press("Copy backup").sheet).to_contain_text("Copied.")
    assert player.page.evaluate("navigator.clipboard.readText()") == backup

    by_file, by_text = (has_played(new_player(**STILL).open(), "0 games") for _ in range(2))
    import_file(by_file, backup.replace("\n", "\r\n").encode("utf-16"))  # as Notepad may save it
    by_text.page.get_by_text("Copy and paste").click()
    by_text.page.get_by_role("textbox").fill(backup)
    by_text.press("Import pasted text", "Yes, import")
    for other in by_file, by_text:
        expect(other.sheet).to_contain_text("Added3 finished games1 game in progress")
        other.shows(in_progress)
        other.press("OK")
        expect(other.page.locator(".tallies")).to_have_text(figures)
        expect(other.page.locator("html")).to_have_attribute("data-theme", "dark")
        assert {one["link"] for one in other.attempts()} == {one["link"] for one in attempts}
        expect(offer(other, backup.encode())).to_contain_text("You already have everything in this backup.")
        other.press("Close").unfinished_games().press("SameGame, Mini…").shows(in_progress)
        other.press("Menu", "Workshop…")
        expect(other.page.get_by_role("grid", name="Board being edited")).to_match_aria_snapshot(drawn)


def test_a_bad_backup_changes_nothing_and_a_good_one_outlasts_its_sheet(new_player, tmp_path):
    player = new_player(**STILL).open(game_of("RR").link()).click((1, 1))
    expect(player.result).to_contain_text("Perfect!")
    before, good = has_played(player, "1 game").attempts(), [mini(seed) for seed in range(5)]
    for content, cause in (
        (backup_of([*good, mini(5).after(1)]), "this game wasn't played"),
        (backup_of(good)[:-12], "cut short"),
        ("<img src=x>", "not '<img src=x>'. Nothing was changed."),
        ("pygrid backup 99", "newer version"),
    ):
        expect(offer(player, content.encode()).get_by_role("alert")).to_contain_text(cause)
    with (huge := tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_BACKUP + 1)
    expect(offer(player, huge).get_by_role("alert")).to_contain_text("this one is larger")
    assert player.audit().attempts() == before

    player.page.evaluate(DELAY_NEXT_READ)  # so that the import is still under way when its sheet is closed
    expect(offer(player, backup_of(good).encode()).get_by_role("progressbar")).to_be_visible()
    player.press("Close").page.evaluate("finishReading()")
    expect(player.sheet).to_contain_text("It adds5 finished games")
    expect(player.audit().press("Cancel").sheet).to_have_accessible_name("Statistics")
    assert player.attempts() == before
    expect(import_file(player, backup_of(good).encode())).to_contain_text("Added5 finished games")
    has_played(player.press("Close"), "6 games")


def test_an_import_brings_the_name_theme_and_pack_that_open_forms_had_left_empty(new_player):
    theirs = {"title": "Week 1", "links": [game_of("RRGG").link()]}
    backup = write_backup([], [], {"settings": {"name": "Ken", "theme": "dark"}, "pack": theirs})
    player = new_player(**STILL).open().switch("Letters in Block Party")
    player.press("Menu", "Workshop…", "Import", "Make a pack").idle()
    has_played(player.press("Close", "Back"), "0 games")
    expect(offer(player, backup.encode())).to_contain_text("This backup belongs to Ken.")
    player.press("Yes, import", "OK", "Close").open_settings()
    expect(player.page.get_by_role("textbox", name="Your name")).to_have_value("Ken")
    expect(player.page.get_by_role("radio", name="Dark")).to_be_checked()
    expect(player.page.get_by_role("switch", name="Letters in Block Party")).to_be_checked()
    player.press("Close", "Menu", "Workshop…", "Import", "Make a pack")
    expect(player.sheet.get_by_role("textbox").first).to_have_value("Week 1")


def test_undo_brings_back_the_draft_that_an_import_replaced_with_its_title(new_page, site):
    def shows(row, title):
        expect(maker.press("Share").page.get_by_label("Title", exact=True)).to_have_value(title)
        assert maker.press("Close").draft == [row]

    maker = WorkshopUser(new_page(**STILL), site).open().enter().paste("RRGG")
    maker.press("Share").page.get_by_label("Title", exact=True).fill("Mine")
    theirs = json.loads(maker.storage()["pygrid:draft"])["value"]["draft"] | {"colors": ["BBYY"]}
    backup = write_backup([], [], {"draft": {"draft": theirs, "past": []}, "draftTitle": "Theirs"})
    import_file(has_played(maker.press("Close", "Back"), "0 games"), backup.encode())
    maker.press("OK", "Close").enter()
    shows("BBYY", "Theirs")
    maker.press("Undo")
    shows("RRGG", "Mine")
    maker.press("Redo")
    shows("BBYY", "Theirs")


def test_deleting_the_game_before_a_restart_withdraws_the_offer_of_undo(new_player):
    player = new_player(**STILL).open(game_of("RRGGBB").link()).click((1, 1)).press("Restart")
    player.says("Undo brings your game back.")
    player.new_tab().open().unfinished_games().press("Delete SameGame, 6×1", "Delete")
    expect(player.status).not_to_contain_text("Undo")


def test_settings_refuse_a_name_that_is_too_long(new_player):
    player = new_player(**STILL).open().press("Menu", "Settings…")
    player.page.get_by_role("textbox", name="Your name").press_sequentially("x" * 21)
    expect(player.sheet.get_by_role("alert")).to_contain_text("at most 20 characters")
    expect(
        player.press("Close", "Menu", "Settings…").page.get_by_role("textbox", name="Your name")
    ).to_be_empty()


def test_games_can_be_deleted_one_at_a_time_or_all(new_player):
    player = new_player(**STILL).open(game_of("RR").link()).click((1, 1))
    player.open(game_of("GGG").link()).click((1, 1)).open(game_of("BBYY").link())  # only looked at
    listed = player.press("Menu", "Statistics…", "Finished games…").sheet.locator(".listed")
    expect(listed).to_have_count(2)
    expect(player.press("Delete SameGame, 3×1").sheet).to_contain_text("place in your statistics")
    player.audit().press("Cancel", "Delete SameGame, 3×1", "Delete")
    expect(listed).to_contain_text(["2×1"])
    has_played(player.press("Close"), "1 game").press("Close").unfinished_games()
    expect(listed).to_contain_text(["4×1"])
    player.press("Delete SameGame, 4×1", "Delete")  # the one that is open
    expect(player.sheet).to_contain_text("You have no unfinished games.")

    other = player.new_tab().open(game_of("RR").link())
    expect(other.result).to_be_visible()
    player.press("Close", "Menu", "Statistics…", "Finished games…", "Delete all", "Delete everything")
    has_played(player.reload(), "0 games")
    expect(other.result).to_be_hidden()
    assert not any(attempt["played"] for attempt in player.attempts())
