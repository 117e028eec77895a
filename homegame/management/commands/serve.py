import socket
from argparse import ArgumentParser
from typing import Any

import segno
from daphne.server import Server
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from clubs import accounts
from homegame.asgi import application
from tournaments.demo import add_demo

BACKLOG = 2048  # After a restart, every phone in the room reconnects at once.
LARGEST_SOCKET_MESSAGE = 1024  # Browsers only ever ask for the time.


class Command(BaseCommand):
    help = "Migrate the database and serve Homegame."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False  # The entry point looks for --lan by its full name.
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="also serve the home network")
        parser.add_argument("--demo", action="store_true", help="first add a demo club")

    def handle(self, *, port: int, lan: bool, demo: bool, **options: Any) -> None:
        interface = "0.0.0.0" if lan else "127.0.0.1"
        _check_port(interface, port)
        call_command("migrate", interactive=False, verbosity=0)
        greeting = self.greeting(port, lan=lan, demo=demo)
        connections.close_all()
        Server(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
            websocket_max_message_size=2**20,  # This one also caps what the server pushes.
            websocket_max_frame_size=LARGEST_SOCKET_MESSAGE,
            ready_callable=lambda: self.greet(greeting, port),
        ).run()

    def greeting(self, port: int, *, lan: bool, demo: bool) -> list[str]:
        site = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        lines = [f"Homegame is at {site}/ and keeps its data in {settings.DATA_DIR}"]
        if lan and not settings.LAN_ADDRESSES:
            lines.append("This machine is on no network, so phones cannot reach it.")
        if demo:
            host, night = add_demo()
            lines += [f"Watch the demo night: {site}/live/{night.token}/"] if night else []
            lines.append(
                f"Sign in as its host (the link works once): {site}{accounts.sign_in_path(host)}"
            )
        if path := accounts.first_account_path():
            lines.append(f"Make the first account (the link works once): {site}{path}")
        return lines

    def greet(self, lines: list[str], port: int) -> None:
        if settings.LAN_ADDRESSES:
            address = f"http://{settings.LAN_ADDRESSES[0]}:{port}/"
            segno.make_qr(address).terminal(compact=True)
            lines = [f"On the home network: {address}", *lines]
        self.stdout.write("\n".join([*lines, "Stop with Ctrl-C."]))
        self.stdout.flush()


def _check_port(interface: str, port: int) -> None:
    try:
        socket.create_server((interface, port)).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Port {port} cannot be used ({error}). Try another --port.") from error
