"""The reader's entry point. Each function in FORMATS reads one format, and returns [] for any other."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, dropwhile, groupby, islice, pairwise, takewhile
from operator import xor

from pygrid.board import EMPTY, SYMBOLS
from pygrid.errors import MalformedError, UnclearError
from pygrid.formats.boards import MAX_BOARDS, check_board_count, puzzle_from, records_in
from pygrid.formats.embedded import embedded_records
from pygrid.formats.grids import grids_in
from pygrid.formats.lines import Line, Source, read_whole
from pygrid.formats.lists import STARTS_LIST, is_bare_row, listed_grids, lists_in
from pygrid.formats.rows import BoardRow, rows_in
from pygrid.formats.settings import SETTINGS_LINE
from pygrid.formats.settings import Options as Options  # noqa: PLC0414 (callers need both)
from pygrid.formats.tatham import read_save
from pygrid.games import default_rules
from pygrid.games.record import Record
from pygrid.tiles import COLORS
from pygrid.words import N_, _, ngettext


def read_source(source: Source, options: Options = Options()) -> Record:  # noqa: B008 (it is frozen)
    """Return the one record in `source`. Its moves are checked when it is replayed."""
    record, *others = read_set(source, options)
    if others:
        cause = ngettext("this looks like {count} board", "this looks like {count} boards", len(others) + 1)
        raise UnclearError(
            cause, "all", "read_all reads a set; if it is one board, leave no gap or words in it"
        )
    return record


def read_set(source: Source, options: Options = Options()) -> list[Record]:  # noqa: B008
    """Return every record in `source`. A line of settings applies to the boards under it."""
    if options.empty is not None and not re.fullmatch(r"\S|-?[0-9]+", options.empty):
        raise MalformedError("the mark of an empty cell is one character, or a number such as -1")
    lines, records, current = read_whole(source), list[Record](), options
    if len(fences := list(filter(_is_fence, lines))) % 2:
        raise fences[-1].error(_("this code block isn't closed on a line of its own: it may be cut short"))
    code = set(_code_in(lines) if fences else ())
    settings = {  # In a code block, `GAME=R` is a row.
        line
        for line in lines
        if SETTINGS_LINE.match(line.text) and not (line in code and line.text.isupper())
    }
    for is_settings, (*section,) in groupby(lines, settings.__contains__):
        if is_settings:
            current = options.with_settings(section)
        else:
            records += next(filter(None, (read(section, current) for read in FORMATS)), [])
            check_board_count(len(records))
    if lines and lines[-1] in settings:
        raise lines[-1].error(_("put a board after this line of settings, or move the line above its board"))
    if not records:
        raise MalformedError(_("there is no board here: the input is empty, or only words"))
    return records


def _read_tatham_save(lines: Sequence[Line], options: Options) -> list[Record]:
    rest = dropwhile(lambda line: not line.text.lstrip().startswith("SAVEFILE:"), lines)
    saved = list(takewhile(lambda line: not _is_fence(line), rest))
    return [options.check_record(read_save(saved), "Tatham save")] if saved else []


def _read_svg(lines: Sequence[Line], options: Options) -> list[Record]:
    """Read pygrid's own SVG, which has the rows as its description and any rules as its metadata."""
    if not lines[0].text.lstrip().startswith(("<svg", "<?xml")):
        return []
    parts = dict(re.findall(r"<(desc|metadata)>([^<]*)</\1>", _join_lines(lines)))
    if "desc" not in parts:
        raise MalformedError(
            _("this picture can't be read as a board: only SVG pictures that pygrid saved can be read")
        )
    text = parts["desc"].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    needs_shapes = "\n\n" in text and not options.fallback.has_shapes
    fallback = default_rules(has_shapes=True) if needs_shapes else options.fallback
    options, rules = options._replace(fallback=fallback, empty=EMPTY), read_whole(parts.get("metadata", ""))
    if rules and not SETTINGS_LINE.match(rules[0].text):
        return _read_links_and_ids(rules, options)
    return _read_text(read_whole(f"```\n{text}\n```"), options.with_settings(rules) if rules else options)


def _read_links_and_ids(lines: Sequence[Line], options: Options) -> list[Record]:
    return [options.check_record(record, kind) for record, kind in embedded_records(lines)]


def _read_samegame_contest(lines: Sequence[Line], options: Options) -> list[Record]:
    """Read whatever the judge accepts, since its games needn't have gaps between them."""
    if lines[0].text.strip().isdigit():
        from pygrid.judge.samegame import cases

        with suppress(MalformedError):
            return _contest_records(cases(_join_lines(lines)), lines[0], options)
    return []


def _read_blockparty_contest(lines: Sequence[Line], options: Options) -> list[Record]:
    """Read the Block Party contest's input, in which every character is a tile.

    If the closing `0 0` is missing and the text seems to mark empty cells, it is left to `_read_text`.
    """
    if not re.fullmatch(r"\d+\s+\d+\n\S+", "\n".join(line.text.strip() for line in lines[:2])):
        return []
    from pygrid.judge.blockparty import cases_to_the_end

    cases, rest = cases_to_the_end(_join_lines(lines)), [line.text.split() for line in lines[1:]]
    if ["0", "0"] in rest:
        game = options.game or (None if options.fallback.has_shapes else "blockparty")
        return _contest_records(cases, lines[0], options._replace(game=game))
    tiles = "".join(words[0] for words in rest if len(words) == 1)
    if options.rules.has_shapes and not options.empty and not re.search('[-._0,;|"⬛⬜]', tiles):
        with suppress(MalformedError):
            return _contest_records(cases, lines[0], options)
    return []


def _read_lists(lines: Sequence[Line], options: Options) -> list[Record]:
    """Read lists, unless a row comes first. CodinGame saves a test as an object whose `testIn` is text."""
    above = list(takewhile(lambda line: not STARTS_LIST.match(line.text), lines))
    if len(above) == len(lines) or any(map(is_bare_row, above)):
        return []
    values = list(islice(lists_in(lines[len(above) :]), 2 * MAX_BOARDS + 2))
    match values:
        case [(_line, {"testIn": str(text)})]:
            return _read_text(read_whole(text), options)
    return records_in(listed_grids(values, options.empty), options.rules, options.empty, is_code=True)


def _read_text(lines: Sequence[Line], options: Options) -> list[Record]:
    """Read rows of cells. If there are code blocks, everything outside them is left out."""
    code = _code_in(lines) if sum(map(_is_fence, lines)) > 1 else []
    rows = [row for row in rows_in(code or lines, options.empty) if row.text]
    grids = grids_in(rows, is_code=bool(code), has_shapes=options.rules.has_shapes)
    return records_in(grids, options.rules, options.empty, is_code=bool(code))


FORMATS = (
    _read_tatham_save,
    _read_svg,
    _read_links_and_ids,
    _read_samegame_contest,
    _read_blockparty_contest,
    _read_lists,
    _read_text,
)


def _is_fence(line: Line) -> bool:
    """Return whether the line opens or closes a Markdown code block."""
    return line.text.count("```") == 1 and line.text.lstrip().startswith("```")


def _code_in(lines: Sequence[Line]) -> list[Line]:
    """Return the lines of the code blocks, each with its opening fence."""
    return [
        line for line, is_open in zip(lines, accumulate(map(_is_fence, lines), xor), strict=True) if is_open
    ]


def _join_lines(lines: Sequence[Line]) -> str:
    """Join the lines into one text, with blank lines added so that each line keeps its number."""
    spaced = pairwise([Line(1, ""), *lines])
    return "".join("\n" * (line.number - above.number) + line.text for above, line in spaced)


def _contest_records(cases: Iterable[list[str]], line: Line, options: Options) -> list[Record]:
    """Return a record for each contest case.

    The contests tell `b` from `B`, but a board has no small letters. Any symbol that a board can't hold is
    replaced by the letter of an unused colour.
    """
    records = []
    for case in islice(cases, MAX_BOARDS + 1):
        used, names = sorted(set().union(*case)), dict[str, str]()
        if len(used) > len(COLORS):
            cause = N_("a board has at most {most} colours, and a case here has {count}")
            raise line.error(_(cause, most=len(COLORS), count=len(used)))
        free = (letter for letter in COLORS if letter not in map(str.upper, used))
        for symbol in used:
            names[symbol] = symbol.upper() if symbol.upper() in {*SYMBOLS} - {*names.values()} else next(free)
        rows = [
            BoardRow(line, [names[symbol] for symbol in row], number=at) for at, row in enumerate(case, 1)
        ]
        records.append(Record(puzzle_from(options.rules, rows)))
    return records
