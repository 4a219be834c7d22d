"""Finds a Chromium for Playwright to drive, or gets one, with a font for Japanese."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Error, Playwright, sync_playwright

from tools.toolchain import BuildError, run

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Chromium without its windows. It starts a page for much less processor time.
HEADLESS_SHELL = "chromium-headless-shell"
UNWANTED_FEATURES = (
    # The address bar's menus cost each new window most of a second, even when nobody can see them.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # This list replaces Playwright's own, so it repeats those that use the network or delay input.
    *("AimEnabled", "DialMediaRouteProvider", "HttpsUpgrades", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "OptimizationHints", "PaintHolding", "Translate"),
)
FLAGS = ("--disable-gpu", "--disable-quic", f"--disable-features={','.join(UNWANTED_FEATURES)}")


def find(playwright: Playwright) -> str | None:
    """The browser that PYGRID_CHROMIUM names, else one on PATH, else Playwright's own."""
    candidates = (os.environ.get("PYGRID_CHROMIUM", ""), *NAMES, playwright.chromium.executable_path)
    return next((path for name in candidates if name and (path := shutil.which(name))), None)


def launch(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=find(playwright), args=[*FLAGS, *flags])


def launch_for_tests(playwright: Playwright, *flags: str) -> Browser:
    """Prefer a headless shell: Debian's, or else the one that Playwright downloads."""
    if not os.environ.get("PYGRID_CHROMIUM"):
        with suppress(Error):  # Neither is installed.
            shell = shutil.which(HEADLESS_SHELL)
            return playwright.chromium.launch(executable_path=shell, args=[*FLAGS, *flags])
    return launch(playwright, *flags)


def launch_profile(playwright: Playwright, folder: str) -> BrowserContext:
    """A browser that keeps its caches on disk, as a player's does."""
    return playwright.chromium.launch_persistent_context(folder, executable_path=find(playwright), args=FLAGS)


def lacks_japanese_font() -> bool:
    """Systems without Fontconfig come with one."""
    return bool(shutil.which("fc-list")) and not run("fc-list", ":lang=ja")


def install_from_debian(package: str) -> None:
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        with suppress(BuildError):
            run("apt-get", "update")
            run("apt-get", "install", "--yes", package)


def install(playwright: Playwright) -> None:
    if not find(playwright):
        print("Installing Chromium", file=sys.stderr)
        with suppress(BuildError):
            run(sys.executable, "-m", "playwright", "install", "chromium")
    if not find(playwright):
        install_from_debian("chromium")
    if find(playwright) == "/usr/bin/chromium" and not shutil.which(HEADLESS_SHELL):
        install_from_debian(HEADLESS_SHELL)
    if lacks_japanese_font():
        install_from_debian("fonts-noto-cjk")
    if not find(playwright):
        sys.exit(
            "No Chromium was found or could be installed. Put one on PATH, or name it in PYGRID_CHROMIUM."
        )


if __name__ == "__main__":
    with sync_playwright() as driver:
        install(driver)
