"""The one place where a "no" becomes a page or, under htmx, a toast."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import reswap, retarget
from django_htmx.middleware import HtmxDetails

from clubs.rules.refusal import Refusal


def toast(
    request: HttpRequest, template: str, context: dict[str, Any], status: int
) -> HttpResponse:
    """Answer an htmx request in the toast, wherever it was aimed."""
    return reswap(
        retarget(render(request, template, context, status=status), "#toast"), "innerHTML"
    )


def refuse(request: HttpRequest, message: str, status: int, **extra: str) -> HttpResponse:
    context = {"message": message, **extra}
    if HtmxDetails(request):
        return toast(request, "refusal.html#toast", context, status)
    return render(request, "refusal.html", context, status=status)


class SignInRequired(LoginRequiredMiddleware):
    """A button pressed after the sign-in ran out says so, and leads back to the same page."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if not HtmxDetails(request):
            return super().handle_no_permission(request, view_func)
        return _signed_out(request)


class ShowRefusals(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        timezone.deactivate()  # Until access finds the club, whose zone the page then uses.

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refuse(request, error.message, 422) if isinstance(error, Refusal) else None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if HtmxDetails(request) and not request.user.is_authenticated:
        return _signed_out(request, status=403)
    return refuse(request, _("This page is too old, so nothing was saved. Reload it."), 403)


def _signed_out(request: HttpRequest, status: int = 401) -> HttpResponse:
    back = urlencode({"next": HtmxDetails(request).current_url_abs_path or "/"})
    message = _("Your sign-in has expired, so nothing was recorded.")
    return refuse(request, message, status, sign_in=f"{reverse('account_login')}?{back}")
