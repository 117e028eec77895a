from django.db import transaction
from django.utils.translation import gettext as _

from clubs import hub
from clubs.models import Club, Member, Role, User, new_token
from clubs.rules.refusal import Refusal


@transaction.atomic
def found_club(club: Club, founder: User) -> Member:
    club.house_rules = _(
        "Who calls the new blinds, and the end of a break: …\n"
        "A stack too short for both the blind and the ante posts first: …\n"
        "Odd chips at a colour-up (raced off, or rounded up): …\n"
        "Antes when a table is short-handed: …"
    )
    club.save()
    return club.members.create(user=founder, name=founder.name, role=Role.ADMIN)


def lock(club: Club) -> Club:
    """Hold the club's row to the end of the transaction, and return it as it is stored."""
    return Club.objects.select_for_update(no_key=True).get(pk=club.pk)


@transaction.atomic
def save_member(member: Member) -> None:
    lock(member.club)
    member.save()
    if not member.club.members.current().filter(role=Role.ADMIN).exclude(user=None).exists():
        raise Refusal(
            _("A club keeps at least one admin. Make someone else one first."), field="role"
        )
    hub.announce(member.club.topic)


def replace_link(member: Member) -> None:
    member.token = new_token()
    member.save(update_fields=["token"])
    hub.announce(member.club.topic)
