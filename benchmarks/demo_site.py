"""A real `homegame serve --demo` on loopback, with the demo's host signed in."""

import os
import re
import socket
import subprocess
import sys
import tempfile
from typing import Any, Self

import httpx
import psutil


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def find(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    if found is None:
        raise LookupError(f"No {pattern} in: {text}")
    return found[0]


class Site:
    def __enter__(self) -> Self:
        self.folder, self.port = tempfile.TemporaryDirectory(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        greeting = self.start("--demo")
        self.live = find(r"/live/[\w-]+/", greeting)
        self.host = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self.host.get(sign_in := find(r"/sign-in/\S+", greeting))
        self.post(sign_in)
        self.event = find(r"/events/\d+/", self.host.get(self.live).text)
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()
        self.host.close()
        self.folder.cleanup()

    def start(self, *flags: str) -> str:
        """Returns once it is listening, with what it printed."""
        others = {k: v for k, v in os.environ.items() if not k.startswith("HOMEGAME_")}
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-c",
                "from homegame.cli import main; main()",
                "serve",
                "--port",
                str(self.port),
                *flags,
            ],
            env=others | {"HOMEGAME_DATA_DIR": self.folder.name},
            stdout=subprocess.PIPE,
            text=True,
        )
        greeting = ""
        for line in self.process.stdout or ():
            greeting += line
            if "Ctrl-C" in line:
                break
        return greeting

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def post(self, path: str, **data: Any) -> httpx.Response:
        headers = {"X-CSRFToken": self.host.cookies["csrftoken"], "HX-Request": "true"}
        return self.host.post(path, data=data, headers=headers)

    def state(self) -> Any:
        return self.host.get(f"{self.live}state.json").json()

    def pause_or_resume(self, clock: Any) -> None:
        command = "pause" if clock["status"] == "running" else "start"
        self.post(
            f"{self.event}clock/", command=command, snapshot=clock["snapshot"]
        ).raise_for_status()

    @property
    def socket_url(self) -> str:
        return f"ws://127.0.0.1:{self.port}{self.live}ws/?screen=phone"

    @property
    def memory(self) -> int:
        return int(psutil.Process(self.process.pid).memory_info().rss)
