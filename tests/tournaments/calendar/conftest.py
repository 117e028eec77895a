from datetime import timedelta

import pytest

from tests.tournaments.nights import SEVEN_PM


@pytest.fixture
def next_week(host_of):
    """The example night, a week away, with three places."""
    return host_of(starts_at=SEVEN_PM + timedelta(weeks=1), capacity=3)
