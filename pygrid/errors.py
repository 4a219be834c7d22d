"""What can go wrong. Every message is written for the person who gave the input."""


class PygridError(ValueError):
    """The base of every error that pygrid raises on purpose."""


class MalformedError(PygridError):
    """Input that can't be read, or that is past a limit."""


class NewerVersionError(MalformedError):
    """A link or file that is sound, but was written by a later pygrid."""


class UnclearError(MalformedError):
    """Input that only an option can settle. The command line and the page each word the way out anew."""

    def __init__(self, cause: str, option: str = "", way_out: str = "", symbol: str = "") -> None:
        super().__init__(f"{cause}: {way_out}" if way_out else cause)
        self.cause, self.option, self.symbol = cause, option, symbol


class IllegalMoveError(PygridError):
    """A well-formed move that the rules don't allow here."""


class StorageError(PygridError):
    """The browser's storage can't be read or written just now."""


class DealError(PygridError):
    """No puzzle can be dealt as asked."""
