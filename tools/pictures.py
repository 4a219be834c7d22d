"""Regenerates the README's picture, the icons and the link preview card from screenshots of the site.

    .venv/bin/python -m tools.pictures [FOLDER]

Given a folder, it also saves pictures there of the tiles under each kind of colour vision.
"""

import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

import pygrid
from pygrid.browser import GamePage
from tools import chromium, website
from tools.static_host import StaticHost
from tools.toolchain import ROOT

ICONS = ROOT / "web" / "icons"
PHONE = (360, 640)
GAP = 40

# The card is the page itself, with the controls hidden and a few words beside the board.
CARD_STYLE = """.top, .scoreboard, .line, .tools { display: none }
.app { grid-template: "stage" 1fr / 1fr; padding: 40px 70px 40px 600px }
body::before, body::after { position: fixed; left: 80px; width: 480px }
body::before { content: "pygrid"; top: 150px; font: 700 130px Outfit }
body::after { content: "Can you clear this board?"; top: 330px; font: 56px/1.15 Outfit; color: var(--muted) }
"""


class Studio:
    """Opens games in browser pages that are set up for screenshots."""

    def __init__(self, browser: Browser, url: str) -> None:
        self.browser, self.url = browser, url

    def open(
        self,
        game: pygrid.Game,
        size: tuple[int, int] = PHONE,
        scheme: Literal["light", "dark"] = "light",
        scale: int = 2,
    ) -> Page:
        page = self.browser.new_page(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            color_scheme=scheme,
            reduced_motion="reduce",
            bypass_csp=True,
        )
        GamePage(page, self.url).open(game.link())
        page.evaluate("document.fonts.ready")
        return page


def screenshot(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def side_by_side(pictures: Sequence[Image.Image]) -> Image.Image:
    """Return the pictures in one row, with rounded corners and gaps between them."""
    width, height = sum(picture.width + GAP for picture in pictures) - GAP, max(p.height for p in pictures)
    sheet, left = Image.new("RGBA", (width, height)), 0
    for picture in pictures:
        corners = Image.new("L", picture.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *picture.size), GAP, fill=255)
        sheet.paste(picture, (left, 0), corners)
        left += picture.width + GAP
    return sheet


def readme_picture(studio: Studio) -> Image.Image:
    """Return phone screenshots of Home, Score Attack and a review, side by side."""
    pocket = pygrid.new("samegame", size=(8, 12), colors=4, seed="readme")
    first = studio.open(pocket)
    first.get_by_role("button", name="Home").click()
    first.wait_for_function("() => document.querySelectorAll('.daily > .layer:not(:empty)').length === 3")

    second = studio.open(pygrid.new("party", seed="readme"), scheme="dark")

    pocket.play_all(pygrid.solve(pocket, work=50_000).moves[:9])
    while not pocket.is_over():
        pocket.play(next(pocket.legal_moves()))
    third = studio.open(pocket)
    third.get_by_role("button", name="Review").click()
    third.wait_for_selector("#status:has-text('best:')", timeout=120_000)
    third.wait_for_selector("html[data-state=ready] .hinted")
    return side_by_side([screenshot(first), screenshot(second), screenshot(third)])


def card(studio: Studio) -> Image.Image:
    """Return the picture that chat programs show for a link."""
    page = studio.open(pygrid.new("samegame", size=(6, 6), colors=4, seed="card"), (1200, 630), scale=1)
    page.add_style_tag(content=CARD_STYLE)
    return screenshot(page)


def icon(browser: Browser, side: int) -> Image.Image:
    """Return a square icon with a margin, because each system crops icons to its own shape."""
    page = browser.new_page(viewport={"width": side, "height": side})
    page.set_content(f'<body style="margin:11%;background:#2b2438">{(ICONS / "icon.svg").read_text()}')
    return screenshot(page)


def save_color_vision_pictures(studio: Studio, folder: Path) -> None:
    games = (
        pygrid.new("samegame", size=(9, 12), colors=9, seed="all"),
        pygrid.new("party", colors=9, seed="all"),
    )
    pages = [studio.open(game, scheme=scheme, scale=1) for game in games for scheme in ("light", "dark")]
    for vision in "none", "achromatopsia", "protanopia", "deuteranopia", "tritanopia":
        for page in pages:
            page.context.new_cdp_session(page).send("Emulation.setEmulatedVisionDeficiency", {"type": vision})
        side_by_side([screenshot(page) for page in pages]).save(folder / f"vision-{vision}.png")


def save_small(picture: Image.Image, path: Path) -> None:
    """Save a picture as a PNG of at most 256 colours."""
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def main() -> None:
    site = website.whole_site()
    with StaticHost(site) as host, sync_playwright() as playwright, chromium.launch(playwright) as browser:
        studio = Studio(browser, host.url)
        for side in 192, 512:
            save_small(icon(browser, side), ICONS / f"icon-{side}.png")
        save_small(card(studio), ICONS / "card.png")
        readme_picture(studio).save(ROOT / "docs" / "pygrid.png", optimize=True)
        for folder in sys.argv[1:]:
            save_color_vision_pictures(studio, Path(folder))


if __name__ == "__main__":
    main()
