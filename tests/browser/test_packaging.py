"""pygrid as people get it: from a wheel, from a git URL, and as one HTML file."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.player import STILL, Player, dealt
from tools import chromium, single_file
from tools.toolchain import ROOT, run

pytestmark = pytest.mark.cold

ADDRESS = "https://example.org/pygrid/"


class Install:
    """A new virtual environment outside the checkout, with pygrid installed by pip."""

    def __init__(self, folder, *requirements, **env):
        self.folder = folder
        self.programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
        pip = [
            sys.executable,
            "-m",
            "pip",
            "--python",
            folder / "venv",
            "install",
            "--no-compile",
            *requirements,
        ]
        subprocess.run(pip, env=os.environ | env, cwd=folder, check=True)
        # Nothing else is on PATH from here on: above all, no Node.
        self.options = {"cwd": folder, "env": os.environ | {"PATH": str(self.programs)}, "text": True}

    def pygrid(self, *arguments, text=""):
        command = [self.programs / "pygrid", *arguments]
        return subprocess.run(command, input=text, capture_output=True, check=False, **self.options)

    def check_the_command_line(self):
        assert self.pygrid("judge", "blockparty", text="5 1\naaaab\n0 0\n").stdout == "1: 1\n"
        assert json.loads(self.pygrid("solve", "-", "--json", text="RRRGG\n").stdout)["score"] == 1001

    @contextmanager
    def playing(self):
        command = [self.programs / "pygrid", "play", "--port", "0", "--no-open"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, **self.options) as server:
            try:
                yield server.stdout.readline().strip()
            finally:
                server.terminate()


def clear_a_board(page, url, game="samegame"):
    game, solution = dealt(game, preset="mini" if game == "samegame" else None)
    player = Player(page, url).open(game.link()).click(*solution)
    game.play_all(solution)
    player.shows(game)
    expect(player.result).to_be_visible()
    return player, game


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository that holds the work tree as it is now, and nothing that was built or installed."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    run("git", "init", folder)
    run("git", "--git-dir", folder / ".git", "--work-tree", ROOT, "add", "--all")
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All", cwd=folder)
    return f"git+{folder.as_uri()}"


def test_the_wheel_plays_without_node_and_passes_the_manuals_browser_test(tmp_path, new_page, playwright):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("pygrid-*-py3-none-any.whl")
    install = Install(tmp_path, f"{wheel}[browser]", "pytest", "--constraint", ROOT / "requirements/dev.txt")
    install.check_the_command_line()
    with install.playing() as url:
        clear_a_board(new_page(**STILL), url)

    manual = (ROOT / "docs/programs/browser-tests.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "test_games.py").write_text(example, encoding="utf-8")
    # The example uses a `chromium` on PATH, so it needn't download one.
    (install.programs / "chromium").symlink_to(chromium.find(playwright))
    path = f"{install.programs}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "PYTHONPATH": "", "PYTEST_ADDOPTS": ""}
    done = subprocess.run(
        [install.programs / "pytest"], cwd=tmp_path, env=env, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert " 3 passed " in done.stdout


def test_an_install_from_git_builds_the_site(tmp_path, git_url, new_page):
    install = Install(tmp_path, git_url, PYGRID_REQUIRE_SITE="1")
    install.check_the_command_line()
    with install.playing() as url:
        clear_a_board(new_page(**STILL), url, "blockparty")


@pytest.mark.skipif(os.name == "nt", reason="hides Node by a folder of symbolic links")
def test_without_node_all_but_play_installs_and_play_says_why(tmp_path, git_url):
    (path := tmp_path / "only-git").mkdir()
    (path / "git").symlink_to(Path(shutil.which("git")))
    install = Install(tmp_path, git_url, PATH=str(path))
    install.check_the_command_line()
    refusal = install.pygrid("play", "--no-open")
    assert refusal.returncode == 2
    assert "needs Node 20" in refusal.stderr
    assert "Traceback" not in refusal.stderr


def test_the_single_file_plays_from_disk_and_shares_the_public_address(tmp_path, new_page):
    single_file.build(file := tmp_path / "pygrid.html", ADDRESS)
    page = new_page(**STILL)
    # `set_offline` can wait for ever on a service worker that an earlier test left in the context.
    page.route(re.compile("^https?:"), lambda route: route.abort())
    player, game = clear_a_board(page, file.as_uri())
    player.reload().shows(game)
    assert page.evaluate("document.fonts.ready.then((fonts) => [...fonts][0].status)") == "loaded"

    player.press("Share").page.get_by_role("radio", name="Puzzle").check()
    assert page.get_by_role("textbox", name="Link").input_value().startswith(ADDRESS + "#")
    assert page.get_by_role("dialog").evaluate("(sheet) => getComputedStyle(sheet).borderRadius") != "0px"
    page.keyboard.press("Escape")
    player.press("Menu", "Settings…", "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(player.settle().page.get_by_role("region", name="Ergebnis")).to_contain_text("Abgeräumt!")
    player.press("Menü", "Werkstatt…")
    expect(page.get_by_role("heading", name="Werkstatt")).to_be_attached()
