"""`pygrid play`'s server."""

import http.client
import socket
import threading
import webbrowser
from argparse import Namespace

import pytest

import build
from pygrid.cli import commands, serve
from pygrid.errors import PygridError
from tools import website


@pytest.fixture
def server(tmp_path):
    site = tmp_path / "site"
    (site / "app").mkdir(parents=True)
    (site / "index.html").write_text("page")
    (site / "app" / "main.js").write_text("script")
    (tmp_path / "outside.txt").write_text("outside")
    (site / "shortcut.txt").symlink_to(tmp_path / "outside.txt")
    with serve.SiteServer(site, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def request(server, target, method="GET"):
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request(method, target)
    with connection.getresponse() as response:
        return response.status, response.getheader("Content-Type"), response.read()


def test_it_serves_the_site_on_loopback(server):
    assert server.server_address[0] == "127.0.0.1"
    assert request(server, "/?from=chat") == (200, "text/html; charset=utf-8", b"page")
    assert request(server, "/app/main.js") == (200, "text/javascript; charset=utf-8", b"script")
    assert request(server, "/", "HEAD") == (200, "text/html; charset=utf-8", b"")


@pytest.mark.parametrize(
    "target",
    [
        *("/../outside.txt", "/%2e%2e/outside.txt", "/app/..%2f..%2foutside.txt", "/..\\outside.txt"),
        *("/{folder}/outside.txt", "/%2f{folder}/outside.txt", "/shortcut.txt"),
        *("/app", "/app/", "/%00", "/%ff", pytest.param("/" + "x" * 5000, id="long")),
    ],
)
def test_it_serves_nothing_else(server, tmp_path, target):
    assert request(server, target.format(folder=tmp_path))[0] == 404


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Return a list that collects the addresses that `pygrid play` opens in the browser."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    monkeypatch.setattr(serve, "find_site", lambda: tmp_path)
    return addresses


def test_a_second_play_opens_the_one_that_is_running(pygrid, server, opened, monkeypatch):
    (server.site / "index.html").write_bytes((website.WEB / "index.html").read_bytes())
    monkeypatch.setattr(commands, "DEFAULT_PORT", port := server.server_address[1])
    address = f"http://127.0.0.1:{port}/"
    for options in [], ["--port", port, "--no-open"]:
        assert pygrid("play", *options) == (0, address + "\n", f"pygrid is already running on port {port}.\n")
    assert opened == [address]


def test_play_stops_when_another_program_has_its_port(pygrid, server, opened, monkeypatch):
    monkeypatch.setattr(serve, "PROBE_SECONDS", 0.2)
    with socket.create_server((serve.LOOPBACK, 0)) as silent:
        for port in server.server_address[1], silent.getsockname()[1], 70_000:
            monkeypatch.setattr(commands, "DEFAULT_PORT", port)
            status, out, err = pygrid("play")
            assert (status, out, opened) == (2, "", [])
            assert f"can't listen on port {port} " in err
            assert "--port" in err


def test_starting_looks_up_no_name(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda *_: pytest.fail("a name was looked up"))
    serve.SiteServer(tmp_path, 0).server_close()


@pytest.mark.parametrize("command", [build.site, build.play])
def test_building_keeps_the_single_file(command, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "DIST", dist := tmp_path / "dist")
    monkeypatch.setattr(build, "SINGLE", dist / "pygrid.html")
    monkeypatch.setattr(website, "whole_site", lambda _: {"index.html": b"new"})
    monkeypatch.setattr(serve, "serve", lambda *_, **__: None)
    dist.mkdir()
    for name in "index.html", "pygrid.html", "stale.js":
        (dist / name).write_text("old")
    command(Namespace(address="", port=0, no_open=True))
    assert {path.name: path.read_text() for path in dist.iterdir()} == {
        "index.html": "new",
        "pygrid.html": "old",
    }


def test_a_checkout_without_a_site_says_how_to_build_it(tmp_path, monkeypatch):
    monkeypatch.setattr(serve, "PACKAGE", tmp_path / "pygrid")
    (tmp_path / "build.py").touch()
    with pytest.raises(PygridError, match=r"python3 build\.py"):
        serve.find_site()
    (tmp_path / "dist").mkdir()
    (tmp_path / "dist" / "index.html").touch()
    assert serve.find_site() == tmp_path / "dist"
