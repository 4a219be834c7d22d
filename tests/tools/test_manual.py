"""The manual's links lead somewhere, and its example of adding a rule works."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.toolchain import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        assert target.is_file()
        assert not anchor or anchor in anchors_in(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\((docs/.*?\.md)\)", prose_of(ROOT / "README.md"))
    assert {ROOT / path for path in listed} == set(PAGES[2:])


def test_the_example_of_adding_a_rule_works(tmp_path):
    for folder in "pygrid", "tests":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    env = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": "",
    }

    def output_of(command, text=""):
        done = subprocess.run(
            command,
            input=text,
            shell=True,
            cwd=tmp_path,
            env=env,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    page = (ROOT / "docs/developing/adding-a-rule.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?s)```(\w+)\n(.*?)```", page)
    assert [kind for kind, _text in blocks] == ["diff", "console", "diff", "diff", "sh"]
    for kind, text in blocks:
        if kind == "diff":
            output_of("git apply --unidiff-zero", text)
        elif kind == "console":
            command, expected = text.removeprefix("$ ").split("\n", 1)
            assert output_of(command) == expected
        else:
            assert " passed" in output_of(text)
