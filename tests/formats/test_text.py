"""Text boards as people really save them."""

import io

import pytest

from pygrid.board import Board
from pygrid.errors import MalformedError
from pygrid.formats.lines import MAX_SOURCE
from pygrid.formats.source import Options, read_source

COLORS = ["R..GB.", "RG.GBY", "YGRBBR", "YYRGRB"]
SHAPES = ["O..ST.", "SO.STO", "OOTSST", "TSOOST"]
SQUARES = str.maketrans("RGBY", "🟥🟩🟦🟨")


def for_each_row(change):
    """Return a function that writes rows as text, applying `change` to each row that isn't blank."""
    return lambda rows: "".join(change(row) + "\n" if row else "\n" for row in rows)


plain = for_each_row(str)


def sheet(delimiter, cell="{}"):
    """Return a function that writes rows as a spreadsheet does. A blank line becomes a row of empty cells."""
    return lambda rows: "".join(
        delimiter.join(cell.format(tile.strip(".")) for tile in row or "." * 6) + "\r\n" for row in rows
    )


SPELLINGS = {
    "crlf": lambda rows: "\r\n".join(rows) + "\r\n",
    "cr": lambda rows: "\r".join(rows) + "\r",
    "bom": lambda rows: plain(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: plain(rows).encode("utf-16"),
    "utf-16 unmarked": lambda rows: plain(rows).encode("utf-16-be"),
    "stream": lambda rows: io.BytesIO(plain(rows).encode()),
    "no last newline": "\n".join,
    "ctrl-z": lambda rows: plain(rows) + "\x1a",
    "indented": for_each_row("    {}".format),
    "indented by a tab": for_each_row("\t{}".format),
    "unevenly indented": lambda rows: "\n".join(" " * n + row for n, row in enumerate(rows)),
    "trailing spaces": for_each_row("{}  ".format),
    "trailing tabs": for_each_row("{}\t\t".format),
    "no-break spaces": for_each_row("\xa0{}\xa0".format),
    "double-spaced": "\n\n".join,
    "blank lines around": lambda rows: "\n \n" + plain(rows) + "\n\t\n\n",
    "lower case": for_each_row(str.lower),
    "spaces": for_each_row(" ".join),
    "wide spaces": for_each_row(" \xa0 ".join),
    "html line breaks": for_each_row("{}<br>".format),
    "commas": for_each_row(",".join),
    "commas and spaces": for_each_row(", ".join),
    "closing commas": for_each_row(lambda row: ",".join(row) + ","),
    "semicolons": for_each_row(";".join),
    "tabs": for_each_row("\t".join),
    "tabs, indented": for_each_row(lambda row: "\t" + "\t".join(row)),
    "spreadsheet copy": sheet("\t"),
    "csv": sheet(","),
    "csv, quoted": sheet(";", '"{}"'),
    "csv, with its separator named": lambda rows: "sep=;\n" + sheet(";")(rows),
    "csv, with margins": lambda rows: (
        ",,,\nMy board,,,\n" + for_each_row(lambda row: f",{','.join(row)},,")(rows)
    ),
    "csv, a row to a cell": for_each_row('"{}",,'.format),
    "table": for_each_row(lambda row: f"| {' | '.join(row)} |"),
    "dashes for gaps": for_each_row(lambda row: row.replace(".", "-")),
    "-1 for gaps": for_each_row(lambda row: " ".join(row).replace(".", "-1")),
    "size above": lambda rows: "6 4\n" + plain(rows),
    "size and colours apart": lambda rows: "4x6, 4\n\n" + plain(rows),
    "notes below": lambda rows: plain(rows) + "Score: 12\n\nGood luck with it\n",
    "windows-1252": lambda rows: (
        b"R\xe4tsel \x96 \x93eins\x94\n" + for_each_row("\xa0{}".format)(rows).encode("latin-1")
    ),
    "fence": lambda rows: f"```\n{plain(rows)}```\n",
    "fence in a message": lambda rows: f"Try this one!\n```text\n{plain(rows)}```\nGood luck",
    "python string": lambda rows: f'board = """\n{plain(rows)}"""\n',
    "tilde fence": lambda rows: f"~~~\n{plain(rows)}~~~\n",
    "emoji": for_each_row(lambda row: row.translate(SQUARES)),
    "emoji, spaced": for_each_row(lambda row: "\ufe0f ".join(row).translate(SQUARES)),
}
TITLES = [
    "My board",
    "Board",
    "Puzzle #12",
    "seed=42",
    "#puzzle",
    "# Level 3",
    "# B",
    "RGB:",
    "15x10: easy",
    "// from Monday",
    "Rätsel für Jörg",
    "谜题",
    "Puzzle\n",
    "Puzzle 1",
    "Level 3",
    "LEVEL 3",
    "2024-01-05",
    "Board 1:",
    "Weekly\n------\n",
    "My board\n========",
    "My board\n---",
    "Weekly puzzle\nEasy\n",
    "From https://example.com/boards#monday",
    "Monday, week 3",
    "Copy",
    "my board",
    "Exported 2024-01-05 12:30",
    "Rules: pop the groups",
    "[1]",
]


def board_in(source, game=None):
    return read_source(source, Options(game)).puzzle.board


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_gives_the_clean_board(spell):
    assert board_in(spell(COLORS)) == Board.from_rows(COLORS)
    assert board_in(spell(COLORS), "blockparty") == Board.from_rows(COLORS)
    assert board_in(spell([*COLORS, "", *SHAPES]), "blockparty") == Board.from_rows(COLORS, SHAPES)


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_left_out(title):
    assert board_in(f"{title}\n{plain(COLORS)}") == Board.from_rows(COLORS)
    assert board_in(f"{title}\n{plain([*COLORS, '', *SHAPES])}", "party") == Board.from_rows(COLORS, SHAPES)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("title", ["SAMEGAME", "PUZZLE 3", "RGGB 3", "12/05/2024", "v1.2", "draft"])
def test_a_title_that_may_be_a_row_needs_a_colon(title, gap):
    with pytest.raises(MalformedError, match=r"line 1: .* end it with a colon"):
        board_in(f"{title}{gap}{plain(COLORS)}")
    assert board_in(f"{title}:{gap}{plain(COLORS)}") == Board.from_rows(COLORS)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0110\n2012", ["0110", "2012"]),
        ("Level 1\n12\n21", ["12", "21"]),
        ("R", ["R"]),
        ("RRGB", ["RRGB"]),
        ("R,R,G", ["RRG"]),
        ("My row\nRRG", ["RRG"]),
        ("R\nG\nG", ["R", "G", "G"]),
        ("R,\n\nG,\n\nG,", ["R", "G", "G"]),
        ("My column\nR\nG", ["R", "G"]),
        ("RRG\n\nGBB", ["RRG", "GBB"]),
        ("Rgb\nrGb", ["RGB", "RGB"]),
        ("RGB\nRGB\nThanks", ["RGB", "RGB"]),
        ("1,\n2,1\n3,1\n3,2", ["1.", "21", "31", "32"]),
        ("1.0,-1.0\n2.0,1.0", ["1.", "21"]),
        ("1.000e+00 2.000e+00\n2.000e+00 2.000e+00", ["12", "22"]),
        ("[[1.0, 2.0], [2.0, 2.0]]", ["12", "22"]),
        ("1 2 1\n1 1 2\n2 2 1\nScore: 3", ["121", "112", "221"]),
        ("My board\nR G\nG G", ["RG", "GG"]),
        ("My board\nrggb\nrrgb", ["RGGB", "RRGB"]),
        ("3 4\n3 3 3\n3 1 2\n2 3 3\n2 1 3", ["333", "312", "233", "213"]),
        ("0.\n12", ["0.", "12"]),
        ("# empty=0\n00\n12", ["..", "12"]),
        ("3x3\n122\n132\n331", ["122", "132", "331"]),
        ("3 3 3\n\n1 2 2\n1 3 2\n3 3 1", ["122", "132", "331"]),
        ("2x2\nR G\nG G", ["RG", "GG"]),
        ("```\n2 2\n1 2\n2 1\n```", ["22", "12", "21"]),
        ("| R | G |\n|:-:|:-:|\n| B | G |", ["RG", "BG"]),
        ("| 1 | 2 | 3 |\n|---|---|---|\n| 2 | 1 | 3 |\n| 2 | 3 | 3 |", ["213", "233"]),
        ("+---+\n|RGB|\n|RGG|\n+---+", ["RGB", "RGG"]),
        ("[[null, 1], [0, 1]]", [".1", "01"]),
        ("[1, -1]\n[1, 2]", ["1.", "12"]),
        ("# Monday\nboard = np.array([('R', 'G'),  # top\n ('G', 'G')])\nprint(board)", ["RG", "GG"]),
        ("１２\n２１", ["12", "21"]),
        ("ABC\nDEF\nGHI", ["ABC", "DEF", "GHI"]),
        ("...\n.R.\n.R.", ["...", ".R.", ".R."]),
        ("#*#\n**#", ["#*#", "**#"]),
        ("```\n# R R\nR R #\n```", ["#RR", "RR#"]),
        ("# empty=.\nR**G\nRG*B", ["R**G", "RG*B"]),
        ("2 2\nR G\nG G", ["RG", "GG"]),
        ("```\n12\nRG\n```", ["12", "RG"]),
        ("Puzzle\nrggb\nrrgb", ["RGGB", "RRGB"]),
        ("RG-\nRG-", ["RG.", "RG."]),
        ("easy\n[[1, 2], [2, 2]]\nScore: 3", ["12", "22"]),
        ("```\n~~~\nRGB\n~~~\n```", ["~~~", "RGB", "~~~"]),
        ("```\nBOARD\nRGBRG\nRGBRG\n```", ["BOARD", "RGBRG", "RGBRG"]),
        ("🟥🟧🟨\n🟩🟦🟪\n🟫⬛⬜", ["ROY", "GBP", "MCW"]),
        ("YPOC\nRGBB\nRGBB\nRGBR", ["YPOC", "RGBB", "RGBB", "RGBR"]),
        ("1,2,3\n2,1,3\n3,3,1", ["123", "213", "331"]),
        ("A B C\nB A C\nC C A", ["ABC", "BAC", "CCA"]),
        ("BBBCA\nBCBBB", ["BBBCA", "BCBBB"]),
        ("A,E,D\nB,C,C", ["AED", "BCC"]),
        ("Abc\nAab", ["ABC", "AAB"]),
        ("Puzzle 1\nabc\naab", ["ABC", "AAB"]),
        ("RRR\nRGR\nRRR", ["RRR", "RGR", "RRR"]),
        ("[[1 2 2]\n [1 1 2]]", ["122", "112"]),
        ("array([[1., 2.],\n [1., 1.]], dtype=float32)", ["12", "11"]),
        ("[['R' 'G']\n ['G' 'G']]", ["RG", "GG"]),
        ("((1,2,2),(1,1,2))", ["122", "112"]),
        ("int[][] b = {{1,2,2},{1,1,2}};", ["122", "112"]),
        ("int[][] b = new int[][] {\n{1,2}, // top\n{1,1}};", ["12", "11"]),
        ('{"RGG", "RRG"}', ["RGG", "RRG"]),
        ("[1 2 2;1 1 2]", ["122", "112"]),
        ("game = [[1, 2], [1, 1]]", ["12", "11"]),
        ('{"title": "x", "testIn": "1 2 2\\n1 1 2"}', ["122", "112"]),
        ('{\n"title": {"2": "x"},\n"testIn": "1 2 2\\n1 1 2",\n"isTest": true\n}', ["122", "112"]),
        ("```\nA,B,C\nR,G,B\n```", ["ABC", "RGB"]),
        ("🔴🔵\n🟢🟡", ["RB", "GY"]),
        ("---\n---\nR--", ["...", "...", "R.."]),
        ("board: list[str] = ['RG', 'GG']", ["RG", "GG"]),
        ('"# empty=0",\n0,0\n1,2', ["..", "12"]),
    ],
)
def test_small_and_odd_boards(text, rows):
    assert board_in(text).rows() == rows


@pytest.mark.parametrize(
    "line",
    ["rules=tatham", "# rules: tatham", "# rule=tatham", "Rules: Tatham", "# Game = samegame rules = tatham"],
)
def test_settings_are_applied_however_they_are_written(line):
    assert read_source(f"{line}\nRRG\nRGG").puzzle.rules.variants == ("tatham",)


def test_settings_need_no_hash():
    rules = read_source("game=blockparty swaps=3\nRRGR\nGGRG").puzzle.rules
    assert (rules.name, rules.swaps) == ("blockparty", 3)


def test_one_row_has_its_shapes_after_the_gap():
    assert board_in("RRG\n\nOSS", "blockparty") == Board.from_rows(["RRG"], ["OSS"])
    assert board_in("1 2\n\nA B", "blockparty") == Board.from_rows(["12"], ["AB"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("..\n..", "line 1: the board has no tiles"),
        ("RGB\nRG\nRGB", "line 2: this row has 2 cells, but line 1 has 3"),
        ("RG\nRGB\nRGB", "line 1: this row has 2 cells, but line 2 has 3"),
        ("YY\nRGB\nRGB", "line 1: this row has 2 cells"),
        ("YPO\nRGBB\nRGBB\nRGBR", "line 1: this row has 3 cells"),
        ("YYPO\nRGB\nRGB\nRGB", "line 1: this row has 4 cells"),
        ("y p o\nr g b b\nr g b b", "line 1: this row has 3 cells"),
        ("456\n1221\n1221", "line 1: 456 may be part of a row, or a wrong number"),
        (",A,B,C\n1,R,G,B\n2,R,G,G", "line 1: this row looks like column headings"),
        (",0,1,2\n0,1,1,2\n1,2,2,1", "line 1: this row looks like column headings"),
        ("A,B,C\nR,G,B\nR,G,G", "line 1: 'A,B,C' could be a title or a row"),
        ("ABC\nRGB\nRGG", "line 1: 'ABC' could be a title or a row"),
        ("R G B\nR G G\na b c", "line 3: 'a b c' could be a title or a row"),
        ("1 R G B\n2 R G G", "line 1: the 1 in '1 R G B' is a different kind"),
        ("R G 2\nR B 1", "line 1: the 2 in 'R G 2' is a different kind"),
        ("====\nRGBB\nRGBB", "line 1: '====' could be a title or a row"),
        ("RGBB\nRGBB\n****", "line 3: .* could be a title or a row"),
        ('"V1","V2"\n1,3\n3,3', "line 1: 'V1' isn't a tile.* end it with a colon"),
        ("2 2\n1 2\n2 2", "line 1: this line may be a size or a row"),
        ("0000\nRGGB", "line 1: '0000' could be a title or a row"),
        ("Yx\nR\nG", "line 1: this row has 2 cells"),
        ("Qrggb\nrrgb\nrggb", "line 1: this row has 5 cells"),
        ("Rg\nrrgb\nrggb", "line 1: this row has 2 cells"),
        ("EOF\nPRY\nPYB", "line 1: 'EOF' could be a title or a row"),
        ("nan nan nan\n1 2 1\n1 1 2", "line 1: 'nan' isn't a tile"),
        ("Top: RGGB.\nRRGB\nBGBB", "line 1: 'Top: RGGB.' isn't a row"),
        ("RGB\n===\nRGG", "line 2: '===' could be a title or a row"),
        ("2024-01-05\n1212121212\n2112211221", "line 1: '2024-01-05' could be a title or a row"),
        ("RGG\nRRG\n\nRGB top", "line 4: 'RGB top' isn't a row"),
        ("121\n211\n\n2\n112\n122", "line 4: 2 may be part of a row"),
        ("ABCD\nEFG", "line 2: this row has 3 cells"),
        ("RGB\nRGB\nRGBB", "line 3: this row has 4 cells"),
        ("R,G\nR,G,B\nR,G,B", "line 1: this row has 2 cells"),
        ("RG\nGR\n\nGG\nRR", "looks like 2 boards"),
        ("1,2\n2,2\n2,2\n2,2\n,\n3,1\n3,3", "looks like 2 boards"),
        ("RG\nGG\n\nOK", "line 4: this line stands alone"),
        ("# game=blockparty swaps=x\nRG", "line 1: 'swaps=x' isn't a setting"),
        ("# rules: tatham scoring\nRG", "line 1: 'scoring' isn't a setting"),
        ("RG\n# game=blockparty", "line 2: put a board after this line of settings"),
        ("Sam: RGGB\nRRGB\nBGRR", "line 1: 'Sam: RGGB' isn't a row"),
        ("R G G\nR R G\nG G R  <- here", "line 3: .* isn't a row"),
        ("```RGGB\nRRGB\nBGRR\n```", "line 1: '`' isn't a tile"),
        ("> R G\n> G G", "line 1: the > in '> R G' is a different kind"),
        ("0,1,2,3,4\n1,2,1,3,3\n2,2,1,3,1", "line 1: 0 could be a tile or an empty cell"),
        ("RGGB\nRR0B\nRGGB", "line 2: the 0 in 'RR0B' is a different kind"),
        ("# empty=0\n$$\nRG", "line 2: '[$]+' could be a title or a row"),
        ("# R R\nR R #", "line 1: the # in '# R R' is a different kind"),
        ("---\n---\nRGB", "line 1: '---' could be a title or a row"),
        ("RGGB<br />\nRRGB", "line 1: 'RGGB<br />' isn't a row"),
        ("1st\n123\n321", "line 1: '1st' could be a title or a row"),
        ("<pre>\nRGGBR\nRRGBB\n</pre>", "line 4: '/' isn't a tile"),
        ("RGGB\nRRGB\nLOL", "line 3: this row has 3 cells.* end it with a colon"),
        ("3 2 4\n\n3 4 4\n\n1 4 5", "line 1: this line may be a size or a row"),
        ("1\n2323\n3232", "line 1: 1 may be part of a row, or a wrong number"),
        ("....\n....\nRG.", "line 3: this row has 3 cells"),
        ("B2\n1 2\n1 1", "line 1: 'B2' isn't split into cells"),
        ("Just some words", "only words"),
        (
            "4 2 2\n1 2 3 1\n1 2 3 1",
            "line 1: this header gives the number of colours as 2, but the board has 3",
        ),
        ("4 3\n1 2 3 1\n1 2 3\n1 2 3 1", "line 3: this row has 3 cells"),
        ("3\n\nRG\nRG\n\nGG\nRR", "line 1: 3 may be part of a row, or a wrong number"),
        ("# game=chess\nRG", "line 1: there is no game 'chess'"),
        ('{"board": ["RG"]}', "write a board as a list of rows"),
        ("[1, 2, 2, 1]", "write a board as a list of rows"),
        ("[[1, 2], [2]]", "line 1, row 2: this row has 1 cell"),
        ("[[1, 2],\n [2, 1", "line 1: this list isn't closed"),
        ("[[1 2)\n [2 1]]", "line 1: the brackets here don't pair up"),
        ("(1, 2), (2, 2), 2, 1)", "line 1: the brackets here don't pair up"),
        ("(1, 2)\n2, 1)", "line 2: this line is outside the list"),
        ("[1, 2]\n[1, 1]\n2, 1", "line 3: this line is outside the list"),
        ("[[1, 2], [2, 2]]\n\nrgb\nrgg", "line 3: this line is outside the list"),
        ("1,2]\n[1,1]\n[2,1]", "line 1: '2]' isn't a tile"),
        ("RRGG\nGGBB\nRGBB\nYY PP", "line 4: 'YY PP' isn't a row"),
        ("AABB\nBBCC\nABCC\nDEF", "line 4: this row has 3 cells"),
        ("🟥🟥🟩\n🟩🟩🟥\n🟥❌❓", "line 3: '❌' isn't a tile"),
        ("RGB top\nRRG\nBRG", "line 1: 'RGB top' isn't a row"),
        ("Board: RGGB\nRRGB\nBGBB", "line 1: 'Board: RGGB' isn't a row"),
        ("RGGB # top\nRRGB\nBGBB", "line 1: 'RGGB # top' isn't a row"),
        ("RGGB\nRRGB here\nBRGB", "line 2: 'RRGB here' isn't a row"),
        ("W=3\nH=2\nRGG\nRRG", "line 1: the . in 'W=3' is a different kind"),
        ("[Savegame]\nGameId=1234\nPHC=16\nPWC=10", "line 3: the . in 'PHC=16' is a different kind"),
        *((f"{m * 4}\n{m}12{m}\n{m}21{m}\n{m * 4}", "line 1: .* a frame") for m in "#X9"),
        ("*RGGB*\n*RRGB*", "line 1: the [*] in .* is a different kind"),
        ("RGGB$\nRRGB$", "line 1: the [$] in .* is a different kind"),
        ("- R G G B\n- R R G B", "line 1: the first column looks like"),
        ("122\n112\n323\nEOF", "line 4: 'EOF' could be a title or a row"),
        *((f"R{m}{m}G\nRG{m}B\nRBGB", f"line 1: [{m}] could be a tile or an empty cell") for m in "*#?"),
        ("1 2 2    1 1 3\n1 1 2    2 2 3", "line 1: these may be boards side by side"),
        ("R,G,G,Remarks\nR,R,G,checked", "line 1: 'Remarks' isn't a tile"),
        ('[["red","green"],["red","red"]]', "line 1: 'red' is a colour's name"),
        ("RRG\nRGG\nRRGB\nGGBB", "line 3: .* if these are several boards, leave a blank line"),
        ("R.\nRG\nG.\nRR", "line 2: .* if these are several boards, leave a blank line"),
        pytest.param("RG\n" * 40, "line 33: .* if these are several boards", id="joined"),
        ("2 1\nRG\n0 0\n2 1\nRR\n0 0", "line 4: 0 0 marks the end of the input"),
        pytest.param("[[" + "1-" * 9999 + "1]]", "isn't a tile", id="sum"),
        pytest.param('[["' + '\\"' * 99_999, "this list isn't closed", id="quotes"),
        ("[" * 9999, "nested too deeply"),
        ("<svg></svg>", "can't be read as a board"),
        ("R G\nRGB\nRGB", "line 1: this row has 2 cells"),
        ("RG B\nRGB\nRGB", "line 1: 'RG B' isn't a row"),
        ("R!B\nRGB\nRGB", "line 1: '!' isn't a tile"),
        ("---\nRGB\nRGB", "line 1: '---' could be a title or a row"),
        ("ÉÉÉ\nRGB\nRGB", "line 1: 'É' isn't a tile"),
        ("RGB\nRıB", "line 2: 'ı' isn't a tile"),
        ("NaN\t2\t1\n3\t1\t2\n3\t3\t2", "line 1: 'NaN' isn't a tile"),
        ("#DIV/0!,2\n1,2\n2,1", "line 1: '#DIV/0!' isn't a tile"),
        ("10 14 15 16\n2 3 2 2\n3 3 2 3", "line 1: '10' isn't a tile"),
        ("3,2\n1,10", "line 2: '10' isn't a tile"),
        ("\nRGB\nRGB\nR.B", "line 3: the tile in column 2 is floating"),
        ("01234\n51234\n06789", "line 1: a board has at most 9 colours"),
        ("R" * 33, "line 1: a board is at most 32x32"),
        ("R\n" * 33, "line 33: a board is at most 32x32"),
        ("Puzzle\n" + plain(COLORS), "line 1: 'Puzzle' could be a title or a row"),
        ("4 2\nRRRG\n0 0", "line 3: '0 0' comes too early: case 1 stops before row 2 of 2"),
        ("12\n121\n212", "line 1: 12 may be part of a row, or a wrong number"),
        ("BOARD\nRGBRG\nRGBRG", "line 1: 'BOARD' could be a title or a row"),
        ("A,B,C,D\n1,2,2,1\n1,1,2,2", "line 1: 'A,B,C,D' could be a title or a row"),
        (plain([*COLORS, "", *SHAPES]), "line 6: these look like shape rows"),
        ("123\n321\n\n112\n211", "2 boards"),
        ("RRG\n\nOSS", "line 3: these look like shape rows"),
        ("⬜🟥\n🟥🟥", "line 1: ⬜ could be a tile or an empty cell"),
        ("```\nRG\nRG", "line 1: this code block isn't closed"),
        ("```\nRG\n```\n```\nRG\n```", "2 boards"),
        ("RG\nR\x1b[2J", "line 2: this isn't plain text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "line"),
        pytest.param("R\n" * 100_001, "line 100001: the input is too long", id="lines"),
    ],
)
def test_what_is_wrong_or_unclear_is_named(text, message):
    with pytest.raises(MalformedError, match=message):
        read_source(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("RG\nRG\n\nOS", "line 4: the shapes that start here have 1 row of 2, but the colours have 2 rows"),
        ("RG\n\nRG\nOS", "line 3: the shapes that start here"),
        ("122 top\n\nOSS", "line 3: these look like shape rows"),
        ("2 2\n1 1 top\n\nS T\nS S", "line 4: these look like shape rows"),
        ("RGB\nrGB", "line 1: R and r may be one colour or two"),
        ("RG\nGR\n\nGG\nRR", "2 boards"),
        ("R.\nRG\n\nOO\nOS", "line 4: column 2 has a shape but no colour: see line 1"),
        ("RG\nRG\n\nO.\nOS", "line 4: column 2 has a colour but no shape"),
        ("RRGR\n\nGGRG\n\nOSOS\n\nSSOS", "line 5: these look like shape rows"),
        ("RRGR\nGGRG\nOSOS\nSSOS", "line 3: these look like shape rows"),
        ("R.\nOG\nS.\nOS", "line 3: these look like shape rows"),
        ("1 R G\n2 R G\n\n1 O S\n2 O S", "line 1: the 1 in '1 R G' is a different kind"),
        ("RRRRRRR\n\n7134562", "line 1: a board has at most 6 shapes"),
    ],
)
def test_what_is_wrong_with_shapes_is_named(text, message):
    with pytest.raises(MalformedError, match=message):
        read_source(text, Options("blockparty"))


def test_an_endless_input_is_refused_without_being_read():
    class Endless:
        given = 0

        def read(self, size):
            self.given += size
            return b"\n" * size

    stream = Endless()
    with pytest.raises(MalformedError, match="too long"):
        read_source(stream)
    assert stream.given == MAX_SOURCE + 1


@pytest.mark.parametrize("title", ["Rätsel – eins".encode(), b"R\xe4tsel \x96 eins"], ids=["utf-8", "cp1252"])
def test_a_title_with_an_accent_is_no_row_of_a_narrow_board(title):
    assert read_source(title + b"\nB G\nG G\n").puzzle.board.rows() == ["BG", "GG"]
