"""daphne, set up for a room full of phones."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import daphne.server
from daphne.http_protocol import HTTPFactory, WebRequest

from clubs.limits import LARGEST_REQUEST, LARGEST_SOCKET_MESSAGE
from homegame.asgi import application

if sys.platform != "win32":
    import resource

BACKLOG = 2048  # After a restart, every phone in the room reconnects at once.
OPEN_FILES = 65_536  # Each socket is one, and a shell may allow as few as 256.


class CappedRequest(WebRequest):  # type: ignore[misc]
    """daphne would keep a body of any size. Past the limit only its size is kept, to be refused."""

    received = 0

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if self.received <= LARGEST_REQUEST:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if self.received > LARGEST_REQUEST:
            self.content.seek(0)
            self.content.truncate()
            self.requestHeaders.setRawHeaders("Content-Length", [str(self.received)])
        super().requestReceived(*request_line)


class CappedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = CappedRequest
        return protocol


class Server(daphne.server.Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        port.factory = CappedFactory(self)


def run(interface: str, port: int, on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    if sys.platform != "win32":
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    gc.collect()
    gc.freeze()  # A full collection stops every socket, and need not look at the code again.
    Server(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
        websocket_connect_timeout=20,  # A crowd that is turned away only comes back.
        websocket_max_message_size=2**20,  # This one also caps what the server pushes.
        websocket_max_frame_size=LARGEST_SOCKET_MESSAGE,
        ready_callable=on_ready,
    ).run()
