"""The `homegame` command as an operator runs it: in a process of its own, with no test settings."""

import os
import subprocess
import sys

from tests.servers import ROOT


def homegame(*arguments, folder, **variables):
    environment = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "homegame.settings",
        "HOMEGAME_DATA_DIR": str(folder),
        **variables,
    }
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *map(str, arguments)],
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


def succeeds(*arguments, **options):
    result = homegame(*arguments, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def complaint(*arguments, **options):
    """The one line with which the command stops."""
    result = homegame(*arguments, **options)
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr
