"""Every screen on a small phone: in a made-up language none has English, and in real ones all of it fits."""

import os
import re
import string

import pytest

from tests.browser.player import PHONE, STILL
from tests.browser.tour import Tourist, screens
from tools import catalogs, chromium, languages, website
from tools.static_host import StaticHost

CYRILLIC = {ord(letter): 0x430 + place % 26 for place, letter in enumerate(string.ascii_letters)}
# What stays as it is in any language: links, HTML, a board's letters and settings, keys and names.
UNTRANSLATED = re.compile(
    r"<iframe.*? title=|width=.*</iframe>|\S*#[\w-]+|\b[RGBO.]+\b|pygrid|English|Tatham|UVa|Sicily"
    r"|# game=\w+"
)

WORDS = """() => {
    const attributes = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder"];
    const parts = [...document.querySelectorAll("title, body :not(script, noscript)")];
    return parts.flatMap((part) => [
        ...[...part.childNodes].map((node) => node.nodeType === Node.TEXT_NODE && node.data),
        ...attributes.map((name) => part.getAttribute(name)),
    ]).filter(Boolean);
}"""

# Words that pass the screen's side, a box that hides them or their own button, or that break in the middle.
CUT_OFF = """() => {
    const top = document.querySelector("dialog[open]") ?? document.body;
    const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), range = new Range(), cut = new Set();
    const passes = (a, b, [low, high]) => a[low] < b[low] - 1 || a[high] > b[high] + 1;
    const [across, down] = [["left", "right"], ["top", "bottom"]];
    for (let text; (text = texts.nextNode()); ) {
        const owner = text.parentElement;
        if (owner.closest(".visually-hidden, textarea, svg") || !owner.checkVisibility()) continue;
        for (const { 0: word, index } of text.data.matchAll(/[A-Za-zÀ-ÿ]+|\\S/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const { left, right, top, height } = range.getBoundingClientRect();
            // A letter's box is taller than its line may be.
            const box = { left, right, top: top + height / 4, bottom: top + (3 * height) / 4 };
            let isCut = range.getClientRects().length > 1 || left < 0 || right > innerWidth;
            let scrolls = false;
            for (let part = owner; part; part = part.parentElement) {
                const { overflowY } = getComputedStyle(part), frame = part.getBoundingClientRect();
                scrolls ||= overflowY === "auto";
                if (overflowY === "visible" && !part.matches("button, label")) continue;
                isCut ||= passes(box, frame, across) || (!scrolls && passes(box, frame, down));
            }
            if (isCut || (!scrolls && box.bottom > innerHeight)) cut.add(text.data.trim());
        }
    }
    return [...cut];
}"""


def disguised(text):
    return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or found[0].translate(CYRILLIC), text)


def made_up_language():
    """English in other letters, with Japanese dates."""
    template = catalogs.template()
    for message in filter(lambda message: message.id, template):
        message.string = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
    return languages.catalogs()["ja"] | catalogs.compiled(template) | {"language": "ru", "name": "Ёё"}


@pytest.mark.cold
def test_no_screen_has_untranslated_text(new_page):
    catalog, english = made_up_language(), {}
    with StaticHost(website.whole_site(catalogs={"ru": catalog})) as host:
        tourist = Tourist(new_page(locale="ru", **PHONE, **STILL), host.url, catalog)
        for screen in screens(tourist):
            for text in tourist.page.evaluate(WORDS):
                if re.search("[A-Za-z]{2}", UNTRANSLATED.sub("", text)):
                    english.setdefault(text, screen)
    assert english == {}


@pytest.mark.parametrize("language", ["de", "ja"])
def test_every_screen_fits_a_small_phone_and_passes_axe(new_page, site, language):
    """With PYGRID_SCREENSHOTS, it leaves a picture of each in that folder."""
    if language == "ja" and chromium.lacks_japanese_font():
        pytest.skip("no Japanese font")
    tourist = Tourist(new_page(locale=language, **PHONE, **STILL), site, languages.catalogs()[language])
    cut_off = {}
    for number, screen in enumerate(screens(tourist)):
        tourist.audit()
        if texts := tourist.page.evaluate(CUT_OFF):
            cut_off[screen] = texts
        if folder := os.environ.get("PYGRID_SCREENSHOTS"):
            tourist.page.screenshot(path=f"{folder}/{language} {number:02} {screen}.png")
    assert cut_off == {}
