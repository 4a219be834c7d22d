"""Finds and translates the texts in index.html: the text between tags, and `title` and `aria-label`."""

import html
import re
from collections.abc import Callable

TEXT = re.compile(r'(?<=>)(\s*)([^<>]*[A-Za-z][^<>]*?)(?=\s*<)|(\b(?:aria-label|title)=")([^"]+)')
# <noscript> stays English, because a script chooses the language.
UNTRANSLATED = re.compile(r"<!--.*?-->|<noscript>.*?</noscript>", re.DOTALL)


def title_and_main(page: str, translate: Callable[[str], str]) -> tuple[str, str]:
    """Return the page's title and the markup inside its <main>, with each text passed through `translate`."""

    def translate_match(match: re.Match[str]) -> str:
        before, text = match.group(1, 2) if match[2] else match.group(3, 4)
        return before + html.escape(translate(html.unescape(text)))

    title, main = (re.findall(f"<{tag}[^>]*>(.*)</{tag}>", page, re.DOTALL)[0] for tag in ("title", "main"))
    return translate(html.unescape(title)), TEXT.sub(translate_match, UNTRANSLATED.sub("", main))
