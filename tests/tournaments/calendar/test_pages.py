from django.urls import reverse

from tests.tournaments.nights import Host


def test_the_club_page_leads_to_its_nights(cast, client_of):
    event = Host(cast.organizer).event
    page = client_of(cast.player).get(reverse("club", args=[cast.club.pk]))
    assert event.get_absolute_url() in page.text
