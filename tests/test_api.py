import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pygrid
from pygrid.api import handle
from pygrid.formats.link import seal
from tests.api_client import Tab


def send(op, **arguments):
    return json.loads(handle(json.dumps({"op": op, **arguments})))


LINK = pygrid.read("RG").link()
CONTEXT = {
    "today": "2026-01-31",
    "now": 1,
    "elapsed": 0,
    "id": "a",
    "seed": "s",
    "portrait": True,
    "name": "",
}
POSITION = {"tab": Tab().open(LINK).state, "link": LINK, "played": 0, "animated": False}


def test_a_cancelled_job_is_gone():
    job = send("storage.export_backup", preferences={})["job"]
    send("cancel", job=job)
    assert send("work", job=job)["error"]["message"] == "there is no such job"


@pytest.mark.parametrize(
    ("op", "arguments", "kind", "cause"),
    [
        ("session.act", {"tab": None, "action": {"do": "undo"}, "context": CONTEXT}, "illegal", "no game"),
        ("session.act", {"tab": None, "action": {"do": "undo"}}, "malformed", "'context' is missing"),
        (
            "session.act",
            {"tab": None, "action": {"do": "cheat"}, "context": CONTEXT},
            "malformed",
            "'action'",
        ),
        (
            "session.act",
            {"tab": None, "action": {"do": "open"}, "context": CONTEXT},
            "malformed",
            "'action'",
        ),
        ("session.act", {"tab": {}, "action": {"do": "new"}, "context": CONTEXT}, "malformed", "'tab'"),
        ("coach.position", POSITION | {"played": "0"}, "malformed", "'played'"),
        ("coach.position", POSITION | {"played": 5}, "illegal", "must be from 0 to 0"),
        ("coach.position", POSITION | {"more": 5}, "malformed", "'more'"),
        ("coach.position", POSITION | {"link": seal("a", "9")}, "newer", "newer version"),
        ("coach._open", {}, "malformed", "no operation"),
        ("os.system", {}, "malformed", "no operation"),
    ],
)
def test_a_bad_request_gets_an_error(op, arguments, kind, cause):
    error = send(op, **arguments)["error"]
    assert error["kind"] == kind
    assert cause in error["message"]


@given(st.text() | st.sampled_from(["[]", "null", '{"op": 1}', '{"op": "work"}', "1" * 5000, "[" * 200]))
def test_junk_gets_an_error(text):
    assert json.loads(handle(text))["error"]["kind"] == "malformed"
