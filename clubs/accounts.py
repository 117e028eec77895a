"""Who may make an account, and the one-time links that an operator hands out."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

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


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP or self._is_first(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        user.is_superuser = self._is_first(request)
        return super().save_user(request, user, form, commit)

    def add_message(
        self, request: HttpRequest, level: int, template: str, *args: Any, **kw: Any
    ) -> None:
        if template != "account/messages/logged_in.txt":  # The page itself shows that.
            super().add_message(request, level, template, *args, **kw)

    def _is_first(self, request: HttpRequest) -> bool:
        return opens_first_account(request.session.get(FIRST_ACCOUNT, ""))
