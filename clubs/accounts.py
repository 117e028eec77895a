"""Who may make an account, and the one-time links that an operator hands out."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from clubs import links, mail
from clubs.models import User

FIRST_ACCOUNT = "first_account"  # The session key set by opening the one-time link.


class SignInTokens(PasswordResetTokenGenerator):
    """Each works for three days, and until the next sign-in."""

    key_salt = "homegame.sign-in"


def sign_in_path(user: User) -> str:
    return reverse("sign_in_once", args=[user.pk, SignInTokens().make_token(user)])


def first_account_path() -> str | None:
    return reverse("first_account", args=[_first_account_token()]) if _needs_operator() else None


def opens_first_account(token: str) -> bool:
    return constant_time_compare(token, _first_account_token()) and _needs_operator()


def _first_account_token() -> str:
    return salted_hmac("homegame.first-account", "", algorithm="sha256").hexdigest()[:32]


def _needs_operator() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


@transaction.atomic
def change(user: User, name: str, email: str) -> None:
    user.name, user.email = name, email
    user.save(update_fields=["name", "email"])
    # allauth's copy of the old address would still sign in, and be sent resets.
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP or self._is_first(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        user.is_superuser = self._is_first(request)
        return super().save_user(request, user, form, commit)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kw: Any
    ) -> None:
        if message_template != "account/messages/logged_in.txt":  # The page itself shows that.
            super().add_message(request, level, message_template, *args, **kw)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail.send(self.render_mail(template_prefix, email, context))

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = urlsplit(super().get_reset_password_from_key_url(key)).path
        return links.shareable(self.request, path)

    def _is_first(self, request: HttpRequest) -> bool:
        return opens_first_account(request.session.get(FIRST_ACCOUNT, ""))
