from contextlib import contextmanager
from datetime import datetime, time, timedelta

import pytest
import time_machine
from django.apps import apps

from clubs.rules.refusal import Refusal
from tests.tournaments.nights import SEVEN_PM, Host


class WallClock:
    """The server's time, which stands still until a test moves it."""

    def __init__(self, traveller):
        self.move_to = traveller.move_to
        self._shift = traveller.shift

    def wait(self, minutes=0, seconds=0):
        self._shift(timedelta(minutes=minutes, seconds=seconds))

    def set(self, time_of_day):
        self.move_to(datetime.combine(SEVEN_PM, time.fromisoformat(time_of_day), SEVEN_PM.tzinfo))


@pytest.fixture
def wall():
    with time_machine.travel(SEVEN_PM, tick=False) as traveller:
        yield WallClock(traveller)


@pytest.fixture
def host_of(cast, wall):
    """Makes the example night, at seven o'clock, on other terms."""
    return lambda **terms: Host(cast.organizer, **terms)


@pytest.fixture
def host(host_of):
    return host_of()


@pytest.fixture
def refused(db):
    """Expects a refusal in these words, and that it leaves every table as it was."""

    def everything():
        ours = ("clubs", "clock", "payouts", "tournaments")
        models = [model for model in apps.get_models() if model._meta.app_label in ours]
        return [list(model._base_manager.order_by("pk").values_list()) for model in models]

    @contextmanager
    def expect(words, field=None):
        before = everything()
        with pytest.raises(Refusal) as caught:
            yield
        assert words in caught.value.message
        assert field in (None, caught.value.field)
        assert everything() == before

    return expect
