"""A double tap, or a retry on poor Wi-Fi, records once."""

import hashlib
import json
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from clubs.models import Receipt, new_token

Arguments = ParamSpec("Arguments")


def key_of(request: HttpRequest) -> str:
    """The same for the same form sent twice, and new when Back was used to change an answer."""
    answers = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    key = request.POST.get("key") or new_token()
    sent = json.dumps([key, request.user.pk, request.path, answers])
    return hashlib.sha256(sent.encode()).hexdigest()


def records_once(
    view: Callable[Concatenate[HttpRequest, Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponse]:
    """Run a POST in one transaction, kept only if it redirects. A repeat just redirects again."""

    @wraps(view)
    def wrapper(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with transaction.atomic():
            receipt, is_new = Receipt.objects.get_or_create(key=key_of(request))
            if not is_new:
                return HttpResponseRedirect(receipt.location)
            response = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                receipt.location = response.url
                receipt.save()
            else:
                transaction.set_rollback(True)
            return response

    return wrapper
