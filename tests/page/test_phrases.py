import re
from pathlib import Path

from pygrid.page.phrases import phrases
from pygrid.page.workshop_phrases import workshop_phrases
from pygrid.tiles import COLORS, SHAPES

WEB = Path(__file__).parents[2] / "web"


def test_the_page_and_python_agree_on_the_phrases():
    scripts = " ".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    names = {*phrases(), *workshop_phrases()}
    assert len(names) == len(phrases()) + len(workshop_phrases())
    assert set(re.findall(r'phrase\("(\w+)"', scripts)) <= names
    assert {name for name in names if not re.search(f'"{name}"| {name}:', scripts)} <= {
        *COLORS.values(),
        *SHAPES.values(),
    }
