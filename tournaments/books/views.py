from django.http import HttpRequest, HttpResponse

from payouts.models import Count
from tournaments.books import forms
from tournaments.books.services import box
from tournaments.night.views.desk import Desk
from tournaments.prizes.queries import outcomes


def books(request: HttpRequest, event_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    count = Count.objects.filter(page_id=desk.event.page_id).order_by("pk").last()
    return desk.page("books/books.html", count=count, outcomes=outcomes(desk.night))


def count(request: HttpRequest, event_id: int) -> HttpResponse:
    desk = Desk(request, event_id)
    form = forms.CountForm(desk.data, desk.event.club)
    return desk.sheet(
        "books/count.html",
        form,
        lambda call: box.count_box(call, form.cleaned_data["counted"]),
    )
