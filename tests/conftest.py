import os
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import HealthCheck, settings

from clock.queries.running import latest_look
from clubs.models import Role
from tests.factories import ClubFactory, MemberFactory
from tests.servers import Homegame, database_url

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # While Playwright is open it owns this thread's event loop.
    items.sort(key=lambda item: "browser" in item.fixturenames)


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and in CI every test must run.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _forget_what_the_process_has_seen():
    cache.clear()
    latest_look.cache_clear()


@pytest.fixture
def cast(db):
    """One club with each role, and the admin of another."""
    club = ClubFactory()
    return SimpleNamespace(
        club=club,
        admin=MemberFactory(club=club, name="Ada", role=Role.ADMIN, account=True),
        organizer=MemberFactory(club=club, name="Olga", role=Role.ORGANIZER, account=True),
        player=MemberFactory(club=club, name="Pat", account=True),
        outsider=MemberFactory(club__name="Rivals", name="Otto", role=Role.ADMIN, account=True),
    )


@pytest.fixture
def client_of():
    def sign_in(member):
        client = Client()
        client.force_login(member.user)
        return client

    return sign_in


@pytest.fixture(scope="session")
def _shared_server(django_db_setup):
    with Homegame(HOMEGAME_DATABASE_URL=database_url()) as server:
        yield server


@pytest.fixture
def server(transactional_db, _shared_server):
    """Real daphne on the test database. A traceback in its log fails the test."""
    seen = len(_shared_server.output)
    yield _shared_server
    assert "Traceback" not in (news := _shared_server.output[seen:]), news
