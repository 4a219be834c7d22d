"""The page's only entry point into Python. `handle` takes a request as JSON and returns a reply as JSON.

A request is `{"op": "session.act", ...arguments}`, which calls the function that is decorated with
`@operation("session.act")`. The reply is `{"result": ...}` or `{"error": {"kind": ..., "message": ...}}`.

An operation that takes long or needs storage is an `async def`, and runs as a job (`session/jobs.py`). Until
it ends, the reply is `{"job": id}`, which may also have `progress`, a partial result as `update`, or a
`question` for the store. Each `{"op": "work", "job": id, "answer": ...}` then runs one more slice of the job.

Python holds only caches, so any request can be sent again to a fresh worker. Each request is checked against
its operation's annotations, which also give the page its types (tools/declarations.py).
"""

import json
from collections.abc import Callable
from importlib import import_module
from itertools import count
from types import CoroutineType
from typing import Any

from pygrid import tiles, words
from pygrid.errors import IllegalMoveError, MalformedError, NewerVersionError, PygridError
from pygrid.formats.json_types import matches_type
from pygrid.page.operations import OPERATIONS, operation
from pygrid.session.jobs import Job, report

# The modules that define operations, by the first part of the operations' names. A module is imported only
# when a request needs it, to keep start-up fast.
MODULES = {
    "session": ("pygrid.page.game.frame", "pygrid.page.game.legal_moves"),
    "home": ("pygrid.page.home",),
    "coach": ("pygrid.page.game.coach", "pygrid.page.game.review", "pygrid.page.game.result"),
    "rush": ("pygrid.page.rush.frame",),
    "storage": ("pygrid.page.game.saving", "pygrid.page.game.storage_warning", "pygrid.page.sheets.backup"),
    "sheets": ("pygrid.page.sheets.dispatch", "pygrid.page.boot_data"),
    "workshop": ("pygrid.workshop.editor",),
    "packing": ("pygrid.workshop.packs",),
    "lab": ("pygrid.workshop.lab",),
}

# The page sets these before any other request. It never does so in a worker that makes a snapshot.
operation("language.use")(words.use)
operation("palette.use")(tiles.use_palette)

_Json = dict[str, Any]
_jobs: dict[int, Job] = {}
_job_ids = count(1)


def handle(request: str) -> str:
    """Answer one request from the page. A `PygridError` becomes an error reply, and others propagate."""
    try:
        reply = _reply_to(_parse_request(request))
    except PygridError as error:
        reply = {"error": {"kind": _error_kind(error), "message": str(error)}}
    return json.dumps(reply, separators=(",", ":"))


def all_operations() -> dict[str, Callable[..., Any]]:
    """Import every module in `MODULES`, and return all the operations by name."""
    for modules in MODULES.values():
        for module in modules:
            import_module(module)
    return OPERATIONS


def _parse_request(request: str) -> _Json:
    try:
        arguments = json.loads(request)
    except (ValueError, RecursionError):
        raise MalformedError("the request isn't JSON") from None
    if not isinstance(arguments, dict) or not isinstance(arguments.get("op"), str):
        raise MalformedError("the request names no operation")
    return arguments


def _reply_to(arguments: _Json) -> _Json:
    """Run the operation that a request names. Return its result, or the reply from its job's first slice."""
    name = arguments.pop("op")
    if name in ("work", "cancel"):
        reply: _Json = _call_checked(name, _advance_job if name == "work" else _cancel_job, arguments)
        return reply
    result = _call_checked(name, _find_operation(name), arguments)
    if not isinstance(result, CoroutineType):
        return {"result": result}
    _jobs[job := next(_job_ids)] = Job(result)
    return _advance_job(job)


def _find_operation(name: str) -> Callable[..., Any]:
    """Return the operation with this name, importing modules until one of them has registered it."""
    for module in MODULES.get(name.partition(".")[0], ()):
        if name not in OPERATIONS:
            import_module(module)
    if name not in OPERATIONS:
        raise MalformedError(f"there is no operation {name[:40]!a}")
    return OPERATIONS[name]


def _call_checked(operation_name: str, function: Callable[..., Any], arguments: _Json) -> Any:
    """Call a function with arguments from JSON, after checking them against its annotations.

    A parameter called `report` doesn't come from the page. It is the function that sends partial results.
    """
    expected = {name: annotation for name, annotation in function.__annotations__.items() if name != "return"}
    supplied = {"report": report} if expected.pop("report", None) else {}
    required = list(expected)[: len(expected) - len(function.__defaults__ or ())]
    for name in dict.fromkeys((*required, *arguments)):
        if name not in expected or name not in arguments or not matches_type(arguments[name], expected[name]):
            raise MalformedError(f"{operation_name}: {name[:40]!a} is missing, unknown or of the wrong type")
    return function(**arguments, **supplied)


def _advance_job(job: int, answer: object = None) -> _Json:
    """Run one more slice of a job, and return its reply. `answer` answers the job's last question."""
    if job not in _jobs:
        raise MalformedError("there is no such job")
    running = _jobs.pop(job)  # The job is put back only if it has neither ended nor failed.
    reply = running.advance(answer)
    if "result" in reply:
        return reply
    _jobs[job] = running
    return {"job": job, **reply}


def _cancel_job(job: int) -> _Json:
    _jobs.pop(job, None)
    return {"result": None}


def _error_kind(error: PygridError) -> str:
    """Return the name by which the page tells this kind of error from others."""
    if isinstance(error, NewerVersionError):
        return "newer"
    return "illegal" if isinstance(error, IllegalMoveError) else "malformed"
