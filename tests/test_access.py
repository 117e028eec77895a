"""Every address, tried as each kind of caller. An address with no rule fails.

Each `addresses.py` gives its `RULES` by URL name, and the `arguments` that they take.
"""

import re
from importlib import import_module

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from clubs.models import Role
from tests.factories import UserFactory
from tests.servers import ROOT
from tests.tournaments.nights import Host

# Outer folders first, so that a topic can build on its app's arguments.
FOUND = sorted(ROOT.glob("tests/**/addresses.py"), key=lambda path: (len(path.parts), path))
APPS = [import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in FOUND]
RULES = {name: rule for app in APPS for name, rule in app.RULES.items()}


def patterns(resolver, namespace="", names=()):
    for entry in resolver.url_patterns:
        taken = (*names, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from patterns(entry, entry.namespace or namespace, taken)
        else:
            yield namespace, entry.name, taken


ADDRESSES = {name: taken for space, name, taken in patterns(get_resolver()) if not space}
BACK_OFFICE = {name: taken for space, name, taken in patterns(get_resolver()) if space and name}


def outcome(client, method, path):
    with transaction.atomic():
        response = getattr(client, method)(path)
        transaction.set_rollback(True)
    assert response.status_code < 500
    if re.match(r"/(accounts|admin)/login/\?", response.get("Location", "")):
        return "sign in"
    return response.status_code if response.status_code in (403, 404, 405) else "let in"


def expected(rule, member, club):
    if rule == "anyone":
        return "let in"
    if member is None:
        return "sign in"
    if rule == "signed in":
        return "let in"
    if member.club != club:
        return 404
    return "let in" if member.role >= Role(rule) else 403


def test_every_address_has_a_rule_and_every_rule_an_address():
    assert set(ADDRESSES) == set(RULES)
    assert {space for space, _, _ in patterns(get_resolver())} == {"", "admin"}


@pytest.mark.parametrize("name", ADDRESSES)
def test_an_address_lets_in_only_those_its_rule_names(name, cast, client_of):
    arguments = {key: value for app in APPS for key, value in app.arguments(cast, name).items()}
    path = reverse(name, kwargs={key: arguments[key] for key in ADDRESSES[name]})
    for member in (None, cast.outsider, cast.player, cast.organizer, cast.admin):
        outcomes = {
            outcome(client_of(member) if member else Client(), method, path)
            for method in ("get", "post")
        }
        assert outcomes - {405} == {expected(RULES[name], member, cast.club)}, member


def names_two_things(taken):
    things = [key for key in taken if key.endswith("_id") or key in ("token", "secret")]
    return len(things) > 1 and things[0] != "user_id"


@pytest.mark.parametrize("name", [n for n, taken in ADDRESSES.items() if names_two_things(taken)])
def test_one_clubs_things_cannot_be_reached_through_another_club(name, cast, client_of):
    arguments = {key: value for app in APPS for key, value in app.arguments(cast, name).items()}
    outer = ADDRESSES[name][0]
    theirs = {"club_id": cast.outsider.club_id, "event_id": Host(cast.outsider).event.pk}
    theirs |= {"token": Host(cast.outsider).event.token, "secret": cast.outsider.token}
    arguments[outer] = theirs[outer]
    path = reverse(name, kwargs={key: arguments[key] for key in ADDRESSES[name]})
    outcomes = {outcome(client_of(cast.outsider), method, path) for method in ("get", "post")}
    assert outcomes - {405} == {404}


def test_the_back_office_is_for_the_operator_alone(cast, client_of):
    club_admin, operator = client_of(cast.admin), Client()
    operator.force_login(UserFactory(is_superuser=True))
    for name, taken in BACK_OFFICE.items():
        if name not in ("login", "logout"):
            arguments = {key: "clubs" if key == "app_label" else 1 for key in taken}
            path = reverse(f"admin:{name}", kwargs=arguments) if name != "app_list" else "/admin/"
            assert outcome(club_admin, "get", path) == "sign in"
            assert outcome(operator, "get", path) != "sign in"
