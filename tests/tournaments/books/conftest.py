import pytest

from tests.tournaments.books.nights import Bookkeeper


@pytest.fixture
def host(cast):
    return Bookkeeper(cast.admin)


@pytest.fixture
def worked(host):
    return host.play_the_worked_night()
