import httpx
from django.db import connection
from django.urls import reverse

from tests.servers import Homegame, database_url


def test_a_real_server_shares_the_test_database(each_database, transactional_db, cast, client_of):
    cookies = {"sessionid": client_of(cast.admin).cookies["sessionid"].value}
    roster = reverse("roster", args=[cast.club.pk])
    with Homegame(HOMEGAME_DATABASE_URL=database_url()) as server:
        page = httpx.get(server.direct + roster, cookies=cookies, trust_env=False)
    assert connection.vendor == each_database
    assert cast.club.name in page.text
