"""The errors that pygrid raises. Every message is written for the person who gave the input."""


class PygridError(ValueError):
    """The base of every error that pygrid raises on purpose."""


class MalformedError(PygridError):
    """Input that can't be read, or that is past a limit."""


class NewerVersionError(MalformedError):
    """A link or file that is valid, but was written by a later version of pygrid."""


class UnclearError(MalformedError):
    """Input that is ambiguous until the user sets an option.

    `option` names that option, and `symbol` is the character in doubt, if there is one. The command line and
    the page each add their own advice to `cause`, because their users set options in different ways.
    """

    def __init__(self, cause: str, option: str = "", advice: str = "", symbol: str = "") -> None:
        super().__init__(f"{cause}: {advice}" if advice else cause)
        self.cause, self.option, self.symbol = cause, option, symbol


class IllegalMoveError(PygridError):
    """A well-formed move that the rules don't allow here."""


class StorageError(PygridError):
    """The browser's storage can't be read or written just now."""


class DealError(PygridError):
    """No puzzle can be dealt with the requested options."""
