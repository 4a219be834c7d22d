"""Fuzz one of the readers with atheris. It isn't part of the checks, and needs `pip install atheris`.

    python -m tools.fuzz boards -max_total_time=600

Options go to libFuzzer. A reader may refuse its input with a PygridError. Any other exception is a
failure, and so is an input that takes seconds or that changes when it is written and read again. A failing
input is saved in a temporary folder. To reproduce the failure, give that file in place of the options.
"""

import json
import sys
import tempfile
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, get_args

import atheris

with atheris.instrument_imports(include=["pygrid"]):
    from pygrid import api
    from pygrid.errors import PygridError
    from pygrid.formats.digits import from_base62, to_base62
    from pygrid.formats.link import read_link, read_link_or_pack, seal, write_pack
    from pygrid.formats.moves import Notation, read_moves
    from pygrid.formats.source import Options, read_source
    from pygrid.formats.writers import write_svg
    from pygrid.games import GAMES
    from pygrid.games.record import Pack
    from pygrid.judge import PROBLEMS, judge
    from pygrid.page.blocks import SheetName
    from pygrid.play import Game
    from tests.formats.round_trip import check_refused_or_survives

    api_client = import_module(
        "tests.api_client"
    )  # Imported by name, so that mypy skips this untyped module.
    operations = api.all_operations()

LIMITS = ["-timeout=20", "-rss_limit_mb=1024", "-max_len=2048"]
SLICES_OF_A_JOB = 6


class Target(NamedTuple):
    """A function that checks one input, and the inputs that the fuzzer starts from."""

    check: Callable[[bytes], None]
    seeds: list[bytes]


def sample_game(text: str, game: str) -> Game:
    """Return a game of this board after up to three moves."""
    started = Game.from_record(read_source(text, Options(game)))
    while len(started.moves) < 3 and not started.is_over():
        started.play(next(started.legal_moves()))
    return started


SAMPLES = [sample_game("R..G\nRGGB\nRBGB", "samegame")]
SAMPLES += [sample_game("RRGR\nGGRB\n\nOSOS\nSSOS", game) for game in ("blockparty", "party")]
SAMPLES[0].title, SAMPLES[1].name = "<b>שלום", "\x1b[2J"
LINKS = [link for game in SAMPLES for link in (game.link(), game.challenge())]
BOARDS = [
    "R..G\nRGGB\nRBGB\n",
    "My board\n```\nrrgr\nggrg\n\nosos\nssos\n```\n",
    '"1",,2\r\n1,3,2\r\n,,\r\n',
    "rules: tatham\nLEVEL 3, 2024-01-05\nRGGB\nRR*B\n----\nScore: 12\n",
    "XXXX\nX12X\nX21X\nXXXX\n\n,0,1\n0,R,G\n1,G,G\n\n1 2  1 1\n",
    "Puzzle 1\n\n🟥\t🟩\n⬛\t⬜\n",
    "https://example.com/#3x2c3s1:1,0,2,3,3,2",
    *LINKS,
]
SETS = [
    "2\n3 2 3\n1 2 -1\n0 2 2\n\nProblem 2\n1 1\n2 2\nScore: 0\n",
    "# game=blockparty rules=chain3 swaps=2 empty=0\nR0\nGB\n\nO0\nSS\n# game=samegame\n-R\nRG\n",
    "| 1 | 2 |\n|---|---|\n| R | |\n| G | B |\n",
    "3 2\nAab\nAA.\n1 1\nA\n0 0\n",
    f"2c3s2:1,2,2,1\n{LINKS[0]}\n",
    "<svg><desc>R&lt;\nRR</desc></svg>",
    "<svg><desc>RG\n\nOS</desc>\n<metadata># game=blockparty swaps=2</metadata></svg>",
]
LISTS = ['[["RG", "GG"], ["R.", "RB"]]', "b = [  # top\n (1, None),\n (0, 2.0),\n]\n", "[1, -1]\n[1, 2]"]
LISTS += ["array([[1. 2.]\n [1. 1.]])", "int[][] b = {{1,2},{1,1}};", "[1 2;1 1]", '{"testIn": "1 2\\n1 1"}']
SAVE = (
    "SAVEFILE:1:S\nGAME    :9:Same Game\nCPARAMS :7:3x2c3s1\nDESC    :11:1,2,2,1,3,3\nNSTATES :1:4\n"
    "STATEPOS:1:4\nMOVE    :4:M0,3\nRESTART :1:1\nMOVE    :4:M1,2\n"
)
MOVES = ["2\n0 0 go\n(1, 1)\n", "Moves:\n1 1 2 2\n", '{"moves": [[1, 1]]}', "m = [[(1, 1), (2, 3)]]"]
MOVES.append("Game 1:\n\nMove 1 at (1,1): removed 3 balls\nMove 2 at (1,2):\n")
PACK = write_pack(Pack("Week 1", tuple(game.puzzle for game in SAMPLES)))
JUDGE_FILES = ["1\n" + "RRGBBGRGBBGGRRB\n" * 10, "3 2\nAAb\nAA.\n1 1\nA\n0 0\n"]
JUDGE_FILES.append("2\n\n" + 2 * JUDGE_FILES[0])
TAB = api_client.Tab().open(LINKS[1]).play_out().open(LINKS[2])
BACKUP = TAB.export(settings={"theme": "dark"})
VERSION_1_BACKUP = f"pygrid backup 1\n2026-01-31 {LINKS[0]}\nend\n"
VERSION_1_SAVE = {"game": {"link": LINKS[0], "played": 1}, "past": [{"slot": "a"}], "summary": {"time": 1}}

OPERATIONS = [
    (name, operation)
    for name, operation in operations.items()
    if name not in ("sheets.boot_data", "language.use")  # Their input comes only from the build.
]
TYPICAL_VALUES: dict[str, list[Any]] = {
    **dict.fromkeys(("link", "address"), LINKS),
    **{name: list(GAMES) for name in ("game", "key", "name")},
    "move": [[1, 1], [[1, 1], [2, 3]]],
    "cells": [[[1, 1], [2, 2]]],
    "color": ["R"],
    "shape": ["S"],
    **{name: ["2026-01-31", "0001-01-01", "9999-12-31"] for name in ("today", "detail")},
    "tab": [TAB.state],
    "attempt": [TAB.attempt],
    "action": [
        *({"do": do} for do in ("undo", "redo", "restart", "refresh")),
        {"do": "move", "move": [1, 1]},
        {"do": "open", "address": LINKS[3]},
        {"do": "deal", "request": {"mode": "samegame/custom", "width": 2, "height": 2}},
    ],
    "context": [
        {"today": "2026-01-31", "now": 1, "elapsed": 0, "id": "a", "seed": "s", "portrait": True, "name": ""}
    ],
    "sheet": list(get_args(SheetName)),
    "texts": [{"game:a": json.dumps({"version": 1, "value": VERSION_1_SAVE})}],
    "preferences": [{}],
    "data": [b64encode(text.encode()).decode() for text in (*BOARDS, *JUDGE_FILES, BACKUP)],
    "draft": [
        {"colors": ["R.", "RG"], "shapes": ["O.", "SO"], "game": game, "variants": [], "swaps": None}
        for game in GAMES
    ],
    "changes": [{"width": 3, "height": 1}, {"game": "blockparty", "swaps": 2, "variants": []}],
}
ODD_VALUES: list[object] = [
    None,
    True,
    -1,
    0,
    33,
    2**70,
    0.5,
    float("nan"),
    "",
    "\ud800",
    [],
    {},
    [[]],
    [""],
    [".", "R"],
]


def check_board(data: bytes) -> None:
    """Check that the bytes are refused as a board of each game, or survive being written and read again."""
    for game in GAMES:
        check_refused_or_survives(data, game)


def check_moves(data: bytes) -> None:
    """Read the bytes as moves in each notation, and play them in each sample game."""
    for game in SAMPLES:
        for cells in get_args(Notation):
            with suppress(PygridError):
                game.after(0).play_all(read_moves(data, game.rules, cells))


def check_link(data: bytes) -> None:
    """Check the bytes as a link, and as the body of a link with a valid checksum.

    The second form is needed because a fuzzer can't guess a checksum.
    """
    body = to_base62(int.from_bytes(data, "little"))
    for text in data.decode(errors="replace"), seal(body), seal(body, "2"):
        try:
            decoded = read_link_or_pack(text)
            if isinstance(decoded, Pack):
                assert read_link_or_pack(write_pack(decoded)) == decoded
                continue
            game = Game.from_record(decoded)
        except PygridError:
            continue
        assert (read_link(game.link()), read_link(game.link()).puzzle.title) == (decoded, game.title)
        write_svg(game.board, title=game.title).encode()


def body_of(link: str) -> bytes:
    """Return the bytes of a link without its prefix and checksum."""
    body = from_base62(link[5:-6])
    return body.to_bytes(body.bit_length() // 8 + 1, "little")


def check_judges(data: bytes) -> None:
    """Check that each judge refuses the bytes or answers in ASCII."""
    for problem in PROBLEMS:
        with suppress(PygridError):
            "".join(judge(problem, data)).encode("ascii")


def check_backup(data: bytes) -> None:
    """Import the bytes as a backup. If that works, check that the games can be exported and shown."""
    tab, other = api_client.Tab(), api_client.Tab()
    try:
        tab.ask("storage.import_backup", data=b64encode(data).decode(), preferences={})
    except PygridError:
        return
    other.import_backup(tab.export())
    assert other.export() == tab.export()
    for sheet in "play", "unfinished", "finished", "statistics":
        tab.sheet(sheet)


def ask(request: dict[str, object]) -> None:
    """Send a request, and let any job that it starts run for a while."""
    reply, store = json.loads(api.handle(json.dumps(request))), api_client.Store()
    store.rows = dict(TAB.store.rows)
    for _ in range(SLICES_OF_A_JOB):
        if "job" in reply:
            answer = store.answer(reply["question"], {}) if "question" in reply else None
            reply = json.loads(api.handle(json.dumps({"op": "work", "job": reply["job"], "answer": answer})))
    if "job" in reply:
        api.handle(json.dumps({"op": "cancel", "job": reply["job"]}))


def check_request(data: bytes) -> None:
    """Send the bytes as a request. Then use them as the choices that build a nearly valid request."""
    json.loads(api.handle(data.decode(errors="replace")))
    choices = atheris.FuzzedDataProvider(data)
    name, operation = choices.PickValueInList(OPERATIONS)
    parameters = [
        parameter for parameter in operation.__annotations__ if parameter not in ("return", "report")
    ]
    arguments = {name: value_for(name, choices) for name in parameters if choices.ConsumeIntInRange(0, 3) < 3}
    ask({"op": name, **arguments})


def value_for(name: str, choices: Any, depth: int = 0) -> object:
    """Return a typical value for this parameter, such a value with a part changed, or any value."""
    typical = choices.PickValueInList(TYPICAL_VALUES.get(name, [0, 1, 2, ""]))
    match choices.ConsumeIntInRange(0, 5 if depth < 3 else 2):
        case 1:
            return choices.PickValueInList(ODD_VALUES)
        case 2:
            return choices.ConsumeUnicode(12)
        case 3 if isinstance(typical, dict) and typical:
            key = choices.PickValueInList(list(typical))
            return typical | {key: value_for(key, choices, depth + 1)}
        case 3 if name == "data":
            return b64encode(choices.ConsumeBytes(200)).decode()
        case 4:
            return [value_for(name, choices, depth + 1) for _ in range(choices.ConsumeIntInRange(0, 3))]
    return typical


TARGETS = {
    "boards": Target(check_board, [*map(str.encode, BOARDS), BOARDS[0].encode("utf-16")]),
    "sets": Target(check_board, [*map(str.encode, SETS)]),
    "lists": Target(check_board, [*map(str.encode, LISTS)]),
    "saves": Target(check_board, [SAVE.encode()]),
    "moves": Target(check_moves, [*map(str.encode, MOVES)]),
    "links": Target(check_link, [*map(str.encode, LINKS), *map(body_of, [*LINKS, PACK])]),
    "judges": Target(check_judges, [*map(str.encode, JUDGE_FILES)]),
    "backups": Target(
        check_backup,
        [VERSION_1_BACKUP.encode(), BACKUP.encode(), BACKUP.replace(" #", ",#").encode("utf-16")],
    ),
    "requests": Target(check_request, [b'{"op": "work", "job": 1}', bytes(range(64))]),
}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nThe readers are {', '.join(TARGETS)}.")
    program, name, *options = sys.argv
    check, seeds = TARGETS[name]
    folder = Path(tempfile.gettempdir(), f"pygrid-fuzz-{name}")
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed{number}").write_bytes(seed)
    inputs = [str(corpus)] if all(option.startswith("-") for option in options) else []
    atheris.Setup([program, *LIMITS, f"-artifact_prefix={folder}/", *options, *inputs], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
