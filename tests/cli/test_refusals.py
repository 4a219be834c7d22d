"""Bad input makes the command print one plain line and exit with status 2."""

import shlex

import pytest

HUGE = "9" * 5000
ESCAPE = "\x1b]0;title\x07\x1b[31m\u202e[bold]"

REFUSALS = {
    "": "required: COMMAND",
    "dance": "invalid choice",
    "show": "put a link in quotes",
    "show - --js": "unrecognized arguments",
    "solve blockparty board.txt": "name the game with --game blockparty",
    "show missing.txt": "can't read 'missing.txt': No such file",
    "show ''": "can't read ''",
    "show .": "Is a directory",
    "judge samegame missing.in": "can't read 'missing.in'",
    "judge chess": "there is no judge",
    "show '#100x'": "cut short",
    f"show '#1{'a' * 40_000}'": "16,384 characters",
    "show 5x5c3s2#12345": "only a seed",
    "show - --game chess": "invalid choice",
    "show - --rules fast": "samegame has no rules 'fast'",
    "show - --swaps 2": "has no swaps, so",
    "show - --game blockparty --swaps -1": "from 0 to 2000",
    "show - --game blockparty --swaps 99999999999999999999": "from 0 to 2000",
    f"show - --game blockparty --swaps {HUGE}": "too many digits",
    "show - --game blockparty --format tatham": "holds a samegame board",
    "show - --moves '[[1, 1]'": "isn't closed",
    "show - --moves '{a: 1}'": "expected one list of moves",
    "show - --moves '[[1, 1], 1]'": "move 2: a samegame move is",
    "show - --moves '2 1 then 2 2'": "a line is one samegame move",
    "show - board.txt": "give --all",
    "solve - - --all": "only once",
    "check samegame --seed a --tests b -- c": "not allowed with",
    "show - --moves '[[1.0, true]]'": "whole numbers",
    "show - --moves '[[NaN, 1]]'": "whole numbers",
    "show - --moves '[[1, 1], [1, 1]]'": "move 2: the tile at (1, 1) touches none",
    "show - --moves '[[0, -1]]'": "off the board",
    f"show - --moves '[[1, {'9' * 40}]]'": "off the board",
    f"show - --moves '[[1, {HUGE}]]'": "whole numbers",
    f"show - --moves {'[' * 50_000}{']' * 50_000}": "nested too deeply",
    **{f"solve - --seconds={bad}": "seconds is above 0" for bad in ("nan", "inf", "-1", "0", "1e300")},
    "solve - --work 0": "work is above 0",
    "solve - --goal win": "invalid choice",
    "solve - --seconds soon": "invalid float",
    **{f"solve - --jobs {bad}": "jobs is from 1 to 256" for bad in ("0", "-3", "1000000")},
    "new samegame --size 33x1": "from 1x1 to 32x32",
    "new samegame --size 999999999999x999999999999": "from 1x1 to 32x32",
    "new samegame --size=-5x5": "from 1x1 to 32x32",
    "new samegame --size big": "such as 15x10",
    "new samegame --colors 0": "1 to 9 colours",
    "new samegame --colors 2.5": "whole number",
    "new samegame --size 1x1": "",
    "new samegame --size 2x2 --colors 9": "",
    "new blockparty --size 1x3": "",
    "new blockparty --swaps 0": "",
    "new blockparty --preset mini": "the preset mini is for samegame",
    "new party --preset match3 --size 8x8": "use the rules neighbors,must-chain,chain3,lines",
    "new party --preset match3 --rules chain4": "only one of the rules",
    "new samegame --rules continuous --size 2x2 --colors 4": "that has a move",
    "new samegame --preset huge": "choose from mini",
    "new party --level 1": "only samegame and blockparty",
    "new blockparty --level 0": "choose a level from 1 to",
    "new blockparty --grade 99": "the grades are 1 to",
    **{
        f"new party --daily {bad}": "isn't a date" for bad in ("2026-02-30", "0000-01-01", "20260131", "soon")
    },
    "new samegame --daily 2026-01-31 --colors 0": "takes no 'colors'",
    "new samegame --daily 2026-01-31 --seed a": "not allowed with",
}


def assert_refused(result, message):
    assert (result.status, result.out) == (2, "")
    line = result.err.removesuffix("\n")
    assert line.startswith("pygrid: ")
    assert message in line
    assert line.isprintable()
    assert len(line) < 1000


@pytest.mark.parametrize(("command", "message"), REFUSALS.items(), ids=[command[:50] for command in REFUSALS])
def test_bad_arguments(pygrid, command, message):
    assert_refused(pygrid(*shlex.split(command), stdin="RRG"), message)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "empty"), (b"RG\nR", "line 2"), (bytes(range(256)), "isn't plain text")],
    ids=["empty", "ragged", "junk"],
)
@pytest.mark.parametrize("command", ["show", "solve"])
def test_bad_boards(pygrid, command, content, message):
    assert_refused(pygrid(command, "-", stdin=content), message)


@pytest.mark.parametrize(
    "command", ["{}", "show {}", "show - {}", "show - --rules {}", "new samegame --preset {}", "judge {}"]
)
@pytest.mark.parametrize(
    "text", [ESCAPE, "a\nb", "\udcff", "x" * 5000], ids=["escape", "lines", "bytes", "long"]
)
def test_arguments_are_escaped_in_error_messages(pygrid, command, text):
    assert_refused(pygrid(*(word.format(text) for word in command.split()), stdin="RRG"), "")
