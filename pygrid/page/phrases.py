"""The words that the page needs between answers, or before Python has started."""

from pygrid.formats.backup import MAX_BACKUP
from pygrid.tiles import COLORS, SHAPES
from pygrid.words import _, pgettext, with_stop


def phrases() -> dict[str, str]:
    return {
        "ok": _("OK"),
        "close": _("Close"),
        "reload": _("Reload"),
        "stop": _("Stop"),
        "moveKept": _("Starting up. Your move is kept."),
        "tapKept": _("Starting up. Your tap is kept."),
        "starting": _("Starting up. That will be done next."),
        "gettingReady": _("Getting the game ready…"),
        "movesToCome": _("Not playable yet: the moves in this link are still to come."),
        "tapsDropped": _("The board has moved on from the one you tapped, so nothing was played."),
        "tapToPlay": _("Tap the board to play."),
        "cleared": _("Cleared!"),
        "gameOver": _("Game over"),
        "dealing": _("Dealing…"),
        "deal": _("Deal"),
        "thinking": _("Thinking…"),
        "playAnother": _("Play another puzzle"),
        "backToGame": _("Back to my game"),
        "update": _("Update"),
        "updateReady": _("A new version is ready."),
        "updateLoses": _("Your latest changes aren't saved yet, and updating would lose them."),
        "updateAnyway": _("Update anyway"),
        "notNow": _("Not now"),
        "bug": _("Something went wrong. Nothing that was saved is lost."),
        "notFetched": _(
            "That part of pygrid couldn't be fetched: check your connection. Nothing that was saved is lost."
        ),
        "cannotReload": _(
            "Another language needs a reload, which would lose what this browser isn't saving."
        ),
        "fullStop": with_stop(""),
        # When Python fails
        "unsupported": _(
            "This browser can’t run the game: it needs WebAssembly and a browser from 2023 or later."
        ),
        "unreachable": _("The game couldn’t be downloaded. Check your connection and try again."),
        "cut": _("The game’s download was cut short. Check your connection and try again."),
        "stalled": _("The game’s download has stalled. Check your connection and try again."),
        "garbled": _("One of the game’s files arrived damaged. Try again in a few minutes."),
        "unstarted": _("The game couldn’t start. Close some other tabs and try again."),
        "crashed": _("The game couldn’t finish that. Your moves so far are safe."),
        # In place of the game
        "notLoaded": _("The game couldn't be loaded. Check your connection and try again."),
        "tooOld": _(
            "This browser can't run pygrid. It needs WebAssembly,"
            " and Safari 16.4, Chrome 111, Firefox 114 or later."
        ),
        "sandboxed": _("This page doesn't let the puzzle run here. Open it at full size, or copy its link."),
        "fullSize": _("Open at full size"),
        # The board
        "next": _("Next in this column: {tile}"),
        "cell": _("{tile}, row {row}, column {column}"),
        "tile": _("{color} {shape}"),
        **{name: _(name) for name in (*COLORS.values(), *SHAPES.values())},
        "empty": _("empty"),
        "wave": _("Wave {number}"),
        "zoomIn": _("Zoom in"),
        "zoomOut": _("Zoom out"),
        "less": _("{name}: less"),
        "more": _("{name}: more"),
        # Storage
        "unsaved": _(
            "This browser isn't letting pygrid save: its storage is full, blocked or not answering."
            " You can play on. Keep this tab open, and pygrid will save your games as soon as it can."
        ),
        "notSavedYet": _("Not saved yet. Keep this tab open."),
        "damaged": _("Something that pygrid had saved couldn't be read. It has been set aside, not deleted."),
        "newer": _("A newer version of pygrid has saved here. Its data is untouched; reload to update."),
        # The coach
        "solution": _("Solution"),
        "playSolution": pgettext("a recording of moves", "Play"),
        "pause": _("Pause"),
        "points": _("{score} pts"),
        "review": _("Review"),
        "closeReview": _("Close review"),
        "previousMove": _("Previous move"),
        "nextMove": _("Next move"),
        "move": _("Move"),
        "line": _("Line"),
        "retry": _("Retry"),
        "scores": _("Scores by move"),
        "afterMove": _("After move"),
        # Sharing and backups
        "link": _("Link"),
        "send": _("Send…"),
        "sendFile": _("Send as a file"),
        "downloaded": _("Look for {name} among your downloads."),
        "copied": _("Copied."),
        "cannotCopy": _("This browser won't let pygrid copy. The text is selected: copy it from there."),
        "cannotShare": _("This browser won't let pygrid share. The text is selected: copy it from there."),
        "localOnly": _(
            "This copy of pygrid is on your own computer, so your friend needs one too."
            " They add the part from # on to the end of its address."
        ),
        "unreadable": _("That file can't be read. Is it a folder?"),
        "export": _("Export"),
        "import": _("Import"),
        "asText": _("As text"),
        "backupText": _("Backup as text"),
        "copyBackup": _("Copy backup"),
        "importText": _("Import pasted text"),
        "exported": _("Look for {name} among your downloads. If it isn't there, copy the backup as text."),
        "importing": _("Replaying each game…"),
        "notImported": _("{cause} Nothing was changed."),
        "tooLarge": _("A backup has at most {size} MB, and this one is larger.", size=MAX_BACKUP // 10**6),
    }
