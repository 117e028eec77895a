import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from tests.factories import UserFactory
from tournaments.night.models import Line

EVENTS = "/admin/tournaments/event/"
OURS = [m for m in admin.site._registry if m._meta.app_label not in ("account", "auth")]


@pytest.fixture
def operator(client, db):
    client.force_login(UserFactory(is_superuser=True))
    return client


@pytest.fixture
def act(operator):
    def send(host, action, **answers):
        sent = {"action": action, "_selected_action": host.event.pk, "key": "k", **answers}
        return operator.post(EVENTS, sent, follow=True).text

    return send


def test_every_record_can_be_searched_and_read_and_none_changed(worked, operator, cast):
    worked.count(2600)
    worked.close()
    for model in OURS:
        name, row = f"admin:{model._meta.app_label}_{model._meta.model_name}", model.objects.first()
        assert operator.get(reverse(f"{name}_changelist"), {"q": "a"}).status_code == 200
        page = operator.get(reverse(f"{name}_change", args=[row.pk]))
        assert page.status_code == 200
        assert worked.event.token not in page.text
        assert cast.admin.token not in page.text
        assert operator.post(reverse(f"{name}_delete", args=[row.pk])).status_code == 403
        assert operator.post(reverse(f"{name}_add")).status_code == 403
        if model._meta.model_name != "user":
            assert operator.post(reverse(f"{name}_change", args=[row.pk])).status_code == 403


def test_the_list_shows_registration_sheet_and_difference(worked, operator):
    worked.count(2100)
    page = operator.get(EVENTS, {"books": "open"}).text
    cells = re.findall(r'<td class="field-(?:registration|sheet|difference)">(.*?)<', page)
    assert cells == ["Closed", "$264.00, final", "−$5.00"]
    assert "field-sheet" not in operator.get(EVENTS, {"books": "closed"}).text


def test_close_early_admit_one_and_reopen_go_through_the_gate(host, operator, act):
    host.play_twelve_entries()
    assert "required" in act(host, "close_early", kinds=["entry", "reentry"])
    act(host, "close_early", kinds=["entry", "reentry"], reason="Last train")
    assert host.night.is_final
    for _twice in range(2):
        act(host, "admit_one", member=host.id("Rae"), kind="entry", means="cash", reason="Traffic")
    assert host.night.sheet.prizes == (14300, 8580, 5720)
    page = operator.get(f"{EVENTS}{host.event.pk}/change/").text
    assert all(each in page for each in ("Revision 1: Traffic", "$143.00", "$132.00"))
    for link in re.findall(r'href="(/admin/[^"]*\?[^"]*)"', page):
        assert operator.get(link).status_code == 200
    act(host, "reopen", kinds=["reentry"], reason="By vote")
    assert not host.night.is_final
    assert list(host.event.actions.filter(by=None).order_by("version").values_list("reason")) == [
        ("Last train",),
        ("Traffic",),
        ("By vote",),
    ]
    assert not LogEntry.objects.exists()  # Erasing a name would miss it there.


def test_addresses_cannot_be_edited_apart_from_their_users(operator):
    assert operator.get("/admin/account/emailaddress/").status_code == 404


def test_a_refusal_is_shown_on_the_form(host, act, cast):
    host.enter("Dana")
    sent = {"kind": "entry", "means": "cash", "reason": "Late"}
    assert "Dana has already entered" in act(host, "admit_one", member=host.id("Dana"), **sent)
    assert "not on this club’s roster" in act(host, "admit_one", member=cast.outsider.pk, **sent)
    assert Line.objects.count() == 1


def test_the_operator_closes_audits_and_reopens_the_books(worked, act, cast):
    act(worked, "close_books", keeper=cast.admin.pk, reason="Asked by mail")
    assert worked.night.closing.keeper == cast.admin
    assert "Everything adds up" in act(worked, "audit")
    act(worked, "reopen_books", reason="Asked again")
    assert worked.night.closing is None
