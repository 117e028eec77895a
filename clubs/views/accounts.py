from allauth.account import views as allauth
from allauth.decorators import rate_limit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from clubs import access, accounts, mail
from clubs.forms import AccountForm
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


@rate_limit(action="change_password")  # type: ignore[untyped-decorator]
@sensitive_post_parameters("password")
def account(request: HttpRequest) -> HttpResponse:
    user = access.user(request)
    form = AccountForm(request.POST or None, user)
    if form.is_valid():
        accounts.change(user, form.cleaned_data["name"], form.cleaned_data["email"])
        messages.success(request, _("Saved."))
        return redirect("account")
    context = {"form": form, "memberships": access.memberships(request)}
    return render(request, "account/account.html", context)


@login_not_required
def reset_password(request: HttpRequest) -> HttpResponse:
    if not mail.is_on():
        return render(request, "account/password_reset_no_mail.html")
    response: HttpResponse = allauth.password_reset(request)
    return response


def _spent(request: HttpRequest) -> HttpResponse:
    return refuse(request, _("This link has been used or has expired."), 404)
