"""The `homegame` command: `manage.py` for an installed copy."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from homegame import environment


def main() -> None:
    if sys.argv[1:2] == ["serve"] and "--lan" in sys.argv:
        os.environ["HOMEGAME_LAN"] = "on"  # Settings load before the command sees its flags.
    try:
        environment.prepare()
        execute_from_command_line()
    except ImproperlyConfigured as problem:
        sys.exit(f"Homegame cannot start. {problem}")
