"""Titles, names and packs on the command line."""

import json

import pytest

import pygrid as library

OTHER_LINK = library.read("GGBB").link()


@pytest.mark.parametrize(
    "title", ["\x1b]0;x\a\x1b[2J", "RRGG\nGGRR", OTHER_LINK, "2x1c3s2:1,1", "שלום\u202e"]
)
def test_a_title_stays_text_and_what_is_shown_reads_back(pygrid, title):
    status, out, _ = pygrid("show", "-", "--title", title, "--name", title[:20], stdin="RRGG\n")
    assert (status, [code for code in "\x1b\a\u202e" if code in out], out.count("\n")) == (0, [], 8)
    back = pygrid("show", "-", "--json", stdin=out).json
    assert (back["title"], back["name"], back["board"]) == (title, title[:20], ["RRGG"])


def test_titles_and_names_are_optional_and_limited_in_length(pygrid):
    assert not {"title", "name", "pack"} & pygrid("show", OTHER_LINK, "--json").json.keys()
    for option, most in ("--title", 60), ("--name", 20):
        status, _, err = pygrid("show", OTHER_LINK, option, "x" * (most + 1))
        assert (status, f"at most {most} characters" in err) == (2, True)


def test_a_pack_of_files_links_and_sets_is_listed_in_order(pygrid, tmp_path):
    (boards := tmp_path / "boards.txt").write_text("RRGG\nGGRR\n\nBBRR\nRRBB\n")
    titled = pygrid("show", OTHER_LINK, "--title", "Friday", "--json").json["link"]
    link = pygrid("pack", boards, titled, "--title", "Week 1").out.strip()
    listed = [json.loads(line) for line in pygrid("show", link, "--all", "--json").out.splitlines()]
    assert [(each["board"][0], each.get("title"), each["pack"]) for each in listed] == [
        ("RRGG", None, "Week 1"),
        ("BBRR", None, "Week 1"),
        ("GGBB", "Friday", "Week 1"),
    ]
    assert "--all" in pygrid("show", link).err
    assert "in '-': " in pygrid("pack", boards, "-", stdin="RG\nR").err
