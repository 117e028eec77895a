from datetime import timedelta

from clubs import accounts, invitations
from clubs.models import Role
from tests.factories import MemberFactory, UserFactory

RULES = {
    "health": "anyone",
    "first_account": "anyone",
    "sign_in_once": "anyone",
    "join": "anyone",
    "claim": "anyone",
    "account_login": "anyone",
    "account_logout": "anyone",
    "account_signup": "anyone",
    "account_inactive": "anyone",
    "account_reset_password": "anyone",
    "account_reset_password_done": "anyone",
    "account_reset_password_from_key": "anyone",
    "account_reset_password_from_key_done": "anyone",
    "account": "signed in",
    "account_change_password": "signed in",
    "account_set_password": "signed in",
    "new_club": "signed in",
    "roster": Role.ORGANIZER,
    "member": Role.ORGANIZER,
    "replace_personal_link": Role.ORGANIZER,
    "import_names": Role.ORGANIZER,
    "add_names": Role.ORGANIZER,
    "bring_back": Role.ORGANIZER,
    "invite": Role.ORGANIZER,
    "invitation": Role.ORGANIZER,
    "withdraw_invitation": Role.ORGANIZER,
    "detach_account": Role.ADMIN,
}


def arguments(cast, name):
    found = {"club_id": cast.club.pk, "member_id": cast.player.pk, "uidb36": "1", "key": "a-b"}
    if name == "first_account":
        found["secret"] = accounts.first_account_path().split("/")[2]
    if name == "sign_in_once":
        found["user_id"], found["secret"] = accounts.sign_in_path(UserFactory()).split("/")[2:4]
    if name in ("join", "invitation", "withdraw_invitation"):
        invitation = invitations.make_link(cast.organizer, timedelta(days=1))
        found |= {"secret": invitation.token, "invitation_id": invitation.pk}
    if name == "claim":
        found["secret"] = MemberFactory(club=cast.club).token
    return found
