"""What every benchmark stands on: a site of its own, and never a real one's database."""

import os
import resource
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command
from django.db import connections

from homegame import environment


@contextmanager
def data_folder() -> Iterator[None]:
    """Servers that are started meanwhile use it."""
    for name in [name for name in os.environ if name.startswith("HOMEGAME_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HOMEGAME_DATA_DIR"] = folder
        yield


@contextmanager
def empty_site(**variables: str) -> Iterator[None]:
    """Django is set up here too, so models can be imported only inside it."""
    with data_folder():
        os.environ.update(variables)
        environment.prepare()
        django.setup()
        call_command("migrate", verbosity=0)
        yield
        connections.close_all()


def allow_many_sockets() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
