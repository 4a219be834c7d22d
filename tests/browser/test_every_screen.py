"""Every screen: in a made-up language none has English, and in the real ones all of it fits at every size."""

import os
import re
import string

import pytest

from tests.browser.player import PHONE, STILL
from tests.browser.tour import Tourist, screens
from tools import catalogs, chromium, languages, website
from tools.static_host import StaticHost

SIZES = [(320, 568), (568, 320), (640, 304), (390, 844), (1440, 900)]
LANGUAGES = ["en", "de", "es", "ja", "zh-Hans"]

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

# Buttons whose centre is off the screen or under something else. A button in a list is scrolled to first.
COVERED = """() => {
    const alert = document.querySelector(".alert:not([hidden])");
    const top = document.querySelector("dialog[open]") ?? alert ?? document;
    const scrollers = [...document.querySelectorAll(".sheet-body, .panel, .home, .workshop *")].map(
        (part) => [part, part.scrollTop],
    );
    const covered = [...top.querySelectorAll("button, summary, a")].filter((button) => {
        if (!button.checkVisibility({ visibilityProperty: true })) return false;
        for (let part = button; part; part = part.parentElement)
            if (getComputedStyle(part).overflowY === "auto") {
                const [inner, outer] = [button, part].map((each) => each.getBoundingClientRect());
                part.scrollTop += inner.top + inner.height / 2 - (outer.top + outer.height / 2);
            }
        const { left, top, width, height } = button.getBoundingClientRect();
        return !button.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    });
    for (const [part, scrollTop] of scrollers) part.scrollTop = scrollTop;
    return covered.map((button) => `the button ${button.ariaLabel ?? button.innerText}`);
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


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_fits_every_size_and_passes_axe(new_page, site, language):
    """With PYGRID_SCREENSHOTS, this leaves a picture of each screen at each size in that folder.

    Axe is slow, so each language runs it at another size. It thus sees every screen at every size and in
    every language.
    """
    if language in ("ja", "zh-Hans") and chromium.lacks_japanese_font():
        pytest.skip("no font for this language")
    page = new_page(locale=language, **PHONE, **STILL)
    tourist = Tourist(page, site, languages.catalogs().get(language, {"texts": {}}))
    audited_size, faults = SIZES[LANGUAGES.index(language)], {}
    for number, screen in enumerate(screens(tourist)):
        # The next screen begins at the size at which this one ends, which saves a change of size.
        for width, height in SIZES if number % 2 else reversed(SIZES):
            page.set_viewport_size({"width": width, "height": height})
            if found := page.evaluate(f"[...({CUT_OFF})(), ...({COVERED})()]"):
                faults[f"{screen} at {width}x{height}"] = found
            if (width, height) == audited_size:
                tourist.audit()
            if folder := os.environ.get("PYGRID_SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{language} {width}x{height} {number:02} {screen}.png")
    assert faults == {}
