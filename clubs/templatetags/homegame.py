"""Tags and filters that every template has."""

from datetime import datetime

import segno
from django import template
from django.conf import settings
from django.forms import BaseForm
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from clubs import links
from clubs.models import new_token
from clubs.rules import wording
from clubs.rules.money import Currency

register = template.Library()

register.filter("ordinal", wording.ordinal)
register.filter("duration", wording.duration)
register.filter("listed", wording.listed)


@register.filter
def money(amount: int, currency: Currency) -> str:
    return currency.exact(amount)


@register.filter
def price(amount: int, currency: Currency) -> str:
    return currency.short(amount)


@register.filter
def chips(count: int) -> str:
    return f"{count:,}"


@register.filter
def time_of_day(instant: datetime) -> str:
    return f"{timezone.localtime(instant):%H:%M}"


@register.filter
def plainly_labelled(form: BaseForm) -> BaseForm:
    """One of allauth's forms, whose labels are In Title Case and repeated as placeholders."""
    for field in form:
        field.label = str(field.label).capitalize()
        field.field.widget.attrs.pop("placeholder", None)
    return form


@register.simple_tag(takes_context=True)
def form_keys(context: template.RequestContext) -> SafeString:
    """What every writing form carries: the CSRF token, and the key that makes it record once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="key" value="{}">',
        get_token(context.request),
        new_token(),
    )


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.RequestContext, name: str, *args: object, label: str, exact: bool = False
) -> SafeString:
    """A link that is marked as current on its page and, unless `exact`, on those under it."""
    path, here = reverse(name, args=args), context.request.path
    current = here == path if exact else here.startswith(path)
    return format_html('<a href="{}" aria-current="{}">{}</a>', path, str(current).lower(), label)


@register.simple_tag(takes_context=True)
def shareable(context: template.RequestContext, path: str) -> str:
    return links.shareable(context.request, path)


@register.inclusion_tag("clubs/reach.html")
def link_reach() -> dict[str, bool]:
    """Says how far a shared link works, on a site with no public address."""
    return {"public": bool(settings.PUBLIC_URL), "lan": bool(settings.LAN_ADDRESSES)}


@register.simple_tag
def qr_code(address: str) -> SafeString:
    picture = segno.make_qr(address).svg_data_uri(border=2, dark="#0b241c", light="#fff")
    return format_html('<img class="qr" src="{}" alt="{}">', picture, wording.gettext("QR code"))
