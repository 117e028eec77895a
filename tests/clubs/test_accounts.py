import re
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from clubs import accounts, services
from clubs.models import Role, User
from tests.factories import MemberFactory
from tests.servers import free_port

OLD, NEW = "seven deuce off", "pocket rockets 11"
DANA = {"name": "Dana", "email": "dana@example.org", "password1": OLD}


def claim(member):
    return reverse("claim", args=[member.token])


def signs_in(email, password):
    form = {"login": email, "password": password}
    return Client().post(reverse("account_login"), form).status_code == 302


@pytest.fixture
def dana(cast):
    """Made her account from her personal link."""
    member = MemberFactory(club=cast.club, name="Dana K.")
    Client().post(claim(member), DANA)
    member.refresh_from_db()
    return member


def test_the_first_accounts_link_makes_one_operator(db):
    client, path = Client(), accounts.first_account_path()
    client.post(client.get(path).url, DANA)
    assert User.objects.get().is_superuser
    assert Client().get(path).status_code == 404


def test_a_personal_link_makes_an_account_for_the_same_member(cast, dana):
    assert (dana.name, dana.user.email) == ("Dana K.", "dana@example.org")
    assert cast.club.members.count() == 4
    assert signs_in("dana@example.org", OLD)
    assert Client().get(reverse("personal", args=[dana.token])).status_code == 200


def test_a_personal_link_ties_an_account_from_another_club(cast, client_of):
    member = MemberFactory(club=cast.club)
    client_of(cast.outsider).post(claim(member))
    assert cast.club.members.get(user=cast.outsider.user) == member


def test_an_admins_personal_link_neither_signs_in_nor_takes_their_place(cast, client_of):
    for client in (Client(), client_of(cast.outsider)):
        assert "already has an account" in client.post(claim(cast.admin), DANA).text
        assert client.get(reverse("roster", args=[cast.club.pk])).status_code in (302, 404)
    assert cast.club.members.get(user=cast.admin.user).is_admin
    assert User.objects.count() == 4


def test_the_link_of_an_organizer_whose_account_is_gone_makes_only_a_player(cast):
    cast.organizer.user.delete()
    (client := Client()).post(claim(cast.organizer), DANA)
    assert cast.club.members.get(user__name="Dana").role == Role.PLAYER
    assert client.get(reverse("roster", args=[cast.club.pk])).status_code == 403


def test_an_organizer_who_opens_a_players_link_does_not_become_them(cast, client_of):
    member = MemberFactory(club=cast.club)
    assert "merge the two names" in client_of(cast.organizer).post(claim(member)).text
    assert cast.club.members.get(user=cast.organizer.user) == cast.organizer


def test_someone_who_left_can_claim_the_name_they_have_since_been_given(cast, client_of):
    services.remove(cast.player)
    member = MemberFactory(club=cast.club)
    client_of(cast.player).post(claim(member))
    assert cast.club.members.get(user=cast.player.user) == member


def test_changing_the_address_takes_the_password_and_retires_the_old_address(cast, dana, client_of):
    client, form = client_of(dana), {"name": "Dana", "email": "New@example.org"}
    assert "present password" in client.post(reverse("account"), form).text
    taken = {"email": cast.admin.user.email, "password": OLD}
    assert "Another account" in client.post(reverse("account"), form | taken).text
    client.post(reverse("account"), form | {"password": OLD})
    assert signs_in("new@example.org", OLD)
    assert not signs_in("dana@example.org", OLD)


def test_a_reset_comes_by_mail_works_once_and_signs_other_devices_out(dana, inbox, client_of):
    lost_phone, client = client_of(dana), Client()
    client.post(reverse("account_reset_password"), {"email": "DANA@example.org"})
    [letter] = inbox.letters
    link = re.search(r"http://testserver(\S+)", letter.get_content())[1]
    answer = client.post(client.get(link).url, {"password1": NEW, "password2": NEW}, follow=True)
    assert answer.context["me"] == dana
    assert signs_in("dana@example.org", NEW)
    assert not signs_in("dana@example.org", OLD)
    assert lost_phone.get(reverse("account")).status_code == 302
    assert "has been used" in Client().get(link, follow=True).text


def test_a_reset_link_leads_to_the_public_address(dana, inbox, settings):
    settings.PUBLIC_URL = "https://poker.example.org"
    Client().post(reverse("account_reset_password"), {"email": "dana@example.org"})
    assert "https://poker.example.org/accounts/password/" in inbox.letters[0].get_content()


def test_an_unknown_address_gets_the_same_page_and_no_mail(db, inbox):
    answer = Client().post(reverse("account_reset_password"), {"email": "nobody@example.org"})
    assert answer.url == reverse("account_reset_password_done")
    assert not inbox.letters


def test_a_mail_server_that_is_down_does_not_break_the_page(dana, inbox, settings, caplog):
    settings.EMAIL_PORT = free_port()
    answer = Client().post(reverse("account_reset_password"), {"email": "dana@example.org"})
    assert answer.url == reverse("account_reset_password_done")
    assert not inbox.letters
    assert "was not sent" in caplog.text


def test_with_no_mail_the_reset_page_says_what_to_do_instead(dana):
    answer = Client().post(reverse("account_reset_password"), {"email": "dana@example.org"})
    assert "This site sends no mail" in answer.text
    assert "homegame sign_in_link" in answer.text


def operators_link(email):
    call_command("sign_in_link", email, stdout=(printed := StringIO()))
    return re.search(r"http://127.0.0.1:8000(\S+)", printed.getvalue())[1]


def test_the_operator_gets_a_locked_out_user_back_in(dana):
    client, link = Client(), operators_link("Dana@example.org")
    assert client.get(link).status_code == 200  # As a chat app's preview does.
    client.post(client.post(link, {"forgot": ""}).url, {"password1": NEW, "password2": NEW})
    assert signs_in("dana@example.org", NEW)
    assert Client().post(link).status_code == 404


def test_the_operators_link_lasts_three_days(dana):
    link = operators_link("dana@example.org")
    with time_machine.travel(timezone.now() + timedelta(days=3, seconds=5)):
        assert Client().post(link).status_code == 404


def test_the_operator_is_helped_to_find_the_address(dana):
    with pytest.raises(CommandError, match=r"dana@example.org \(Dana\)"):
        operators_link("dana")
    User.objects.update(is_active=False)
    with pytest.raises(CommandError, match="switched off"):
        operators_link("dana@example.org")
