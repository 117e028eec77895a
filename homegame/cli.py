"""The `homegame` command: `manage.py` for an installed copy."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from homegame import environment


def main() -> None:
    if sys.argv[1:2] == ["serve"] and "--lan" in sys.argv:
        os.environ["HOMEGAME_LAN"] = "on"  # Settings load before the command sees its flags.
    try:
        environment.prepare()
        django.setup()  # Left to Django, a wrong setting would show as an unknown command.
        execute_from_command_line()
    except ImproperlyConfigured as problem:
        sys.exit(f"Homegame cannot start. {problem}")
