"""Tests of the catalogues in locales/, of the tools that maintain them, and of lookups in pygrid/words.py."""

import ast
import io
import re
from datetime import date
from itertools import count

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from pygrid import words
from pygrid.session import analyses
from tests import api_client
from tools import catalogs, languages, markup
from tools.toolchain import ROOT

LOOKUPS = {"_", "ngettext", "pgettext", "several"}


@pytest.fixture(scope="module")
def template():
    return catalogs.template()


@pytest.fixture
def use_language():
    yield lambda tag: words.use(languages.catalogs().get(tag))
    words.use(None)


@pytest.mark.parametrize("path", sorted(catalogs.LOCALES.glob("*.po")), ids=lambda path: path.stem)
def test_a_catalogue_has_every_text_with_its_placeholders(path, template):
    faults = list(catalogs.faults(catalogs.read(path), template))
    assert faults == [], "run `python3 build.py words`, and translate what it lists"


def test_no_catalogue_has_a_sentence_of_another_language():
    """Two languages may share a word, but a whole translated sentence in both was copied by mistake."""
    owners = {}
    for path in sorted(catalogs.LOCALES.glob("*.po")):
        for message in catalogs.read(path):
            text = message.string[0] if message.pluralizable else message.string
            if message.id and len(re.findall(r"\w", re.sub(r"\{\w+\}", "", text))) > 15:
                assert owners.setdefault(text, path.stem) == path.stem, text


def german(entry):
    return read_po(io.StringIO(entry), locale="de")


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("", "not translated"),
        ('msgid "Par is {par}."\nmsgstr ""', "not translated"),
        ('#, fuzzy\nmsgid "Par is {par}."\nmsgstr "Par ist {par}."', "the English has changed"),
        ('msgid "Par is {par}."\nmsgstr "Par ist hoch."', "the placeholders differ"),
        ('msgid "Par is {par}."\nmsgstr "Par ist {par} von {max}."', "the placeholders differ"),
        ('msgid "Par is {par}."\nmsgstr "Par ist {par:d}."', "the placeholders differ"),
        ('msgid "Par is {par}."\nmsgstr "Par ist {par."', "a brace has no partner"),
    ],
)
def test_a_faulty_translation_is_named_and_left_out_of_the_build(entry, fault):
    wanted = Catalog()
    wanted.add("Par is {par}.")
    assert list(catalogs.faults(german(entry), wanted)) == [f"{fault}: Par is {{par}}."]
    assert catalogs.compiled(german(entry))["texts"] == {}


def test_a_new_language_starts_with_every_text_and_its_own_plurals(tmp_path, template, use_language):
    russian = catalogs.update(tmp_path / "ru.po", template)
    assert len(russian) == len(template)
    russian["{count} star"].string = "{count} звезда", "{count} звезды", "{count} звёзд"
    words.use(languages.catalogs()["de"] | catalogs.compiled(russian))
    texts = [words.ngettext("{count} star", "{count} stars", stars) for stars in (1, 3, 11, 21, 111, 1002)]
    assert texts == ["1 звезда", "3 звезды", "11 звёзд", "21 звезда", "111 звёзд", "1.002 звезды"]
    assert words.ngettext("{count} tile", "{count} tiles", 21) == "21 tiles"


def calls(node, at_import=True):
    """Yield each call of a bare name, and whether the call runs when its module is imported."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        yield node, at_import
    for child in ast.iter_child_nodes(node):
        is_body = (
            isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) and child is not node.args
        )
        yield from calls(child, at_import and not is_body)


def test_every_marked_text_is_extracted_and_none_is_looked_up_on_import(template):
    extracted = {message.id[0] if message.pluralizable else message.id for message in template}
    for path in (ROOT / "pygrid").rglob("*.py"):
        for call, at_import in calls(ast.parse(path.read_bytes())):
            if call.func.id in {*LOOKUPS, "N_"}:
                text, place = call.args[call.func.id == "pgettext"], f"{path}:{call.lineno}"
                assert not (at_import and call.func.id in LOOKUPS), place
                assert not isinstance(text, ast.JoinedStr), place
                assert not isinstance(text, ast.Constant) or text.value in extracted, place


def test_every_text_that_a_script_translates_is_extracted(template):
    """Babel only tokenizes JavaScript, so it could miss a call without reporting an error."""
    literal = r'"[^"]*"(?:\s*\+\s*"[^"]*")*'
    call = re.compile(rf'\b(?:_\(|pgettext\(\s*"([^"]*)",)\s*({literal})')
    marked = {
        (context or None, "".join(re.findall(r'"([^"]*)"', text)), path.relative_to(ROOT).as_posix())
        for path in (ROOT / "web").rglob("*.js")
        for context, text in call.findall(path.read_text(encoding="utf-8"))
    }
    extracted = {
        (message.context, message.id, name)
        for message in template
        for name, _line in message.locations
        if name.endswith(".js")
    }
    assert marked
    assert marked == extracted


def test_translations_in_the_markup_are_escaped():
    page = '<title>A</title><main><p title="B &amp; C"> D <b>0</b></p><noscript>E</noscript></main>'
    title, main = markup.title_and_main(page, lambda text: f'<"{text}">')
    assert title == '<"A">'
    assert main == '<p title="&lt;&quot;B &amp; C&quot;&gt;"> &lt;&quot;D&quot;&gt; <b>0</b></p>'


@pytest.mark.parametrize(
    ("tag", "numbers", "dates"),
    [
        ("en", "1,234 −56,789", ["31 Jan 2026", "Saturday 31 January", "January 2026"]),
        ("de", "1.234 −56.789", ["31. Jan. 2026", "Samstag, 31. Januar", "Januar 2026"]),
        ("es", "1234 −56.789", ["31 ene 2026", "sábado, 31 de enero", "enero de 2026"]),
        ("ja", "1,234 −56,789", ["2026年1月31日", "1月31日土曜日", "2026年1月"]),
    ],
)
def test_numbers_and_dates_use_the_formats_of_the_language(use_language, tag, numbers, dates):
    use_language(tag)
    assert words._("{a} {b}", a=1234, b=-56789) == numbers
    assert [words.date_text(date(2026, 1, 31), style) for style in ("date", "weekday", "month")] == dates


def test_stored_data_is_the_same_in_any_language(use_language, monkeypatch):
    def play(tag):
        use_language(tag)
        analyses._cache.clear()
        monkeypatch.setattr(api_client, "_ticks", count(1))
        tab = (
            api_client.Tab().open().start("samegame/levels", level=1).play_out().deal("samegame/mini", "seed")
        )
        tab.ask("coach.goals")
        tab.play_out()
        backup = api_client.ask("storage.export_backup", tab.store, preferences={})
        return tab.view["subtitle"], tab.store.rows, backup

    (english, *stored), (japanese, *stored_too) = play("en"), play("ja")
    assert (english, japanese) == ("Mini", "ミニ")
    assert stored == stored_too
