"""Tests of tools/declarations.py. The TypeScript compiler checks the declarations that it generates."""

import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, NotRequired, Required, TypedDict

import pytest

from pygrid.session.jobs import Report
from tools.declarations import declarations
from tools.toolchain import NODE_MODULES, ROOT, BuildError, node, run
from tools.web_bundle import PACKAGES


class Place(NamedTuple):
    row: int
    column: int


class Titled(TypedDict):
    title: str


class Leaf(Titled, total=False):
    kind: Required[Literal["leaf"]]
    place: Place


class Branch(Titled):
    kind: Literal["branch"]
    children: "list[Leaf | Branch]"
    note: "NotRequired[str | None]"


async def grow(
    seed: Leaf, pair: tuple[int, str], report: Report[Place], rest: tuple[float, ...] = ()
) -> Leaf | Branch: ...
async def rest(names: Mapping[str, Sequence[bool]], anything: object, unchecked: Any) -> None: ...
def count() -> dict[str, int]: ...


EXPECTED = """
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Grow = { seed: Leaf; pair: [number, string]; rest?: number[] };
type Rest = { names: { [name: string]: boolean[] }; anything: unknown; unchecked: any };
export const checks: [
  Same<Place, [number, number]>,
  Same<Leaf, { title: string; kind: "leaf"; place?: Place }>,
  Same<Branch, { title: string; kind: "branch"; children: (Leaf | Branch)[]; note?: string | null }>,
  Same<Operations["a.grow"], { request: Grow; update: Place; result: Leaf | Branch }>,
  Same<Operations["a.rest"], { request: Rest; update: never; result: null }>,
  Same<Operations["a.count"]["result"], { [name: string]: number }>,
  Same<Leaf, Branch>,
] = [true, true, true, true, true, true, false];
"""


def tsc(folder, *arguments):
    run(node(), NODE_MODULES / "typescript/bin/tsc", *arguments, cwd=folder)


def test_each_annotation_becomes_the_type_of_its_json(tmp_path):
    module = declarations({"a.grow": grow, "a.rest": rest, "a.count": count})
    (tmp_path / "api.ts").write_text(module + EXPECTED)
    tsc(tmp_path, "--strict", "--noEmit", "api.ts")


def test_an_operation_that_cannot_be_declared_is_named_in_the_error():
    def unwritable() -> set[int]: ...
    def unannotated(seed) -> None: ...
    def namesake(first: Titled) -> TypedDict("Titled", {}): ...

    for function, cause in (
        (unwritable, "no form in JSON"),
        (unannotated, "seed"),
        (namesake, "called Titled"),
    ):
        with pytest.raises(BuildError, match=rf"a\.b .*{cause}"):
            declarations({"a.b": function})


@pytest.mark.parametrize("field", ["effort", "frames"], ids=["request", "reply"])
def test_renaming_a_field_in_python_fails_the_type_check(tmp_path, field):
    for folder in "pygrid", "tools", "web", *(f"node_modules/{name}" for name in PACKAGES):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "tsconfig.json", tmp_path)

    def check_types():
        run(sys.executable, "-m", "tools.declarations", cwd=tmp_path)
        tsc(tmp_path)

    check_types()
    source = tmp_path / "pygrid/workshop/editor.py"
    source.write_bytes(re.sub(rf"(?<![.\w]){field}(?=: )".encode(), b"renamed", source.read_bytes()))
    with pytest.raises(BuildError, match=rf"web/workshop/.*error TS.*'{field}'"):
        check_types()
