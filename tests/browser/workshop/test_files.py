"""Files as people save them, read by the Python that the site ships."""

from playwright.sync_api import expect

from tests.browser.player import STILL
from tests.browser.workshop.user import WorkshopUser

SPELLINGS = {
    "RG\r\nGB\r\n".encode("utf-8-sig"): ["RG", "GB"],
    "2 3\nR-B\nGGB\n".encode("utf-32"): ["R.B", "GGB"],
    b"R\xe4tsel \x96 eins\nB\xa0G\nG\xa0G\nScore: 3\n": ["BG", "GG"],
    b"board = [['R', None], ['B', 'G'],]": ["R.", "BG"],
    b"| | |\n|---|---|\n| Y | G |\n| G | G |\n": ["YG", "GG"],
    b"# empty=0\n0 0\n1 2\n": ["..", "RG"],
    b"3 1\nBbB\n0 0\n": ["BRB"],
}
DOUBTS = {
    b"RG\nGR\n\nGG\nRR\n": "looks like 2 boards. Paste one board at a time",
    b"0 0\n1 1\n": "put the line “# empty=0” above the board",
    b"5 4\nRGBB\nRGBB\n": "says 5 by 4",
    b"[[" + b"-" * 20_000 + b"1]]": "isn't a tile",
}


def test_the_editor_reads_a_file_or_names_the_cause(new_page, site):
    maker = WorkshopUser(new_page(**STILL), site).open("").enter()
    for content, rows in SPELLINGS.items():
        maker.drop(content).reads(f"{len(rows[0])}×{len(rows)}")
        assert maker.draft == rows
    for content, cause in DOUBTS.items():
        maker.drop(content)
        expect(maker.page.get_by_role("alert")).to_contain_text(cause)
        maker.press("OK")
        assert maker.draft == rows
