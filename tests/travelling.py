"""`homegame` with a time of day that a test can move: it is off by the seconds in a file."""

import os
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from homegame.cli import main

true_now = timezone.now


def shifted_now():
    return true_now() + timedelta(seconds=float(Path(os.environ["TIME_SHIFT"]).read_text()))


if __name__ == "__main__":
    timezone.now = shifted_now
    main()
