"""Long work, written as `async def` and run a few milliseconds at a time.

The page has one thread of Python and can't load `asyncio`, so `Job` is the whole event loop. A job can await:

    pause()                let other work have a turn
    report_progress(...)   tell the page how far it has got
    ask_store(question)    read or write storage, through the page

An operation with partial results, such as the review, is also given a `report` function to await. The solvers
and dealers are plain generators, and `in_slices` lets a job await one.
"""

from collections.abc import Awaitable, Callable, Coroutine, Generator
from time import perf_counter
from types import coroutine
from typing import Any, TypedDict, TypeVar

T = TypeVar("T")
Update = TypeVar("Update")

Report = Callable[[Update], Awaitable[None]]

SLICE_SECONDS = 0.008


class Progress(TypedDict, total=False):
    done: float  # from 0 to 1
    text: str  # says what is being done, if the player may stop it


@coroutine
def _suspend(reply: dict[str, object]) -> Generator[dict[str, object], Any, Any]:
    """Hand control to `Job.advance`, with fields to add to its reply to the page."""
    return (yield reply)


def pause() -> Awaitable[None]:
    """Let other work have a turn, if this job has used up its time slice."""
    return _suspend({})


def report_progress(done: float) -> Awaitable[None]:
    return _suspend({"progress": Progress(done=done)})


def report_activity(text: str) -> Awaitable[None]:
    """Report progress that can't be measured. The page shows the text if the work turns out to be slow."""
    return _suspend({"progress": Progress(text=text)})


def report(update: object) -> Awaitable[None]:
    """Send a partial result to the page."""
    return _suspend({"update": update})


def ask_store(question: object) -> Awaitable[Any]:
    """Put a question to the page's storage. Awaiting this gives the answer."""
    return _suspend({"question": question})


async def in_slices(work: Generator[Update | None, None, T], on_update: Report[Update] | None = None) -> T:
    """Run a generator to its end, pausing whenever it yields. `on_update` gets each value that isn't None."""
    while True:
        try:
            update = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        await (on_update(update) if on_update and update is not None else pause())


class Job:
    """A coroutine that the page advances one slice at a time."""

    def __init__(self, work: Coroutine[Any, Any, object]) -> None:
        self._work = work

    def advance(self, answer: object = None) -> dict[str, object]:
        """Run until the job ends, has a question or an update for the page, or has used up its slice.

        `answer` is the answer to the question in the previous reply. The last reply has only `result`.
        """
        reply: dict[str, object] = {}
        deadline = perf_counter() + SLICE_SECONDS
        try:
            reply |= self._work.send(answer)
            while "question" not in reply and "update" not in reply and perf_counter() < deadline:
                reply |= self._work.send(None)
        except StopIteration as end:
            return {"result": end.value}
        return reply
