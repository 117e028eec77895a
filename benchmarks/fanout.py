"""From an organizer's pause or resume to the last of N phones, beside a bare websockets server.

Also the server's memory for each viewer, and how soon they are all back after `kill -9`.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import random
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial

from websockets.asyncio.client import connect
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import WebSocketException

from benchmarks.demo_site import Site, demo_site
from benchmarks.scratch import allow_many_sockets
from tests.servers import free_port

WARM_UP = 3
PATIENCE = 120


class Crowd:
    """Viewers that reconnect as the pages do, and note when the last of them has a state."""

    def __init__(self, url: str, size: int) -> None:
        self.size, self.text = size, ""
        self.expect()
        self.tasks = [asyncio.create_task(self._view(url)) for _ in range(size)]

    def expect(self) -> None:
        self.waiting = self.size
        self.all_told: asyncio.Future[float] = asyncio.get_running_loop().create_future()

    async def time(self, act: Callable[[], Awaitable[object]]) -> float:
        """Milliseconds from the start of `act` until every viewer has been told."""
        await asyncio.sleep(0.2)
        self.expect()
        began = time.perf_counter()
        await act()
        return 1000 * (await asyncio.wait_for(self.all_told, PATIENCE) - began)

    async def _view(self, url: str) -> None:
        failures = 0
        while True:
            try:
                async with connect(
                    url, proxy=None, ping_interval=None, open_timeout=25, compression=None
                ) as socket:
                    async for text in socket:
                        failures = 0
                        self._hear(str(text))
            except (OSError, WebSocketException):
                pass
            await asyncio.sleep(min(0.5 * 2**failures, 4) * random.uniform(0.5, 1))
            failures += 1

    def _hear(self, text: str) -> None:
        if text.startswith('{"state"'):
            self.text, self.waiting = text, self.waiting - 1
            if self.waiting == 0:
                self.all_told.set_result(time.perf_counter())


def bare_server(port: int) -> None:
    """Greets each viewer, and sends them all whatever arrives at /say."""
    viewers: set[ServerConnection] = set()

    async def handle(socket: ServerConnection) -> None:
        if socket.request and socket.request.path == "/say":
            async for text in socket:
                broadcast(viewers, text)
        else:
            viewers.add(socket)
            await socket.send('{"state"}')
            await socket.wait_closed()

    async def run() -> None:
        async with serve(
            handle, "127.0.0.1", port, backlog=2048, compression=None, ping_interval=None
        ):
            await asyncio.Future()

    asyncio.run(run())


async def measure(site: Site, bare_url: str, viewers: int, rounds: int) -> dict[str, float]:
    first = Crowd(site.socket_url, 1)  # So that what the first viewer loads is not counted.
    await first.all_told
    memory = site.memory
    ours, bare = Crowd(site.socket_url, viewers), Crowd(bare_url, viewers)
    await asyncio.wait_for(asyncio.gather(ours.all_told, bare.all_told), PATIENCE)
    gc.freeze()  # The viewers' own collections are no part of either server's time.

    times: list[tuple[float, float]] = []
    async with connect(f"{bare_url}/say", proxy=None) as floor:
        for _ in range(WARM_UP + rounds):
            clock = json.loads(ours.text)["state"]["clock"]
            command = "pause" if clock["status"] == "running" else "start"
            real = await ours.time(partial(asyncio.to_thread, site.press, command, clock))
            times.append((real, await bare.time(lambda: floor.send(ours.text))))
    real_ms, floor_ms = zip(*times[WARM_UP:], strict=True)
    figures = {
        "viewers": viewers,
        "push_bytes": len(ours.text.encode()),
        "p50_ms": statistics.median(real_ms),
        "p95_ms": statistics.quantiles(real_ms, n=20, method="inclusive")[-1],
        "floor_p50_ms": statistics.median(floor_ms),
        "times_floor": statistics.median(real_ms) / statistics.median(floor_ms),
        "kb_a_viewer": (site.memory - memory) / viewers / 1000,
    }

    site.server.kill()
    ours.expect()
    killed = time.perf_counter()
    await asyncio.to_thread(site.server.start)
    figures["back_after_restart_s"] = await asyncio.wait_for(ours.all_told, PATIENCE) - killed
    return {name: round(value, 2) for name, value in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--viewers", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    allow_many_sockets()

    floor = multiprocessing.Process(target=bare_server, args=[port := free_port()], daemon=True)
    floor.start()
    with demo_site() as site:
        figures = asyncio.run(
            measure(site, f"ws://127.0.0.1:{port}", options.viewers, options.rounds)
        )
    floor.kill()
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
