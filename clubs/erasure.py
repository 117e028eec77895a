"""Erasing a former member's name. Their rows stay, so that the books still add up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db import models, transaction
from django.utils.translation import gettext as _

from clubs import belongings, hub, rewrites, services
from clubs.models import Club, Member
from clubs.rules.mentions import Eraser
from clubs.rules.refusal import Refusal
from clubs.storage import ValueField

LONGEST_CODE = 64  # Keys, kinds and time zones: "Europe/Sofia" is not about Sofia.

Spare = Callable[[models.Model], bool]


@dataclass(frozen=True)
class Mention:
    row: models.Model
    field: str
    before: Any
    after: Any


def stand_in(member: Member) -> str:
    return _("Former member %d") % member.pk


def mentions(member: Member, spare: Spare) -> Iterator[Mention]:
    """Wherever the club's stored text has this member's name, or one that they had before."""
    others = {name for each in member.club.members.exclude(pk=member.pk) for name in each.names}
    eraser = Eraser(member.names, others, stand_in(member))
    for rows in belongings.of(member.club):
        fields = [field for field in rows.model._meta.concrete_fields if _holds_prose(field)]
        for row in rows.iterator() if fields else ():
            for field in fields:
                before = getattr(row, field.name)
                if (after := eraser(before)) != before and not spare(row):
                    after = after[: field.max_length] if field.max_length else after
                    yield Mention(row, field.name, before, after)


@transaction.atomic
def erase(member: Member, spare: Spare) -> None:
    member = services.lock_member(member)
    if not member.left_at:
        raise Refusal(_("%s is still in the club. Remove them first.") % member.name)
    for mention in list(mentions(member, spare)):
        rewrites.reword(mention.row, mention.field, mention.after)
    member.invitations.all().delete()
    if member.user:
        member.club.invitations.filter(email=member.user.email).delete()
    member.name, member.earlier_names, member.pay_note = stand_in(member), [], ""
    member.user, member.is_erased = None, True
    member.save()
    hub.announce(member.club.topic)


def _holds_prose(field: "models.Field[Any, Any]") -> bool:
    if field.name == "name":
        return field.model not in (Club, Member)
    if type(field) is models.CharField:
        return (field.max_length or 0) > LONGEST_CODE
    return isinstance(field, models.TextField | ValueField)
