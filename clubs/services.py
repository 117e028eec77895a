"""Changes to a club and its roster. Each holds the club's row, so they take turns."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import belongings, hub, rewrites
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
    if found := Club.objects.select_for_update(no_key=True).filter(pk=club.pk).first():
        return found
    raise Refusal(_("This club has just been deleted."))


def lock_member(member: Member) -> Member:
    """Hold the club's row, and return the member as they are stored."""
    if found := lock(member.club).members.filter(pk=member.pk).first():
        return found
    raise Refusal(_("%s has just been merged with another member.") % member.name)


def add_members(club: Club, names: Iterable[str]) -> list[Member]:
    return Member.objects.bulk_create(Member(club=club, name=name) for name in names)


@transaction.atomic
def change_member(member: Member, *, name: str | None = None, role: int | None = None) -> None:
    member = _lock_current(member)
    if name and name != member.name:
        member.name, member.earlier_names = name, sorted({*member.earlier_names, member.name})
    if role and member.user_id:
        member.role = role
    _save(member)


def replace_link(member: Member) -> None:
    member.token = new_token()
    member.save(update_fields=["token"])
    hub.announce(member.club.topic)


@transaction.atomic
def claim(member: Member, user: User) -> Member:
    """Tie an account to a name and its history. A link led here, so it makes only a player."""
    member = _lock_current(member)
    if member.user_id:
        raise Refusal(_("%s already has an account. Sign in with that one.") % member.name)
    theirs = member.club.members.filter(user=user)
    if twin := theirs.current().first():
        message = _("You are already in this club as %s. An organizer can merge the two names.")
        raise Refusal(message % twin.name)
    theirs.update(user=None)
    member.user, member.role = user, Role.PLAYER
    member.save()
    member.invitations.open().update(ended_at=timezone.now())
    return member


@transaction.atomic
def detach_account(member: Member) -> None:
    """For a name that the wrong person claimed. They had its link, so that is replaced too."""
    member = _lock_current(member)
    member.user, member.role, member.token = None, Role.PLAYER, new_token()
    member.pay_note = ""  # Or the name's winnings would be sent to them.
    _save(member)


@transaction.atomic
def remove(member: Member) -> None:
    member = _lock_current(member)
    member.left_at, member.role, member.token = timezone.now(), Role.PLAYER, new_token()
    _save(member)
    theirs = member.club.invitations.open().filter(Q(member=member) | Q(by=member))
    theirs.update(ended_at=member.left_at)


@transaction.atomic
def bring_back(member: Member) -> Member:
    member = lock_member(member)
    if member.is_erased:
        raise Refusal(_("This name has been erased. Add them as a new member."))
    member.left_at = None
    member.save()
    return member


@transaction.atomic
def merge(kept: Member, other: Member) -> None:
    """One member gets all that the other had. Their own name, link and account come first."""
    kept, other = _lock_current(kept), lock_member(other)
    if kept == other or kept.club_id != other.club_id or other.is_erased:
        raise Refusal(_("Choose two different names from the roster."))
    try:
        with transaction.atomic():
            rewrites.repoint(other, kept)
    except IntegrityError as clash:
        message = _("%(one)s and %(other)s are both in one record, so they are two people.")
        raise Refusal(message % {"one": kept.name, "other": other.name}) from clash
    kept.role = max((each.role for each in (kept, other) if each.user_id), default=Role.PLAYER)
    kept.user_id = kept.user_id or other.user_id
    kept.pay_note = kept.pay_note or other.pay_note
    kept.earlier_names = sorted({*kept.earlier_names, *other.earlier_names, other.name})
    other.delete()
    _save(kept)


@transaction.atomic
def delete_club(club: Club) -> None:
    """Accounts stay: they belong to the site."""
    rewrites.delete(*reversed(belongings.of(lock(club))))
    hub.announce(club.topic)


def _lock_current(member: Member) -> Member:
    member = lock_member(member)
    if member.left_at:
        raise Refusal(_("%s is no longer in the club.") % member.name)
    return member


def _save(member: Member) -> None:
    member.save()
    if not member.club.members.current().filter(role=Role.ADMIN).exclude(user=None).exists():
        raise Refusal(
            _("A club keeps at least one admin. Make someone else one first."), field="role"
        )
    hub.announce(member.club.topic)
