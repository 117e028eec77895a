from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs import accounts
from clubs.middleware import refuse
from clubs.models import User


@login_not_required
def first_account(request: HttpRequest, secret: str) -> HttpResponse:
    if not accounts.opens_first_account(secret):
        return _spent(request)
    if request.user.is_authenticated:  # Perhaps as the demo's host.
        auth.logout(request)
    request.session[accounts.FIRST_ACCOUNT] = secret
    return redirect("account_signup")


@login_not_required
def sign_in_once(request: HttpRequest, user_id: int, secret: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not accounts.SignInTokens().check_token(user, secret):
        return _spent(request)
    if request.method != "POST":  # A chat app's preview must not use up the link.
        return render(request, "clubs/sign_in_once.html", {"account": user})
    if forgot := "forgot" in request.POST:
        user.set_unusable_password()
        user.save(update_fields=["password"])
        messages.info(request, _("Choose a new password."))
    auth.login(request, user)
    return redirect("account_set_password" if forgot else "home")


def _spent(request: HttpRequest) -> HttpResponse:
    return refuse(request, _("This link has been used or has expired."), 404)
