"""`pygrid play`, which serves the built site on the loopback address."""

import sys
import webbrowser
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from urllib.parse import unquote

from pygrid.errors import PygridError

LOOPBACK = "127.0.0.1"
PACKAGE = Path(__file__).resolve().parent.parent
PAGE_MARK = b'name="pygrid-address"'  # near the top of every release's page
PROBE_SECONDS = 2.0  # how long to wait when asking whether a busy port is pygrid's

# The `mimetypes` module reads the registry on Windows, which often gives scripts the type text/plain.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def content_type(name: str) -> str:
    return CONTENT_TYPES.get(Path(name).suffix, "application/octet-stream")


def find_site() -> Path:
    """Return the folder of the site: the installed package's, or `dist` in a checkout."""
    in_checkout = (PACKAGE.parent / "build.py").is_file()
    site = PACKAGE.parent / "dist" if in_checkout else PACKAGE / "site"
    if (site / "index.html").is_file():
        return site
    if in_checkout:
        raise PygridError(f"the site has not been built yet: run `python3 build.py` in {PACKAGE.parent}")
    reason_file = site / "missing.txt"
    reason = reason_file.read_text(encoding="utf-8") if reason_file.is_file() else "Its files are gone."
    raise PygridError(
        f"pygrid was installed without its site. {reason} Put that right, then reinstall pygrid."
    )


def serve(site: Path, port: int, open_browser: bool) -> None:
    """Print the site's address and serve it until interrupted. Port 0 means any free port.

    If the port is busy, no other port is tried, because a browser stores saved games separately for each
    port. If pygrid is already running there, its address is printed and opened instead.
    """
    if not 0 <= port <= 65535:
        raise _port_error(port, "ports run from 0 to 65535")
    try:
        server = SiteServer(site, port)
    except OSError as error:
        if not _is_pygrid_on_port(port):
            raise _port_error(port, error.strerror) from None
        print(f"pygrid is already running on port {port}.", file=sys.stderr)
        print(_address(port), flush=True)
        if open_browser:
            webbrowser.open(_address(port))
        return
    with server, suppress(KeyboardInterrupt):
        print(server.address, flush=True)
        if open_browser:
            # A browser that runs in the terminal would not return until it had been served.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()


def _address(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/"


def _port_error(port: int, reason: str | None) -> PygridError:
    return PygridError(f"can't listen on port {port} ({reason}): choose another with --port")


def _is_pygrid_on_port(port: int) -> bool:
    # `urlopen` would go through the user's proxy and follow another program's redirect.
    connection = HTTPConnection(LOOPBACK, port, timeout=PROBE_SECONDS)
    with closing(connection), suppress(OSError, HTTPException):
        connection.request("GET", "/")
        with connection.getresponse() as response:
            return PAGE_MARK in response.read(4096)
    return False


class SiteServer(ThreadingTCPServer):
    """Serves the files of one folder.

    It doesn't extend `HTTPServer`, which looks up the computer's name at start-up. That can stall on macOS.
    """

    # On Unix this frees the port for a quick restart. On Windows it would let two servers share one.
    allow_reuse_address = sys.platform != "win32"
    daemon_threads = True
    request_queue_size = 64  # The page asks for all of its modules at once.

    def __init__(self, site: Path, port: int) -> None:
        self.site = site.resolve()
        super().__init__((LOOPBACK, port), SiteHandler)

    @property
    def address(self) -> str:
        return _address(self.server_address[1])

    def read(self, target: str) -> tuple[str, bytes] | None:
        """Return the name and content of the requested file, or None if the site has no such file."""
        name = unquote(target.partition("?")[0]).removeprefix("/") or "index.html"
        # Resolving a path of this kind would make Windows look for another computer.
        if name.startswith("/") or "\\" in name or ":" in name:
            return None
        with suppress(OSError, ValueError):
            path = (self.site / name).resolve()
            if path.is_relative_to(self.site):
                return name, path.read_bytes()
        return None


class SiteHandler(BaseHTTPRequestHandler):
    server: SiteServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab may close in the middle of a download.
            super().handle()

    def do_GET(self) -> None:
        found = self.server.read(self.path)
        if not found:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        name, content = found
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type(name))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, format: str, *args: object) -> None:  # noqa: A002
        """Don't log requests."""
