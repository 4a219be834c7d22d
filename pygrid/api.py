"""The page's one way into Python: JSON in, JSON out.

A request is `{"op": "session.act", ...arguments}`, which calls the function that is decorated with
`@operation("session.act")`. The reply is `{"result": ...}` or `{"error": {"kind": ..., "message": ...}}`.

An operation that takes long or needs storage is an `async def`, and runs as a job (`session/jobs.py`). Until
it ends, the reply is `{"job": id}`, which may also have `progress`, a partial result as `update`, or a
`question` for the store. Each `{"op": "work", "job": id, "answer": ...}` then runs one more slice of the job.

Python keeps only caches, so any request can be sent again to a fresh worker. The operations' annotations
check each request here, and give the page its types (tools/declarations.py).
"""

import json
from collections.abc import Callable
from importlib import import_module
from itertools import count
from types import CoroutineType
from typing import Any

from pygrid import words
from pygrid.errors import IllegalMoveError, MalformedError, NewerVersionError, PygridError
from pygrid.formats.typed import fits
from pygrid.page.operations import OPERATIONS, operation
from pygrid.session.jobs import Job, report

# The modules that define operations, by the first part of the operations' names. A module is imported only
# when a request needs it, to keep start-up fast.
MODULES = {
    "session": ("pygrid.page.game.frame", "pygrid.page.game.legal_moves"),
    "coach": ("pygrid.page.game.coach", "pygrid.page.game.review", "pygrid.page.game.result"),
    "storage": ("pygrid.page.game.saving", "pygrid.page.game.storage_warning", "pygrid.page.sheets.backup"),
    "sheets": ("pygrid.page.sheets.dispatch", "pygrid.page.boot_data"),
    "workshop": ("pygrid.workshop.editor",),
    "packing": ("pygrid.workshop.packs",),
    "lab": ("pygrid.workshop.lab",),
}

# The page sets the language before any other request. It never does so in a worker that makes a snapshot.
operation("language.use")(words.use)

_Json = dict[str, Any]
_jobs: dict[int, Job] = {}
_job_ids = count(1)


def handle(request: str) -> str:
    try:
        reply = _answer(_read(request))
    except PygridError as error:
        reply = {"error": {"kind": _kind(error), "message": str(error)}}
    return json.dumps(reply, separators=(",", ":"))


def all_operations() -> dict[str, Callable[..., Any]]:
    """Import every module in `MODULES`, and return all the operations by name."""
    for modules in MODULES.values():
        for module in modules:
            import_module(module)
    return OPERATIONS


def _read(request: str) -> _Json:
    try:
        arguments = json.loads(request)
    except (ValueError, RecursionError):
        raise MalformedError("the request isn't JSON") from None
    if not isinstance(arguments, dict) or not isinstance(arguments.get("op"), str):
        raise MalformedError("the request names no operation")
    return arguments


def _answer(arguments: _Json) -> _Json:
    name = arguments.pop("op")
    if name in ("work", "cancel"):
        reply: _Json = _call(_work if name == "work" else _cancel, arguments)
        return reply
    result = _call(_operation(name), arguments)
    if not isinstance(result, CoroutineType):
        return {"result": result}
    _jobs[job := next(_job_ids)] = Job(result)
    return _work(job)


def _operation(name: str) -> Callable[..., Any]:
    for module in MODULES.get(name.partition(".")[0], ()):
        if name not in OPERATIONS:
            import_module(module)
    if name not in OPERATIONS:
        raise MalformedError(f"there is no operation {name[:40]!a}")
    return OPERATIONS[name]


def _call(function: Callable[..., Any], arguments: _Json) -> Any:
    """Call a function with arguments from JSON, after checking them against its annotations.

    A parameter called `report` doesn't come from the page. It is the function that sends partial results.
    """
    expected = {name: kind for name, kind in function.__annotations__.items() if name != "return"}
    supplied = {"report": report} if expected.pop("report", None) else {}
    required = list(expected)[: len(expected) - len(function.__defaults__ or ())]
    for name in dict.fromkeys((*required, *arguments)):
        if name not in expected or name not in arguments or not fits(arguments[name], expected[name]):
            raise MalformedError(
                f"{function.__name__}: {name[:40]!a} is missing, unknown or of the wrong type"
            )
    return function(**arguments, **supplied)


def _work(job: int, answer: object = None) -> _Json:
    if job not in _jobs:
        raise MalformedError("there is no such job")
    running = _jobs.pop(job)  # It is put back only if it has neither ended nor failed.
    reply = running.advance(answer)
    if "result" in reply:
        return reply
    _jobs[job] = running
    return {"job": job, **reply}


def _cancel(job: int) -> _Json:
    _jobs.pop(job, None)
    return {"result": None}


def _kind(error: PygridError) -> str:
    if isinstance(error, NewerVersionError):
        return "newer"
    return "illegal" if isinstance(error, IllegalMoveError) else "malformed"
