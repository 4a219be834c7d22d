"""Simulating a slow network. It wraps the static host, so that it also works with another commit's host."""

import threading
import time
from collections.abc import Callable

from tools.static_host import Handler, StaticHost

PACKET = 1460


class SlowLine:
    """A connection whose bandwidth all responses share, packet by packet. Request priorities are ignored."""

    def __init__(self, bits_per_second: float, round_trip_seconds: float) -> None:
        self.bits_per_second = bits_per_second
        self.round_trip_seconds = round_trip_seconds
        self._free_at = 0.0
        self._lock = threading.Lock()

    def connect(self, host: StaticHost) -> None:
        """Make the host send every response through this connection."""
        line = self

        class SlowHandler(Handler):
            def send(self, content: bytes) -> None:
                time.sleep(line.round_trip_seconds)
                line.carry(self.begin(content), self.wfile.write)

        host.RequestHandlerClass = SlowHandler

    def carry(self, body: bytes, deliver: Callable[[bytes], object]) -> None:
        """Pass `body` to `deliver` one packet at a time, at the connection's speed."""
        due = time.monotonic()
        for start in range(0, len(body), PACKET):
            packet = body[start : start + PACKET]
            with self._lock:
                due = self._free_at = max(self._free_at, due) + 8 * len(packet) / self.bits_per_second
            time.sleep(max(0, due - time.monotonic()))
            deliver(packet)
