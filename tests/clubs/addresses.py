from allauth.account.models import EmailAddress, EmailConfirmationHMAC

from clubs import accounts
from clubs.models import Role
from tests.factories import UserFactory

RULES = {
    "health": "anyone",
    "first_account": "anyone",
    "sign_in_once": "anyone",
    "account_login": "anyone",
    "account_logout": "anyone",
    "account_signup": "anyone",
    "account_inactive": "anyone",
    "account_confirm_email": "anyone",
    "account_email_verification_sent": "anyone",
    "account_confirm_login_code": "anyone",
    "account_reset_password": "anyone",
    "account_reset_password_done": "anyone",
    "account_reset_password_from_key": "anyone",
    "account_reset_password_from_key_done": "anyone",
    "account_email": "signed in",
    "account_change_password": "signed in",
    "account_set_password": "signed in",
    "account_reauthenticate": "signed in",
    "account_request_reauthentication_code": "signed in",
    "account_confirm_reauthentication_code": "signed in",
    "new_club": "signed in",
    "roster": Role.ORGANIZER,
    "member": Role.ORGANIZER,
    "replace_personal_link": Role.ORGANIZER,
}


def arguments(cast, name):
    found = {"club_id": cast.club.pk, "member_id": cast.player.pk, "uidb36": "1", "key": "a-b"}
    if name == "first_account":
        found["secret"] = accounts.first_account_path().split("/")[2]
    if name == "sign_in_once":
        found["user_id"], found["secret"] = accounts.sign_in_path(UserFactory()).split("/")[2:4]
    if name == "account_confirm_email":
        address = EmailAddress.objects.create(user=UserFactory(), email="new@example.org")
        found["key"] = EmailConfirmationHMAC(address).key
    return found
